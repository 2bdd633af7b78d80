// Simplified Chinese: the phrases of the rules page.

/** @type {import("../../app/i18n.js").Translation<typeof import("../en/rules.js")>} */
export default {
  "rules.title": "五子棋规则",
  "rules.diagram": "图示：{name}",
  "rules.basics.title": "基本下法",
  "rules.basics":
    "黑先白后，双方轮流在空的交叉点上落一子，落子后不再移动。棋盘下满仍未分胜负，即为和棋。",
  "rules.five.title": "五连获胜",
  "rules.five": "先在横、竖或斜线上连成五子的一方获胜。",
  "rules.four.title": "冲四",
  "rules.four": "再下一子就能成五的棋形叫“四”，对方必须马上挡住。图中白棋只有一个点可下。",
  "rules.three.title": "活三",
  "rules.three":
    "活三不挡，就会变成两头都空的活四，再也挡不住。取胜的诀窍，是用一子同时造出两个威胁。",
  "rules.variants.title": "怎样才算五连",
  "rules.variants": "以下三种规则，区别只在于什么样的连线算赢。初学者建议从无禁手开始。",
  "rules.freestyle": "无论黑白，连成五子或更多都算赢。这是最常见的下法。",
  "rules.standard": "恰好五连才算赢。六子以上的长连可以下，但不算胜。",
  "rules.caro": "流行于越南。恰好五连即胜，但如图两端都紧挨着对方棋子时不算。棋盘边缘不算封堵。",
  "rules.renju.title": "连珠与禁手",
  "rules.renju":
    "先手优势很大，所以连珠规则禁止黑棋下三种棋。棋盘会用红叉标出禁手点，不能在那里落子。只要恰好成五，即使同时形成禁手也算黑胜。白棋没有禁手，长连也算胜。第三手之后可以停一手，双方连续停一手即为和棋。",
  "rules.double_three": "一子同时形成两个活三。只有能用非禁手的一手走成活四的三，才算活三。",
  "rules.double_four": "一子同时形成两个四，活四、冲四都算，在同一条线上也算。",
  "rules.overline": "一子落下后连成六子或更多。",
  "rules.openings.title": "开局规则",
  "rules.openings":
    "在没有限制的情况下黑棋必胜，因此比赛会用开局规则来平衡双方。不必死记，对局时棋盘会一步步引导你。",
  "rules.pro": "黑 1 下在天元，白 2 任意。黑 3 必须下在中央 5×5 的范围之外。",
  "rules.long_pro": "与 Pro 相同，但黑 3 必须下在中央 7×7 的范围之外。",
  "rules.swap": "一方摆出两黑一白三颗棋子，另一方选择执黑或执白，然后由白方接着下。",
  "rules.swap2": "与三手交换相同，但另一方也可以再摆一白一黑，把选择权交还给对方。",
  "rules.soosyrv8":
    "一方摆出前三手（天元、3×3 内、5×5 内），对方可交换。白方下第四手，并指定 1 至 8 的打点数，对方可再交换。黑方给出相应数量、互不对称的第五手打点，白方保留其一，再下第六手。",
  "rules.taraguchi10":
    "前四手依次下在天元和 3×3、5×5、7×7 之内，每手之后对方都可交换。第五手下在 9×9 之内，之后还可交换一次。或者第四手后不交换，由黑方给出十个第五手打点，白方保留其一。",
};
