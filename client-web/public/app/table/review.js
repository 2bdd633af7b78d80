// The AI's review of a game: its progress, then a graph and the moments that mattered.

/** @import { MissedWin, Refusal, Reviewed, ReviewRequest, ServerMessage } from "wuzi-protocol" */
/** @import { Action } from "../ui/buttons.js" */
/** @import { Replay } from "./replay.js" */
/** @import { Table } from "./table.js" */
import { reducedMotion } from "../board/canvas.js";
import { t } from "../i18n.js";
import { command, messages, send } from "../net/server.js";
import { assign, fill, h, svg } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { describeMove } from "./moves.js";

const PLAY_OUT_STEP_MS = 550;

export class Review {
  element = h("section", { class: "panel review", "aria-label": t("panel.review"), hidden: true });
  #table;
  #replay;
  #progress = h("progress", { "aria-label": t("review.working") });
  #cursor = svg("line", { class: "graph-cursor", y1: 0, y2: 1 });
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
   * @param {Replay} replay
   * @param {AbortSignal} signal
   */
  constructor(table, replay, signal) {
    this.#table = table;
    this.#replay = replay;
    messages.on((message) => this.#receive(message), signal);
    replay.changed.on(() => {
      clearTimeout(this.#playOutTimer);
      this.#placeCursor();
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
    this.#table.open(null);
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
      fill(this.element, this.#graph(message), this.#findings(message));
      this.#placeCursor();
      announce(t("review.ready"));
    }
  }

  /**
   * An error does not say what it answers. Once begun, a review fails in only one way.
   * @param {Refusal} refusal
   */
  #isEndedBy({ code, room }) {
    if (this.#hasBegun) return !room && code === "unavailable";
    return !room || room === this.#running?.room;
  }

  /** @param {Reviewed} review */
  #graph({ chances, decisive, missed_wins }) {
    const plies = chances.length - 1;
    const curve = chances.map((chance, ply) => `${ply},${(1 - chance).toFixed(3)}`).join(" ");
    /** @type {(ply: number, kind: string) => SVGElement} */
    const marker = (ply, kind) =>
      svg("path", {
        class: `graph-dot ${kind}`,
        d: `M${ply + 1} ${0.1 + 0.8 * (1 - chances[ply + 1])}h0`,
      });
    const graph = svg(
      "svg",
      {
        class: "graph",
        viewBox: `0 0 ${plies} 1`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": t("review.graph"),
      },
      svg("polygon", { class: "graph-black", points: `0,1 ${curve} ${plies},1` }),
      svg("line", { class: "graph-level", x1: 0, x2: plies, y1: 0.5, y2: 0.5 }),
      this.#cursor,
      missed_wins.map(({ ply }) => marker(ply, "missed")),
      decisive && marker(decisive.ply, "decisive"),
    );
    const scrub = (/** @type {PointerEvent} */ event) => {
      const { left, width } = graph.getBoundingClientRect();
      if (event.buttons) this.#replay.goInGame(Math.round(((event.x - left) / width) * plies));
    };
    return assign(graph, { onpointerdown: scrub, onpointermove: scrub });
  }

  /** @param {Reviewed} review */
  #findings({ decisive, missed_wins }) {
    /** @type {(kind: "decisive" | "missed", ply: number, advice: string, onclick: () => void) => HTMLElement} */
    const finding = (kind, ply, advice, onclick) => {
      const move = `${ply + 1}. ${describeMove(ply, this.#replay.game[ply])}`;
      const title = h("strong", {}, t(`review.${kind}`));
      return h(
        "button",
        { class: `finding ${kind}`, onclick },
        title,
        h("span", {}, `${move} · ${advice}`),
      );
    };
    const isAlsoMissed = missed_wins.some(({ ply }) => ply === decisive?.ply);
    return h(
      "div",
      { class: "findings" },
      decisive &&
        !isAlsoMissed &&
        finding("decisive", decisive.ply, t("review.better", { point: decisive.better }), () =>
          this.#replay.goInGame(decisive.ply + 1, decisive.better),
        ),
      missed_wins.map((win) =>
        finding(
          win.ply === decisive?.ply ? "decisive" : "missed",
          win.ply,
          t("review.winsFrom", { point: win.line[0] }),
          () => this.#playOut(win),
        ),
      ),
      !decisive && missed_wins.length === 0 && h("p", { class: "note" }, t("review.clean")),
    );
  }

  /** @param {MissedWin} win */
  #playOut({ ply, line }) {
    const replay = this.#replay;
    replay.explore(ply, line);
    if (reducedMotion.matches) return replay.go(Infinity);
    const advance = () => {
      replay.go(replay.ply + 1);
      if (replay.ply < replay.line.length)
        this.#playOutTimer = setTimeout(advance, PLAY_OUT_STEP_MS);
    };
    advance();
  }

  #placeCursor() {
    const ply = this.#replay.variation?.from ?? this.#replay.ply;
    assign(this.#cursor, { x1: ply, x2: ply });
  }
}
