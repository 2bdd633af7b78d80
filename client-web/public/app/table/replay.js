// Which position of a game is on the board: the latest, an earlier one, or one of a variation.

/** @import { Move, Setup } from "wuzi-protocol" */
/** @import { Scene } from "../board/scene.js" */
/** @import { Entry } from "./moves.js" */
import { colourOfPly, sceneOf } from "../board/scene.js";
import { Emitter } from "../emitter.js";

/** @typedef {Pick<Scene, "hint" | "row">} Marks */

export class Replay {
  /** @type {Setup | null | undefined} */
  setup;
  /** @type {Move[]} */
  #game = [];
  /**
   * Moves that take the place of the game's, from the index `from` on.
   * @type {{ from: number, moves: Move[] } | null}
   */
  variation = null;
  /**
   * What is pointed out in the position on show.
   * @type {Marks | undefined}
   */
  marks;
  changed = new Emitter();
  /**
   * Null follows the end of the line as it grows.
   * @type {number | null}
   */
  #cursor = null;

  get game() {
    return this.#game;
  }

  /** A takeback that reaches the position on show makes it the latest, to be followed again. */
  set game(moves) {
    this.#game = moves;
    if (this.ply === this.line.length) this.#cursor = null;
  }

  get line() {
    const { game, variation } = this;
    return variation ? [...game.slice(0, variation.from), ...variation.moves] : game;
  }

  /** How many moves are on the board. */
  get ply() {
    return Math.min(this.#cursor ?? Infinity, this.line.length);
  }

  /** Where the position on show is in the game, or left it. */
  get gamePly() {
    return this.variation?.from ?? this.ply;
  }

  /** @returns {Entry[]} */
  get entries() {
    return this.line.map((at, ply) => ({
      at,
      number: ply + 1,
      colour: colourOfPly(ply, this.setup),
      style: this.variation && ply >= this.variation.from ? "aside" : "",
    }));
  }

  get shown() {
    return this.line.slice(0, this.ply);
  }

  get isLatest() {
    return !this.variation && this.ply === this.game.length;
  }

  /**
   * @param {number} size
   * @param {boolean} isNumbered A variation's own stones always are.
   */
  scene(size, isNumbered) {
    const numberFrom = this.variation?.from ?? (isNumbered ? 0 : Infinity);
    return { ...sceneOf(size, this.shown, this.setup, numberFrom), ...this.marks };
  }

  /**
   * @param {number} ply
   * @param {Marks} [marks]
   */
  go(ply, marks) {
    if (this.variation && ply < this.variation.from) this.variation = null;
    this.#cursor = ply >= this.line.length ? null : Math.max(0, ply);
    this.marks = marks;
    this.changed.emit();
  }

  /**
   * Goes to a position of the game itself.
   * @param {number} ply
   * @param {Marks} [marks]
   */
  goInGame(ply, marks) {
    this.variation = null;
    this.go(ply, marks);
  }

  /**
   * Opens a variation at its start.
   * @param {number} from
   * @param {Move[]} moves
   */
  explore(from, moves) {
    this.variation = { from, moves };
    this.go(from);
  }
}
