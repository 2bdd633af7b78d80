// Simplified Chinese: the dialogs of preferences and of game settings.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/settings.js")>} */
export default {
  "prefs.language": "语言",
  "prefs.theme": "外观",
  "prefs.sound": "音效",
  "prefs.confirmTouch": "点两下确认落子",
  "prefs.keys":
    "键盘：按 Tab 进入棋盘，用方向键移动，按回车落子。Page Up 和 Page Down 可逐手回看；焦点不在棋盘时，也可用 ← 和 →。",
  "theme.auto": "跟随系统",
  "theme.light": "浅色",
  "theme.dark": "深色",
  "terms.listed": "在大厅公开我与好友的对局",
  "level.auto": "自动",
  "terms.opening": "开局规则",
  "terms.clock": "用时（分钟 + 每手加秒）",
  "terms.first": "与好友或 AI 对弈时谁先下",
  "terms.first.lot": "猜先",
  "terms.first.0": "我先",
  "terms.first.1": "对方先",
  "terms.ratedWish": "计入等级分（需要计时）",
  "terms.anyClock": "未设用时的时候，也接受对手的用时",
  "terms.bots": "也匹配其他人的机器人",
  "terms.standIn": "无人应战时的 AI 等级",
  "clock.custom": "自定义",
  "clock.minutes": "每方分钟数",
  "clock.increment": "每手加秒",
  "rule.freestyle.brief": "连成五子或更多即胜。",
  "rule.standard.brief": "恰好五连才算胜，长连不算。",
  "rule.renju.brief": "有禁手：黑棋不得下三三、四四和长连。",
  "rule.caro.brief": "越南规则：恰好五连即胜，两端都被堵住则不算。",
  "opening.none.brief": "从第一手起就可以随意落子。其他开局规则用来抵消黑棋的先手优势。",
  "opening.pro.brief": "黑棋第一手下在天元，第二手须下在中央 5×5 之外。",
  "opening.long_pro.brief": "黑棋第一手下在天元，第二手须下在中央 7×7 之外。",
  "opening.swap.brief": "一方摆好前三手，另一方选择执黑或执白。",
  "opening.swap2.brief": "一方摆好前三手；另一方选择颜色，或再摆两手，把选择权交还对方。",
  "opening.soosyrv8.brief":
    "第三手和第四手之后都可以交换。随后黑方给出最多八个第五手打点，由白方留下一个。",
  "opening.taraguchi10.brief":
    "前五手须下在中央附近，每手之后都可以交换；黑方也可以给出十个第五手打点，由白方留下一个。",
};
