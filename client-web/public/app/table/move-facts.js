// What a record knows of a move besides its point: its time, a swap after it, the fifths offered.

/** @import { ImportedGame } from "wuzi-protocol" */
/** @import { Scene } from "../board/scene.js" */
import { language, loadPhrases, t } from "../i18n.js";

await loadPhrases("review");

/** @typedef {Partial<Pick<ImportedGame, "times_ms" | "swaps" | "fifths">>} MoveFacts */

/**
 * @param {MoveFacts} facts
 * @param {number} ply How many moves are on the board.
 */
export function factsAt({ times_ms = [], swaps = [], fifths = [] }, ply) {
  const [ms, swap] = [times_ms[ply - 1], swaps.find(({ after }) => after === ply)];
  const seconds = ms && (ms / 1000).toLocaleString(language, { maximumFractionDigits: 1 });
  const sentences = [
    ms !== undefined && t("facts.time", { seconds }),
    swap && t(swap.taken ? "facts.swapped" : "facts.notSwapped"),
    showsFifths(ply) && fifths.length > 0 && t("facts.fifths", { points: fifths.join(" ") }),
  ];
  return sentences.filter(Boolean).join(" · ");
}

/**
 * @param {MoveFacts} facts
 * @param {number} ply
 * @returns {Scene["notes"]}
 */
export function offeredFifths({ fifths = [] }, ply) {
  if (!showsFifths(ply)) return {};
  return Object.fromEntries(fifths.map((at) => [at, { kind: "label", text: "5" }]));
}

/** @param {number} ply */
function showsFifths(ply) {
  return ply === 4 || ply === 5;
}
