// The solver's rating and streak, as the server has them.

/** @import { PuzzleProgress } from "wuzi-protocol" */
import { request } from "../net/http.js";

/** So that a streak counts the solver's own days. */
export const utcOffset = () => -new Date().getTimezoneOffset();

/** @returns {Promise<PuzzleProgress>} */
export function fetchProgress() {
  return request("GET", `/api/me/puzzles?utc_offset=${utcOffset()}`);
}

/**
 * Has the solver's latest games searched for missed wins first.
 * @returns {Promise<PuzzleProgress>}
 */
export function fetchProgressWithMissedWins() {
  return request("POST", `/api/me/puzzles/missed?utc_offset=${utcOffset()}`);
}

/** @param {PuzzleProgress} progress */
export function ratingIn({ rating }) {
  return `${rating.value}${rating.provisional ? "?" : ""}`;
}
