// Turns and mirrors points.

/** @import { Move } from "wuzi-protocol" */
import { coordinatesOf, pointAt } from "./scene.js";

/**
 * A quarter turn clockwise.
 * @param {Move} move
 * @param {number} size
 */
export function turned(move, size) {
  const { column, row } = coordinatesOf(move);
  return move === "pass" ? move : pointAt(row, size - 1 - column);
}

/**
 * Left becomes right.
 * @param {Move} move
 * @param {number} size
 */
export function mirrored(move, size) {
  const { column, row } = coordinatesOf(move);
  return move === "pass" ? move : pointAt(size - 1 - column, row);
}

/**
 * The moves in each of the board's eight orientations.
 * @param {Move[]} moves
 * @param {number} size
 */
export function orientations(moves, size) {
  const turns = [moves];
  for (let turn = 0; turn < 3; turn++) turns.push(turns[turn].map((at) => turned(at, size)));
  return [...turns, ...turns.map((line) => line.map((at) => mirrored(at, size)))];
}
