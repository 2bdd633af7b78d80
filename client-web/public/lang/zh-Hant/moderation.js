// Traditional Chinese: the moderators’ page.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/moderation.js")>} */
export default {
  "desk.reports": "舉報",
  "desk.noReports": "沒有待處理的舉報。",
  "desk.from": "舉報人：{name}",
  "desk.game": "相關對局",
  "desk.chat": "聊天記錄",
  "desk.player": "禁言、封禁或新增成員",
  "desk.name": "帳號名或棋手編號",
  "desk.action": "操作",
  "desk.deal": "禁言或封禁…",
  "desk.do": "執行",
  "desk.done": "已完成。",
  "desk.password": "{name} 的密碼",
  "desk.once": "請自行轉告，密碼不會再次顯示。",
  "desk.sure": "{name} 將立即無法登入。",
  "desk.log": "操作記錄",
  "desk.operator": "站長",
  "desk.muteFor": "禁言 {time}",
  "measure.mute": "永久禁言",
  "measure.unmute": "解除禁言",
  "measure.ban": "封禁",
  "measure.unban": "解除封禁",
  "measure.reset_password": "重置密碼",
  "measure.add_member": "用此名字建立帳號",
  "measure.dismiss": "關閉舉報",
};
