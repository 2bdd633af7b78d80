// Keeps a tournament up to date while it is on show, and sends the visitor's requests about it.

/** @import { Tournament } from "wuzi-protocol" */
import { Emitter } from "../emitter.js";
import { causeOf, hasCode, request } from "../net/http.js";
import { toast } from "../ui/notices.js";

const POLL_MS = 1500;
/** For a tournament in which little happens, and so that a large field does not flood the server. */
const SLOW_POLL_MS = 6000;
const LARGE_FIELD = 100;

export class Feed {
  changed = new Emitter();
  /** @type {Tournament | null} */
  tournament = null;
  isMissing = false;
  page = 0;
  #receivedAt = 0;
  #timer = 0;
  #asked = 0;
  #signal;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    this.path = `/api/tournaments/${encodeURIComponent(id)}`;
    this.#signal = signal;
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
  }

  /** Until what the tournament does next. */
  get msLeft() {
    const ms = this.tournament?.next_in_ms ?? null;
    return ms === null ? null : ms - (performance.now() - this.#receivedAt);
  }

  /** @param {number} [version] It is sent only if it has changed since. */
  async refresh(version) {
    clearTimeout(this.#timer);
    if (this.#signal.aborted) return;
    const asked = ++this.#asked;
    const query = `?page=${this.page}${version ? `&after=${version}` : ""}`;
    const answer = await request("GET", this.path + query).catch((error) => {
      this.isMissing = hasCode(error, "not_found");
    });
    if (asked !== this.#asked || this.#signal.aborted) return;
    if (answer) [this.tournament, this.#receivedAt] = [answer, performance.now()];
    if (answer || this.isMissing) this.changed.emit();
    if (this.isMissing || document.hidden) return;
    const { end, players = 0, settings } = this.tournament ?? {};
    const isSlow = end || players > LARGE_FIELD || settings?.per_move;
    this.#timer = setTimeout(
      () => this.refresh(this.tournament?.version),
      isSlow ? SLOW_POLL_MS : POLL_MS,
    );
  }

  /**
   * Rejects if it is refused.
   * @param {string} action
   * @param {object} [body]
   */
  async send(action, body) {
    await request("POST", `${this.path}/${action}`, body);
    await this.refresh();
  }

  /**
   * Tells the visitor if it is refused.
   * @param {string} action
   * @param {object} [body]
   */
  act(action, body) {
    return this.send(action, body).catch((error) => toast(causeOf(error)));
  }
}
