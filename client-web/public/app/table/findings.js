// The moments of a reviewed game that mattered, each with what to learn from it.

/** @import { Line, MissedWin, Mistake, Move, Reviewed } from "wuzi-protocol" */
/** @import { Marks } from "./replay.js" */
import { colourOfPly } from "../board/scene.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { describeMove } from "./moves.js";
import { openPlayFrom } from "./play-from.js";

/**
 * @typedef {object} Finding
 * @property {"decisive" | "missed"} kind
 * @property {number} ply
 * @property {string} advice
 * @property {Marks} marks
 * @property {Move[] | null | undefined} line The win that it is about, from the position before it.
 */

/**
 * @typedef {object} Pointer
 * @property {(ply: number, marks: Marks) => void} point
 * @property {(ply: number, line: Move[]) => void} playOut
 */

/**
 * @param {Reviewed} review
 * @param {Line} game
 * @param {Pointer} board
 */
export function findings({ decisive, missed_wins }, game, board) {
  const found = missed_wins.map((win) => ofMissedWin(win, win.ply === decisive?.ply));
  if (decisive && !found.some(({ ply }) => ply === decisive.ply))
    found.unshift(ofMistake(decisive, game));
  return h(
    "div",
    { class: "findings" },
    found.map((finding) => card(finding, game, board)),
    found.length === 0 && h("p", { class: "note" }, t("review.clean")),
  );
}

/**
 * @param {Mistake} mistake
 * @param {Line} game
 * @returns {Finding}
 */
function ofMistake({ ply, better, overlooked, refutation }, game) {
  const lesson = overlooked?.kind ?? (refutation ? "win" : null);
  return {
    kind: "decisive",
    ply,
    advice: t(lesson ? `review.overlooked.${lesson}` : "review.better", { point: better }),
    marks: { hint: better, row: overlooked?.stones },
    line: refutation && [game.moves[ply], ...refutation],
  };
}

/**
 * @param {MissedWin} win
 * @param {boolean} isDecisive
 * @returns {Finding}
 */
function ofMissedWin({ ply, line, row }, isDecisive) {
  return {
    kind: isDecisive ? "decisive" : "missed",
    ply,
    advice: t(row ? `review.unused.${row.kind}` : "review.winsFrom", { point: line[0] }),
    marks: { hint: line[0], row: row?.stones },
    line,
  };
}

/**
 * @param {Finding} finding
 * @param {Line} game
 * @param {Pointer} board
 */
function card({ kind, ply, advice, marks, line }, game, board) {
  const move = `${ply + 1}. ${describeMove(colourOfPly(ply, game.setup), game.moves[ply])}`;
  const tryAgain = () => openPlayFrom({ ...game, moves: game.moves.slice(0, ply) });
  /** @type {(label: string, onclick: () => void) => HTMLElement} */
  const action = (label, onclick) => h("button", { class: "chip", onclick }, label);
  return h(
    "div",
    { class: `finding ${kind}` },
    h(
      "button",
      { class: "finding-text", onclick: () => board.point(ply + 1, marks) },
      h("strong", {}, `${t(`review.${kind}`)} · ${move}`),
      h("span", {}, advice),
    ),
    h(
      "div",
      { class: "chips" },
      line && action(t("review.playOut"), () => board.playOut(ply, line)),
      action(t("review.tryAgain"), tryAgain),
    ),
  );
}
