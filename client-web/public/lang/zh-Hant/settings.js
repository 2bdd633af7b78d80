// Traditional Chinese: the dialogs of preferences and of game settings.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/settings.js")>} */
export default {
  "prefs.language": "語言",
  "prefs.theme": "外觀",
  "prefs.sound": "音效",
  "prefs.confirmTouch": "點兩下確認落子",
  "prefs.keys":
    "鍵盤：按 Tab 進入棋盤，用方向鍵移動，按 Enter 落子。Page Up 和 Page Down 可逐手回看；焦點不在棋盤時，也可用 ← 和 →。",
  "theme.auto": "跟隨系統",
  "theme.light": "淺色",
  "theme.dark": "深色",
  "terms.listed": "在大廳公開我與好友的對局",
  "level.auto": "自動",
  "terms.opening": "開局規則",
  "terms.clock": "用時（分鐘 + 每手加秒）",
  "terms.first": "與好友或 AI 對弈時誰先下",
  "terms.first.lot": "猜先",
  "terms.first.0": "我先",
  "terms.first.1": "對方先",
  "terms.ratedWish": "計入等級分（需要計時）",
  "terms.anyClock": "未設用時的時候，也接受對手的用時",
  "terms.bots": "也配對其他人的機器人",
  "terms.standIn": "無人應戰時的 AI 等級",
  "clock.custom": "自訂",
  "clock.minutes": "每方分鐘數",
  "clock.increment": "每手加秒",
  "rule.freestyle.brief": "連成五子或更多即勝。",
  "rule.standard.brief": "恰好五連才算勝，長連不算。",
  "rule.renju.brief": "有禁手：黑棋不得下三三、四四和長連。",
  "rule.caro.brief": "越南規則：恰好五連即勝，兩端都被擋住則不算。",
  "opening.none.brief": "從第一手起就可以隨意落子。其他開局規則用來抵消黑棋的先手優勢。",
  "opening.pro.brief": "黑棋第一手下在天元，第二手須下在中央 5×5 之外。",
  "opening.long_pro.brief": "黑棋第一手下在天元，第二手須下在中央 7×7 之外。",
  "opening.swap.brief": "一方擺好前三手，另一方選擇執黑或執白。",
  "opening.swap2.brief": "一方擺好前三手；另一方選擇顏色，或再擺兩手，把選擇權交還對方。",
  "opening.soosyrv8.brief":
    "第三手和第四手之後都可以交換。隨後黑方給出最多八個第五手打點，由白方留下一個。",
  "opening.taraguchi10.brief":
    "前五手須下在中央附近，每手之後都可以交換；黑方也可以給出十個第五手打點，由白方留下一個。",
};
