// Simplified Chinese: the phrases of a review, a replay, and a game from a position.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/review.js")>} */
export default {
  "review.working": "AI 正在复盘…",
  "review.ready": "复盘完成。",
  "review.graph": "胜率走势：深色部分是黑方的胜率",
  "review.decisive": "败着",
  "review.better": "应下在 {point}",
  "review.missed": "错失必胜",
  "review.winsFrom": "下 {point} 即可必胜",
  "review.clean": "AI 没有发现败着，也没有错失的必胜。",
  "review.overlooked.four": "漏看了这个冲四，必须挡在 {point}。",
  "review.overlooked.open_three": "漏看了这个活三，应下在 {point}。",
  "review.overlooked.win": "这一手给了对方必胜，应下在 {point}。",
  "review.unused.four": "己方已有四子，下 {point} 即成五连。",
  "review.unused.open_three": "己方已有活三，下 {point} 即成活四。",
  "review.playOut": "演示胜法",
  "review.tryAgain": "从这里重下",

  "playFrom.title": "从这里开始下",
  "playFrom.colour": "你执",
  "playFrom.level": "AI 等级",
  "playFrom.ai": "人机对弈",
  "playFrom.friend": "邀请好友",

  "facts.time": "这一手用时 {seconds} 秒",
  "facts.swapped": "此处交换了黑白",
  "facts.notSwapped": "此处未交换",
  "facts.fifths": "五手打点：{points}",
};
