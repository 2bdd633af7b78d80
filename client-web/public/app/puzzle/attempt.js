// One sitting at a puzzle: the line so far, and what the server has said of it.

/** @import { Hinted, Point, Puzzle, PuzzleHelp, PuzzleMistake, PuzzleRuling } from "wuzi-protocol" */
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { causeOf, hasCode, request } from "../net/http.js";
import { inTab } from "../storage.js";
import { pause } from "../table/pause.js";
import { toast } from "../ui/notices.js";
import { utcOffset } from "./progress.js";

const RETRY_MS = 2000;
/** Failures that pass. The server rates a puzzle once, however often a move is sent. */
const PASSING = ["offline", "unavailable", "busy", "rate_limited"];
/** A server that can be reached and still fails so often is given up on. */
const MOST_REFUSALS = 5;

export class Attempt {
  changed = new Emitter();
  /** Carries the index in the line of a stone that has just been placed. @type {Emitter<number>} */
  placed = new Emitter();
  /** @type {"solving" | "waiting" | "unsent" | "failed" | "solved" | "shown"} */
  state = "solving";
  /** Whether stones are still being played out. */
  isPlaying = false;
  /** @type {Point[]} */
  line = [];
  /** @type {Point[]} */
  five = [];
  /** @type {Pick<Hinted, "at" | "purpose"> | null} */
  hint = null;
  /** @type {PuzzleMistake | null} */
  mistake = null;
  /** The index in the line of the move that failed, or of the first that a solution shows. */
  turningPoint = 0;
  /** Whether there was a mistake or help in this sitting. */
  isAided = false;
  /** By the length of the line. @type {Record<number, Puzzle["fouls"]>} */
  #fouls;
  /** Those at the end of the puzzle, which show a trap. @type {Puzzle["fouls"]} */
  #lastFouls = {};
  #signal;

  /**
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal
   */
  constructor(puzzle, signal) {
    this.puzzle = puzzle;
    /** The first attempt, which alone is rated. */
    this.first = puzzle.attempt;
    this.#signal = signal;
    this.#fouls = { 0: puzzle.fouls };
    const kept = inTab.get("puzzle");
    if (kept?.id === puzzle.id)
      ({ line: this.line, fouls: this.#fouls, isAided: this.isAided, hint: this.hint } = kept);
  }

  get isOver() {
    return this.state === "solved" || this.state === "shown";
  }

  get fouls() {
    if (this.state === "solving") return this.#fouls[this.line.length];
    return this.isOver && !this.isPlaying ? this.#lastFouls : {};
  }

  /** @param {Point} at */
  async play(at) {
    if (this.state !== "solving") return;
    const before = this.line;
    this.hint = null;
    this.state = "waiting";
    this.#place(at);
    /** @type {[PuzzleRuling | null, unknown]} */
    const [ruling] = await Promise.all([this.#ask("moves", this.line, before), pause()]);
    if (!ruling) return;
    this.first = ruling.attempt ?? this.first;
    if (ruling.reply) {
      this.#fouls[this.line.length + 1] = ruling.fouls;
      this.state = "solving";
      this.#place(ruling.reply);
      return this.#keep(this.line);
    }
    this.mistake = ruling.mistake ?? null;
    this.isAided ||= !!this.mistake;
    this.turningPoint = before.length;
    this.#keep(this.mistake && before.slice(0, this.mistake.sound));
    await this.#end(this.mistake ? "failed" : "solved", this.mistake?.refutation ?? [], ruling);
  }

  /** Goes back to the last position that is known to be won. */
  retry() {
    this.#resume(this.#ownLine());
  }

  restart() {
    this.hint = null;
    this.#keep([]);
    this.#resume([]);
  }

  /** @param {"hint" | "solution"} kind */
  async askFor(kind) {
    if (this.state !== "solving" && this.state !== "failed") return;
    const line = this.#ownLine();
    this.#resume(line, "waiting");
    /** @type {PuzzleHelp | null} */
    const help = await this.#ask(kind, line, line);
    if (!help) return;
    this.first = help.attempt ?? this.first;
    this.isAided = true;
    if (help.sound < line.length) toast(t("puzzle.takenBack"));
    this.line = line.slice(0, help.sound);
    this.hint = kind === "hint" ? { at: help.moves[0], purpose: help.purpose } : null;
    this.#keep(this.line);
    if (this.hint) return this.#resume(this.line);
    this.turningPoint = help.sound;
    await this.#end("shown", help.moves, help);
  }

  /** The next sitting at this puzzle starts afresh, and unaided. */
  forget() {
    this.#keep(null);
  }

  #ownLine() {
    return this.line.slice(0, this.mistake?.sound);
  }

  /**
   * @param {Point[]} line
   * @param {"solving" | "waiting"} [state]
   */
  #resume(line, state = "solving") {
    Object.assign(this, { line, state, five: [], mistake: null, isPlaying: false });
    this.changed.emit();
  }

  /**
   * @param {"failed" | "solved" | "shown"} state
   * @param {Point[]} sequel
   * @param {Pick<PuzzleRuling, "five" | "fouls">} marks
   */
  async #end(state, sequel, { five, fouls }) {
    this.state = state;
    this.isPlaying = true;
    for (const at of sequel) {
      this.#place(at);
      const shown = this.line;
      await pause();
      // The solver need not watch it to the end.
      if (this.line !== shown || this.#signal.aborted) return;
    }
    this.#lastFouls = fouls;
    this.five = five;
    this.isPlaying = false;
    this.changed.emit();
  }

  /** @param {Point} at */
  #place(at) {
    this.line = [...this.line, at];
    this.placed.emit(this.line.length - 1);
    this.changed.emit();
  }

  /**
   * Asks until there is an answer. Null if it is refused, or the visitor has left.
   * @param {"moves" | "hint" | "solution"} route
   * @param {Point[]} moves
   * @param {Point[]} fallback The line to go on from after a refusal.
   */
  async #ask(route, moves, fallback) {
    const body = { moves, aided: this.isAided, utc_offset: utcOffset() };
    let refusals = 0;
    while (!this.#signal.aborted) {
      try {
        const answer = await request("POST", `/api/puzzles/${this.puzzle.id}/${route}`, body);
        return this.#signal.aborted ? null : answer;
      } catch (error) {
        refusals += Number(!hasCode(error, "offline"));
        if (refusals > MOST_REFUSALS || !PASSING.some((code) => hasCode(error, code))) {
          // After an upgrade the server may defend in another way.
          const isStale = hasCode(error, "stale");
          toast(isStale ? t("puzzle.restarted") : causeOf(error));
          this.hint = null;
          this.#resume(isStale ? [] : fallback);
          this.#keep(this.line);
          break;
        }
        this.state = "unsent";
        this.changed.emit();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    return null;
  }

  /** @param {Point[] | null} line Where a reload goes on; null once the puzzle is over. */
  #keep(line) {
    const { puzzle, isAided, hint } = this;
    inTab.set("puzzle", line && { id: puzzle.id, line, fouls: this.#fouls, isAided, hint });
  }
}
