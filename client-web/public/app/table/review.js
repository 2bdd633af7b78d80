// The AI's review of a game: its progress, then a graph and the moments that mattered.

/** @import { Line, Move, Refusal, Reviewed, ReviewRequest, ServerMessage } from "wuzi-protocol" */
/** @import { Emitter } from "../emitter.js" */
/** @import { Action } from "../ui/buttons.js" */
/** @import { Marks } from "./replay.js" */
/** @import { Table } from "./table.js" */
import { reducedMotion } from "../board/canvas.js";
import { loadPhrases, t } from "../i18n.js";
import { command, messages, send } from "../net/server.js";
import { assign, fill, h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { loadStyle } from "../ui/style.js";
import { findings } from "./findings.js";
import { Graph } from "./graph.js";

await Promise.all([loadPhrases("review"), loadStyle("review")]);

/**
 * The board that a review points things out on.
 * @typedef {object} Reviewable
 * @property {Emitter} changed
 * @property {number} ply
 * @property {number} gamePly
 * @property {(ply: number) => void} go
 * @property {(ply: number, marks?: Marks) => void} goInGame
 * @property {(from: number, moves: Move[]) => void} explore
 */

const PLAY_OUT_STEP_MS = 550;

export class Review {
  element = h("section", { class: "panel review", "aria-label": t("panel.review"), hidden: true });
  #table;
  #replay;
  #progress = h("progress", { "aria-label": t("review.working") });
  #game;
  /** @type {Graph | undefined} */
  #graph;
  /**
   * The request that is being answered.
   * @type {ReviewRequest | null}
   */
  #running = null;
  /** Whether the server has reported progress since it was last asked. */
  #hasBegun = false;
  #playOutTimer = 0;

  /**
   * @param {Table} table
   * @param {Reviewable} replay
   * @param {() => Line} game
   * @param {AbortSignal} signal
   */
  constructor(table, replay, game, signal) {
    this.#game = game;
    this.#table = table;
    this.#replay = replay;
    messages.on((message) => this.#receive(message), signal);
    replay.changed.on(() => {
      clearTimeout(this.#playOutTimer);
      this.#graph?.placeCursor(replay.gamePly);
    }, signal);
    signal.addEventListener("abort", () => clearTimeout(this.#playOutTimer));
  }

  /**
   * The tool that starts the review, and from then on opens its panel.
   * @param {ReviewRequest} request
   * @param {boolean} [disabled]
   * @returns {Action}
   */
  tool(request, disabled) {
    if (!this.element.hidden) return this.#table.panelTool("review");
    return { label: t("panel.review"), icon: "chart", disabled, run: () => this.start(request) };
  }

  /** Forgets the review, which no longer fits the game. */
  clear() {
    this.#running = null;
    if (this.element.hidden) return;
    this.element.hidden = true;
    if (this.#table.openPanel === "review") this.#table.open(null);
  }

  /** @param {ReviewRequest} request */
  start(request) {
    if (!command({ type: "review", ...request })) return;
    this.#running = request;
    this.#hasBegun = false;
    this.#progress.removeAttribute("value");
    fill(this.element, h("div", { class: "review-progress" }, t("review.working"), this.#progress));
    this.element.hidden = false;
    this.#table.open("review");
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (!this.#running) return;
    if (message.type === "welcome") {
      this.#hasBegun = false;
      send({ type: "review", ...this.#running });
    } else if (message.type === "error") {
      if (this.#isEndedBy(message)) this.clear();
    } else if (message.type === "review_progress") {
      this.#hasBegun = true;
      assign(this.#progress, { max: message.total, value: message.done });
    } else if (message.type === "reviewed" && this.#hasBegun) {
      this.#running = null;
      this.#show(message);
    }
  }

  /**
   * An error says what it answers only if that is an analysis. Once begun, a review fails in only one way.
   * @param {Refusal} refusal
   */
  #isEndedBy({ code, room, ref }) {
    if (ref) return false;
    if (this.#hasBegun) return !room && code === "unavailable";
    return !room || room === this.#running?.room;
  }

  /** @param {Reviewed} review */
  #show(review) {
    const replay = this.#replay;
    this.#graph = new Graph(review, (ply) => replay.goInGame(ply));
    this.#graph.placeCursor(replay.gamePly);
    const list = findings(review, this.#game(), {
      point: (ply, marks) => replay.goInGame(ply, marks),
      playOut: (ply, line) => this.#playOut(ply, line),
    });
    fill(this.element, this.#graph.element, list);
    announce(t("review.ready"));
  }

  /**
   * @param {number} from
   * @param {Move[]} line
   */
  #playOut(from, line) {
    const replay = this.#replay;
    replay.explore(from, line);
    const end = replay.ply + line.length;
    if (reducedMotion.matches) return replay.go(end);
    const advance = () => {
      replay.go(replay.ply + 1);
      if (replay.ply < end) this.#playOutTimer = setTimeout(advance, PLAY_OUT_STEP_MS);
    };
    advance();
  }
}
