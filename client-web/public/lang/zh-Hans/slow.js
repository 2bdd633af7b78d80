// Simplified Chinese: the phrases of slow games, notifications, finding people and sharing.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/slow.js")>} */
export default {
  // News
  "news.challenges": "收到的挑战",
  "news.results": "你不在的时候",
  "news.seeks": "你的通信棋约战",

  // Notifications
  "push.ask": "通知我",
  "push.switch": "轮到我或有挑战时通知",
  "push.on": "有对局需要你时，本设备会收到通知。",
  "push.refused": "浏览器不允许本站发送通知。",
  "push.unable": "通知无法送达这个浏览器。",

  // Replies in advance
  "plan.tool": "预设",
  "plan.theirs": "如果对方下在…",
  "plan.reply": "…你就下在",
  "plan.about": "摆出对方的着法和你的应手。对方看不到。",
  "plan.saved": "已保存：{lines}",
  "plan.save": "保存这一路",
  "plan.clear": "全部清除",

  // People
  "people.search": "按名字搜索",
  "people.found": "搜索结果",
  "people.noneFound": "没有以此开头的账号。",
  "people.online": "当前在线",
  "people.noneOnline": "没有其他账号在线。挑战可以保留一周。",
  "people.opponents": "最近的对手",
  "people.score": "你的战绩：{own} 比 {theirs}",
  "people.games": "你最近的对局",
  "people.nickname": "你的昵称",
  "people.nicknameAbout": "游客的名字以编号结尾，不会与账号混淆。",
  "people.rename": "修改昵称",
  "people.renamed": "你现在叫 {name}。",
  "profile.playing": "正在对局，去观战",
  "profile.acceptsRated": "接受{rule} {size}×{size} 的挑战，计分与否均可。",
  "profile.acceptsCasual": "接受{rule} {size}×{size} 的不计分挑战。",

  // Sharing
  "share.send": "发送…",
  "share.picture": "带手数的棋谱图",
  "share.atMove": "链接会打开到第 {count} 手。",
};
