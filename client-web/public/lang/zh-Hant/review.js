// Traditional Chinese: the phrases of a review, a replay, and a game from a position.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/review.js")>} */
export default {
  "review.working": "AI 正在覆盤…",
  "review.ready": "覆盤完成。",
  "review.graph": "勝率走勢：深色部分是黑方的勝率",
  "review.decisive": "敗著",
  "review.better": "應下在 {point}",
  "review.missed": "錯失必勝",
  "review.winsFrom": "下 {point} 即可必勝",
  "review.clean": "AI 沒有發現敗著，也沒有錯失的必勝。",
  "review.overlooked.four": "漏看了這個衝四，必須擋在 {point}。",
  "review.overlooked.open_three": "漏看了這個活三，應下在 {point}。",
  "review.overlooked.win": "這一手給了對方必勝，應下在 {point}。",
  "review.unused.four": "己方已有四子，下 {point} 即成五連。",
  "review.unused.open_three": "己方已有活三，下 {point} 即成活四。",
  "review.playOut": "演示勝法",
  "review.tryAgain": "從這裡重下",

  "playFrom.title": "從這裡開始下",
  "playFrom.colour": "你執",
  "playFrom.level": "AI 等級",
  "playFrom.ai": "人機對弈",
  "playFrom.friend": "邀請好友",

  "facts.time": "這一手用時 {seconds} 秒",
  "facts.swapped": "此處交換了黑白",
  "facts.notSwapped": "此處未交換",
  "facts.fifths": "五手打點：{points}",
};
