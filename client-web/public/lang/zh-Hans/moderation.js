// Simplified Chinese: the moderators’ page.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/moderation.js")>} */
export default {
  "desk.reports": "举报",
  "desk.noReports": "没有待处理的举报。",
  "desk.from": "举报人：{name}",
  "desk.game": "相关对局",
  "desk.chat": "聊天记录",
  "desk.player": "禁言、封禁或添加成员",
  "desk.name": "账号名或棋手编号",
  "desk.action": "操作",
  "desk.deal": "禁言或封禁…",
  "desk.do": "执行",
  "desk.done": "已完成。",
  "desk.password": "{name} 的密码",
  "desk.once": "请自行转告，密码不会再次显示。",
  "desk.sure": "{name} 将立即无法登录。",
  "desk.log": "操作记录",
  "desk.operator": "站长",
  "desk.muteFor": "禁言 {time}",
  "measure.mute": "永久禁言",
  "measure.unmute": "解除禁言",
  "measure.ban": "封禁",
  "measure.unban": "解除封禁",
  "measure.reset_password": "重置密码",
  "measure.add_member": "用此名字创建账号",
  "measure.dismiss": "关闭举报",
};
