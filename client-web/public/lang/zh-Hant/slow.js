// Traditional Chinese: the phrases of slow games, notifications, finding people and sharing.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/slow.js")>} */
export default {
  // News
  "news.challenges": "收到的挑戰",
  "news.results": "你不在的時候",
  "news.seeks": "你的通信棋約戰",

  // Notifications
  "push.ask": "通知我",
  "push.switch": "輪到我或有挑戰時通知",
  "push.on": "有對局需要你時，本裝置會收到通知。",
  "push.refused": "瀏覽器不允許本站傳送通知。",
  "push.unable": "通知無法送達這個瀏覽器。",

  // Replies in advance
  "plan.tool": "預設",
  "plan.theirs": "如果對方下在…",
  "plan.reply": "…你就下在",
  "plan.about": "擺出對方的著法和你的應手。對方看不到。",
  "plan.saved": "已儲存：{lines}",
  "plan.save": "儲存這一路",
  "plan.clear": "全部清除",

  // People
  "people.search": "依名字搜尋",
  "people.found": "搜尋結果",
  "people.noneFound": "沒有以此開頭的帳號。",
  "people.online": "目前在線",
  "people.noneOnline": "沒有其他帳號在線。挑戰可以保留一週。",
  "people.opponents": "最近的對手",
  "people.score": "你的戰績：{own} 比 {theirs}",
  "people.games": "你最近的對局",
  "people.nickname": "你的暱稱",
  "people.nicknameAbout": "訪客的名字以編號結尾，不會與帳號混淆。",
  "people.rename": "修改暱稱",
  "people.renamed": "你現在叫 {name}。",
  "profile.playing": "正在對局，去觀戰",
  "profile.acceptsRated": "接受{rule} {size}×{size} 的挑戰，計分與否均可。",
  "profile.acceptsCasual": "接受{rule} {size}×{size} 的不計分挑戰。",

  // Sharing
  "share.send": "傳送…",
  "share.picture": "帶手數的棋譜圖",
  "share.atMove": "連結會開啟到第 {count} 手。",
};
