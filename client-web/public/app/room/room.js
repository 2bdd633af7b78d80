// One room as this page knows it: the server's last word, and a move that awaits confirmation.

/** @import { ChatLine, ClientMessage, Hinted, Move, Plan, Point, Refusal, RoomId, RoomView, ServerMessage, Settings } from "wuzi-protocol" */
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { backoffMs, isOverload } from "../net/backoff.js";
import { command, holdReload, send, session } from "../net/server.js";
import { StoredByRoom, inTab } from "../storage.js";
import { toast } from "../ui/notices.js";
import { explain } from "../words.js";
import { advance } from "./advance.js";
import { Timers } from "./timers.js";

/** A command that has had no answer by then may be sent again. */
const OVERDUE_MS = 2500;
const CHAT_LINES_KEPT = 200;
const PASSING_CODES = ["unavailable", "busy", "rate_limited"];

/**
 * @typedef {object} PendingMove
 * @property {Move} at
 * @property {number} after The `seq` that it answers, which makes sending it again safe.
 * @property {number} ply
 * @property {boolean} isInDoubt It may never have reached the server.
 */

/**
 * Moves that await confirmation, so that a page opened later sends them or says that they failed.
 * @type {StoredByRoom<PendingMove>}
 */
export const unconfirmedMoves = new StoredByRoom("moves");

export class Room {
  /** @type {RoomView | null} */
  view = null;
  /** @type {ChatLine[]} */
  chat = [];
  /** @type {PendingMove | null} */
  pending = null;
  /** @type {Hinted | null} */
  hint = null;
  /**
   * The replies that the player has left, which hold only while `after` is the room's `seq`.
   * @type {Plan | null}
   */
  plan = null;
  isMissing = false;
  /** Its link has ended or a watch was refused, and its state has not come since. */
  isCutOff = false;
  /**
   * Since when the page has not known what happens in the room.
   * @type {number | null}
   */
  lostAt = null;
  /** By seat, when its latest absence was first heard of. */
  awaySince = [-Infinity, -Infinity];
  timers = new Timers();
  /**
   * Carries the server's message, if one was the cause, and the view before it.
   * @type {Emitter<{ message?: ServerMessage, before: RoomView | null }>}
   */
  changed = new Emitter();
  #awaitsState = false;
  #rewatchTimer = 0;
  #failedWatches = 0;
  /**
   * The last command, until the room is next heard from.
   * @type {{ json: string, sentAt: number } | null}
   */
  #unanswered = null;

  /** @param {RoomId} id */
  constructor(id) {
    this.id = id;
    const stored = unconfirmedMoves.all().get(id);
    if (stored) this.pending = { ...stored, isInDoubt: true };
  }

  get isMine() {
    return !!this.view && this.view.you !== null;
  }

  get isMyRunningGame() {
    return this.isMine && this.view?.status === "playing";
  }

  get isMyTurn() {
    const { view } = this;
    return !!view && view.turn !== null && this.isMine && (view.both || view.you === view.turn);
  }

  get opponent() {
    const { view } = this;
    return view && view.you !== null && !view.both ? view.seats[1 - view.you] : null;
  }

  get hasHumanOpponent() {
    return !!this.opponent && !this.opponent.ai;
  }

  /** Whether the game waits until both players are there, or did before the tab reloaded. */
  get awaitsPlayers() {
    if (!this.view) return !!inTab.get(`awaits.${this.id}`);
    return this.isMine && (this.view.status === "waiting" || !!this.view.postponed);
  }

  /** Whether it is the player's, and its next news may come while they are away. */
  get isAsynchronous() {
    const { patient, settings, invited } = this.view ?? {};
    return this.isMine && !!(patient || settings?.per_move || invited);
  }

  get isChallengeToMe() {
    const { status, invited } = this.view ?? {};
    return status === "waiting" && !!invited && invited === session.player?.name;
  }

  get mayClaim() {
    const { claim } = this.timers;
    return this.isMine && !this.isMyTurn && claim.isRunning && claim.ms === 0;
  }

  /** How the game went for the viewer, if they held one seat and somebody won. */
  get outcome() {
    const winner = this.view?.result?.winner ?? null;
    if (winner === null || !this.opponent) return null;
    return winner === this.view?.you ? "won" : "lost";
  }

  /** Asks for the whole state. What became of a pending move is settled when it comes. */
  watch() {
    // A watch says "I am here", which would start the game behind the player's back.
    if (document.hidden && this.awaitsPlayers) return;
    if (this.pending) this.pending.isInDoubt = true;
    this.#awaitsState = true;
    send({ type: "watch", room: this.id });
    this.stepAwayIfUnseen();
  }

  /** A phone keeps its socket while its owner sends the link, so the server has to be told. */
  stepAwayIfUnseen() {
    if (document.hidden && (this.awaitsPlayers || this.isAsynchronous)) this.stepAway();
  }

  stepAway() {
    send({ type: "step_away", room: this.id });
  }

  /** Stops every countdown, since the page can no longer tell whether the server's run. */
  loseTouch() {
    this.lostAt ??= performance.now();
    this.#unanswered = null;
    if (this.view) this.timers.follow(this.view, false);
    this.changed.emit({ before: this.view });
  }

  /** @param {Refusal} [refusal] */
  watchAgainSoon(refusal) {
    this.isCutOff = this.#awaitsState = true;
    // A room whose state has never come may well be the player's.
    const isPressing = !this.view || this.isMyRunningGame;
    const isOverloaded = isOverload(refusal);
    const waitMs = backoffMs(this.#failedWatches++, { isPressing, isOverloaded });
    clearTimeout(this.#rewatchTimer);
    this.#rewatchTimer = setTimeout(() => this.watch(), waitMs);
    this.loseTouch();
  }

  /**
   * Whether a refusal may be that of a watch, and worth another try.
   * @param {Refusal} refusal
   */
  isDelayedBy({ code }) {
    return this.#awaitsState && PASSING_CODES.includes(code);
  }

  unwatch() {
    clearTimeout(this.#rewatchTimer);
    if (!this.isMissing) send({ type: "unwatch", room: this.id });
    holdReload(this, false);
  }

  join() {
    if (this.view && maySit(this.view.settings)) this.command({ type: "join", room: this.id });
  }

  /** @param {Move} at */
  play(at) {
    const { view } = this;
    if (!view || this.pending) return;
    const pending = { at, after: view.seq, ply: view.moves.length, isInDoubt: false };
    this.#setPending(pending);
    holdReload(this, true);
    this.#sendMove(pending);
    this.changed.emit({ before: view });
  }

  /**
   * Sends what the visitor asked for, but only once if they tap again before the answer.
   * @param {ClientMessage} message
   */
  command(message) {
    const json = JSON.stringify(message);
    const last = this.#unanswered;
    if (last?.json === json && performance.now() - last.sentAt < OVERDUE_MS) return true;
    if (!command(message)) return false;
    this.#unanswered = { json, sentAt: performance.now() };
    return true;
  }

  /** @param {ServerMessage} message One that names this room. */
  receive(message) {
    const before = this.view;
    this.#unanswered = null;
    if (message.type === "room") this.view = message;
    else if (message.type === "error") this.#refused(message);
    else if (message.type === "chat_log") this.chat = keepKnown(this.chat, message.lines);
    else if (message.type === "said") this.chat = [...this.chat, message].slice(-CHAT_LINES_KEPT);
    else if (message.type === "planned") this.plan = message;
    else if (message.type === "hinted") this.hint = message.seq === before?.seq ? message : null;
    else if (!before) return;
    else if (message.type === "moved" && message.seq <= before.seq) return;
    else if (message.type === "moved" && message.seq > before.seq + 1) return this.watch();
    else this.view = advance(before, message);

    if (message.type === "room") this.isMissing = false;
    if (message.type === "room" || this.isMissing) {
      this.isCutOff = this.#awaitsState = false;
      this.#failedWatches = 0;
      clearTimeout(this.#rewatchTimer);
    }
    if (this.view) this.#keepTime(message, this.view, before);
    if (this.view?.status !== before?.status || this.view?.postponed !== before?.postponed)
      inTab.set(`awaits.${this.id}`, this.awaitsPlayers || null);
    if (!before) this.stepAwayIfUnseen();
    if (this.view?.seq !== before?.seq) this.hint = null;
    this.#settlePending(message);
    holdReload(this, !!this.pending);
    this.changed.emit({ message, before });
  }

  /**
   * @param {ServerMessage} message
   * @param {RoomView} view
   * @param {RoomView | null} before
   */
  #keepTime(message, view, before) {
    if ("clocks" in message) this.lostAt = null;
    this.timers.read(message);
    this.timers.follow(view, this.lostAt === null);
    view.away.forEach((away, seat) => {
      if (away && before && !before.away[seat]) this.awaySince[seat] = performance.now();
    });
  }

  /** @param {PendingMove | null} pending */
  #setPending(pending) {
    if (pending || this.pending) unconfirmedMoves.set(this.id, pending);
    this.pending = pending;
  }

  /** @param {PendingMove} pending */
  #sendMove(pending) {
    pending.isInDoubt = !send({
      type: "play",
      room: this.id,
      at: pending.at,
      after: pending.after,
    });
  }

  /** @param {ServerMessage} message */
  #settlePending(message) {
    const { view, pending } = this;
    if (!view || !pending) return;
    if (view.seq !== pending.after || !this.isMyTurn) {
      this.#setPending(null);
      if (this.isMine && view.moves[pending.ply] !== pending.at) toast(t("move.lost"));
    } else if (message.type === "room" && pending.isInDoubt) {
      this.#sendMove(pending);
    }
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    if (refusal.code === "stale") return this.watch();
    if (this.isDelayedBy(refusal)) return this.watchAgainSoon(refusal);
    this.#setPending(null);
    if (refusal.code === "no_such_room") this.isMissing = true;
    else toast(explain(refusal));
  }
}

/** @param {Settings} settings */
export function maySit({ rated }) {
  return !rated || !!session.player?.account;
}

/**
 * Tells a guest that a rated game is not for them, which the server's code would not.
 * @param {Settings} settings
 */
export function checkMaySit(settings) {
  if (!maySit(settings)) toast(t("error.account_needed"));
  return maySit(settings);
}

/**
 * A log in which known lines stay the same objects, so that they are not shown as new.
 * @param {ChatLine[]} known
 * @param {ChatLine[]} log
 */
function keepKnown(known, log) {
  let next = 0;
  return log.map((line) => {
    const index = known.findIndex(
      ({ player, name, text }, at) =>
        at >= next && player === line.player && name === line.name && text === line.text,
    );
    if (index < 0) return line;
    next = index + 1;
    return known[index];
  });
}
