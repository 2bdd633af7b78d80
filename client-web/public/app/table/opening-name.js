// Names Renju's 26 openings, which are the ways to place the first three stones.

/** @import { Line } from "wuzi-protocol" */
import { coordinatesOf, pointAt } from "../board/scene.js";
import { orientations } from "../board/symmetry.js";
import { hasPhrase, loadPhrases, t } from "../i18n.js";

await loadPhrases("renju");

const USUAL_SIZE = 15;
/** The third stones of the direct openings and of the indirect ones, in the order of their numbers. */
const THIRDS = {
  h9: { letter: "D", thirds: "h10 i10 j10 i9 j9 i8 j8 h7 i7 j7 h6 i6 j6".split(" ") },
  i9: { letter: "I", thirds: "j10 j9 j8 j7 j6 i8 i7 i6 h7 h6 g7 g6 f6".split(" ") },
};

/**
 * Empty if the game has no such opening.
 * @param {Line} line
 */
export function openingName({ settings: { rule, size }, moves, setup }) {
  if (rule !== "renju" || setup || moves.length < 3 || size % 2 === 0) return "";
  const shift = (USUAL_SIZE - size) / 2;
  const centred = moves.slice(0, 3).map((at) => {
    const { column, row } = coordinatesOf(at);
    return pointAt(column + shift, row + shift);
  });
  for (const [first, second, third] of orientations(centred, USUAL_SIZE)) {
    if (first !== "h8" || (second !== "h9" && second !== "i9")) continue;
    const code = THIRDS[second].letter + (THIRDS[second].thirds.indexOf(third) + 1);
    const key = `renju.${code}`;
    if (hasPhrase(key)) return `${t(key)} (${code})`;
  }
  return "";
}
