// What a board shows. It knows no rule: every mark is handed to it.

/** @import { Colour, Foul, Move, Point } from "wuzi-protocol" */

/**
 * @typedef {object} Stone
 * @property {Point} at
 * @property {Colour} colour
 * @property {string} [label]
 * @property {boolean} [faint] Proposed or sent, and not yet played.
 */

/**
 * @typedef {object} Scene
 * @property {number} size
 * @property {Stone[]} stones
 * @property {Point} [last] The newest stone.
 * @property {Point[]} [line] The winning stones, in order.
 * @property {Point[]} [noWin] A row of five or more that does not win, in order.
 * @property {Partial<Record<Point, string>>} [twins] Points symmetric to the stone with that label.
 * @property {Point[]} [allowed] Shaded, as the only points where a stone may go.
 * @property {Partial<Record<Point, Foul>>} [fouls]
 * @property {Point} [hint]
 * @property {Stone} [ghost] The stone under the pointer.
 * @property {Point} [aim] The point that a second tap would take.
 */

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** The wood beyond the outer points' own squares, in cells; the coordinates stand there, clear of stones. */
export const GUTTER = 0.64;

/**
 * @param {number} size
 * @param {Move[]} moves
 * @param {number} [numberFrom] The index of the move that shows as 1; by default none does.
 * @returns {Scene}
 */
export function sceneOf(size, moves, numberFrom = Infinity) {
  const stones = moves.map((at, ply) => ({
    at,
    colour: colourOfPly(ply),
    label: ply >= numberFrom ? `${ply - numberFrom + 1}` : undefined,
  }));
  return { size, stones: stones.filter(({ at }) => at !== "pass"), last: moves.at(-1) };
}

/**
 * @param {number} ply An index into a list of moves.
 * @returns {Colour}
 */
export function colourOfPly(ply) {
  return ply % 2 === 0 ? "black" : "white";
}

/**
 * @param {number} column From 0 at the left.
 * @param {number} row From 0 at the bottom.
 * @returns {Point}
 */
export function pointAt(column, row) {
  return `${LETTERS[column]}${row + 1}`;
}

/** @param {Point} point */
export function coordinatesOf(point) {
  return { column: LETTERS.indexOf(point[0]), row: Number(point.slice(1)) - 1 };
}
