// Traditional Chinese: the phrases of the rules page.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/rules.js")>} */
export default {
  "rules.title": "五子棋規則",
  "rules.diagram": "圖示：{name}",
  "rules.basics.title": "基本下法",
  "rules.basics":
    "黑先白後，雙方輪流在空的交叉點上落一子，落子後不再移動。棋盤下滿仍未分勝負，即為和棋。",
  "rules.five.title": "五連獲勝",
  "rules.five": "先在橫、直或斜線上連成五子的一方獲勝。",
  "rules.four.title": "衝四",
  "rules.four": "再下一子就能成五的棋形叫「四」，對方必須馬上擋住。圖中白棋只有一個點可下。",
  "rules.three.title": "活三",
  "rules.three":
    "活三不擋，就會變成兩頭都空的活四，再也擋不住。取勝的訣竅，是用一子同時造出兩個威脅。",
  "rules.variants.title": "怎樣才算五連",
  "rules.variants": "以下三種規則，差別只在於什麼樣的連線算贏。初學者建議從無禁手開始。",
  "rules.freestyle": "無論黑白，連成五子或更多都算贏。這是最常見的下法。",
  "rules.standard": "恰好五連才算贏。六子以上的長連可以下，但不算勝。",
  "rules.caro": "流行於越南。恰好五連即勝，但如圖兩端都緊鄰對方棋子時不算。棋盤邊緣不算阻擋。",
  "rules.renju.title": "連珠與禁手",
  "rules.renju":
    "先手優勢很大，所以連珠規則禁止黑棋下三種棋。棋盤會用紅叉標出禁手點，不能在那裡落子。只要恰好成五，即使同時形成禁手也算黑勝。白棋沒有禁手，長連也算勝。第三手之後可以虛手，雙方連續虛手即為和棋。",
  "rules.double_three": "一子同時形成兩個活三。只有能用非禁手的一手走成活四的三，才算活三。",
  "rules.double_four": "一子同時形成兩個四，活四、衝四都算，在同一條線上也算。",
  "rules.overline": "一子落下後連成六子或更多。",
  "rules.openings.title": "開局規則",
  "rules.openings":
    "在沒有限制的情況下黑棋必勝，因此比賽會用開局規則來平衡雙方。不必死記，對局時棋盤會一步步引導你。",
  "rules.pro": "黑 1 下在天元，白 2 任意。黑 3 必須下在中央 5×5 的範圍之外。",
  "rules.long_pro": "與 Pro 相同，但黑 3 必須下在中央 7×7 的範圍之外。",
  "rules.swap": "一方擺出兩黑一白三顆棋子，另一方選擇執黑或執白，然後由白方接著下。",
  "rules.swap2": "與三手交換相同，但另一方也可以再擺一白一黑，把選擇權交還給對方。",
  "rules.soosyrv8":
    "一方擺出前三手（天元、3×3 內、5×5 內），對方可交換。白方下第四手，並指定 1 至 8 的打點數，對方可再交換。黑方給出相應數量、互不對稱的第五手打點，白方保留其一，再下第六手。",
  "rules.taraguchi10":
    "前四手依序下在天元和 3×3、5×5、7×7 之內，每手之後對方都可交換。第五手下在 9×9 之內，之後還可交換一次。或者第四手後不交換，由黑方給出十個第五手打點，白方保留其一。",
};
