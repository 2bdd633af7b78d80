// What the lessons show and accept. A test holds them to the server's rules and to its solver.

/** @import { Colour, Rule } from "wuzi-protocol" */

/**
 * A step has one of `lines`, `forbidden`, `free` and `choose`. Points are separated by spaces.
 * @typedef {object} Step
 * @property {string} black
 * @property {string} white
 * @property {Colour} [colour] The learner's; black by default.
 * @property {string[]} [lines] Every right way through it, with the opponent's replies.
 * @property {string} [forbidden] The point to be found.
 * @property {number} [free] How many stones may go anywhere.
 * @property {Colour} [choose] The colour to be picked.
 */

/** @typedef {{ name: string, rule: Rule, steps: Step[] }} Lesson */

export const SIZE = 9;

const TWO_THREES = { black: "d5 e5 f6 f7", white: "e6 d4 g7 e7" };
const TWO_FOURS = { black: "c3 d3 e3 f4 f5 f6", white: "b3 f7 e4 e5 d2 g5" };
const SIX = { black: "b5 c5 d5 f5 g5", white: "c4 d6 f4 g6 e7" };
const FOUR_THREE = {
  black: "c4 d4 e4 f5 f6",
  white: "b4 d5 e5 d3 e6",
  lines: ["f4 g4 f7 f8 f3", "f4 g4 f3 f2 f7"],
};

/** @param {{ black: string, white: string }} stones */
const exchanged = ({ black, white }) => ({ black: white, white: black });

/** @type {Lesson[]} */
export const LESSONS = [
  {
    name: "five",
    rule: "freestyle",
    steps: [
      { black: "c5 d5 e5 f5", white: "b5 d4 e6 f4", lines: ["g5"] },
      { black: "c3 d4 f6 g7", white: "d5 e4 f5 c4", lines: ["e5"] },
      { black: "e2 e3 e4 e6 c5 d5", white: "e1 d3 f3 b5 d6 f6", lines: ["e5"] },
    ],
  },
  {
    name: "four",
    rule: "freestyle",
    steps: [
      { black: "c5 d5 e5", white: "b5 d4 e6", lines: ["f5 g5", "g5 f5"] },
      { black: "d5 e5 f5", white: "d4 e6 f3", lines: ["c5 b5 g5", "g5 h5 c5"] },
      { ...TWO_FOURS, lines: ["f3 g3 f2"] },
    ],
  },
  {
    name: "three",
    rule: "freestyle",
    steps: [
      { black: "d5 e5", white: "e4 d6", lines: ["f5", "c5", "b5", "g5"] },
      { ...TWO_THREES, lines: ["f5 f4 g5 h5 c5", "f5 f4 c5 b5 g5"] },
    ],
  },
  {
    name: "defend",
    rule: "freestyle",
    steps: [
      { black: "c3 d4 e5 f6", white: "b2 e4 d5", colour: "white", lines: ["g7"] },
      { black: "d5 e5 f5", white: "e4 e6", colour: "white", lines: ["c5", "g5"] },
      { black: "c6 d5 f3", white: "d6 e5", colour: "white", lines: ["e4", "b7", "g2"] },
      { black: "c6 d6 e6 f6 b4 e5", white: "c4 d4 e4 f4 b6", colour: "white", lines: ["g4"] },
    ],
  },
  {
    name: "fourThree",
    rule: "freestyle",
    steps: [
      FOUR_THREE,
      {
        black: "c7 d6 e5 d4 e4",
        white: "b8 d5 e6 c5 e3",
        lines: ["f4 g3 g4 h4 c4", "f4 g3 c4 b4 g4"],
      },
    ],
  },
  {
    name: "fours",
    rule: "freestyle",
    steps: [
      { ...FOUR_THREE, white: "b4 d3 b7 c7 d7" },
      {
        black: "c3 d3 e3 e4 d5 d6 e6",
        white: "b3 g2 d4 e5 c5 f7 h4",
        lines: ["f3 g3 c6 b7 f6 g6 b6", "f3 g3 c6 b7 b6 a6 f6"],
      },
    ],
  },
  {
    name: "doubleThree",
    rule: "renju",
    steps: [
      { ...TWO_THREES, forbidden: "f5" },
      FOUR_THREE,
      { black: "e5 e6 f4 g4 a8", white: "d5 c6 b7 g7", colour: "white", lines: ["f3"] },
    ],
  },
  {
    name: "doubleFour",
    rule: "renju",
    steps: [
      { ...TWO_FOURS, forbidden: "f3" },
      { black: "b5 d5 f5 h5", white: "e4 d6 g6 c3", forbidden: "e5" },
      { ...exchanged(TWO_FOURS), colour: "white", lines: ["f3 g3 f2"] },
    ],
  },
  {
    name: "overline",
    rule: "renju",
    steps: [
      { ...SIX, forbidden: "e5" },
      { ...exchanged(SIX), colour: "white", lines: ["e5"] },
      { black: "c5 d5 f5 g5 e6 e7 d4 f6", white: "c6 d6 g6 f7 f4 c4 d3 d7", lines: ["e5"] },
    ],
  },
  {
    name: "swap2",
    rule: "freestyle",
    steps: [
      { black: "", white: "", free: 3 },
      { black: "e5 f5", white: "a9", choose: "black" },
      { black: "a1 i9", white: "e5", choose: "white" },
      { black: "e5 g7", white: "f6", colour: "white", free: 2 },
    ],
  },
];

/** @param {Step} step */
export function setupOf({ black, white, colour = "black" }) {
  return { black: black.match(/\w+/g) ?? [], white: white.match(/\w+/g) ?? [], to_move: colour };
}
