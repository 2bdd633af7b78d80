// What a board shows. It knows no rule: every mark is handed to it.

/** @import { Colour, Foul, Move, Point, Setup } from "wuzi-protocol" */

/**
 * @typedef {object} Stone
 * @property {Point} at
 * @property {Colour} colour
 * @property {string} [label]
 * @property {boolean} [faint] Proposed or sent, and not yet played.
 */

/**
 * A few characters on a point. Without any, it is a small stone of that colour.
 * @typedef {object} Note
 * @property {"label" | "best" | "good" | Colour} kind
 * @property {string} text
 * @property {string} [spoken] For a screen reader, in place of the text.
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
 * @property {Point[]} [row] Stones that are pointed out.
 * @property {Partial<Record<Point, Note>>} [notes]
 * @property {Stone} [ghost] The stone under the pointer.
 * @property {Point} [aim] The point that a second tap would take.
 */

export const COLOURS = /** @type {const} */ (["black", "white"]);
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** The wood beyond the outer points' own squares, in cells; the coordinates stand there, clear of stones. */
export const GUTTER = 0.64;

/**
 * @param {number} size
 * @param {Move[]} moves
 * @param {Setup | null} [setup] The stones that were there before the first move.
 * @param {number} [numberFrom] The index of the move that shows as 1; by default none does.
 * @returns {Scene}
 */
export function sceneOf(size, moves, setup, numberFrom = Infinity) {
  const given = COLOURS.flatMap((colour) => (setup?.[colour] ?? []).map((at) => ({ at, colour })));
  const played = moves.map((at, ply) => ({
    at,
    colour: colourOfPly(ply, setup),
    label: ply >= numberFrom ? `${ply - numberFrom + 1}` : undefined,
  }));
  const stones = [...given, ...played.filter(({ at }) => at !== "pass")];
  return { size, stones, last: moves.at(-1) };
}

/**
 * @param {number} ply An index into a list of moves.
 * @param {Setup | null} [setup] What the moves start from.
 */
export function colourOfPly(ply, setup) {
  return COLOURS[(ply + Number(setup?.to_move === "white")) % 2];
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
