// Magnifies a board whose points are too close for a finger, around the point that was aimed at.

/** @import { Point } from "wuzi-protocol" */
import { GUTTER, coordinatesOf } from "./scene.js";

/** The usual board is always shown whole. */
const LARGEST_UNZOOMED = 15;
const SMALLEST_CELL_PX = 24;

/**
 * @param {HTMLElement} board Its style sheet doubles a zoomed one, which then scrolls.
 * @param {number} size
 * @param {Point | null} aim
 */
export function zoomTo(board, size, aim) {
  if (!aim) return board.classList.remove("zoomed");
  const cell = board.clientWidth / (size + 2 * GUTTER);
  if (board.matches(".zoomed") || size <= LARGEST_UNZOOMED || cell >= SMALLEST_CELL_PX) return;
  board.classList.add("zoomed");
  // The point stays under the finger, so a second tap in the same place takes it.
  const { column, row } = coordinatesOf(aim);
  board.scrollTo((GUTTER + 0.5 + column) * cell, (GUTTER + size - 0.5 - row) * cell);
}
