// Asks the server what the rule says of the position on show, and remembers its answers.

/** @import { Position } from "wuzi-protocol" */
/** @import { Study } from "./study.js" */
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { RequestError, causeOf, hasCode, request } from "../net/http.js";
import { messages } from "../net/server.js";
import { explain } from "../words.js";

/** Positions that a held key rushes past are not asked about. */
export const SETTLE_MS = 100;

export class Judge {
  changed = new Emitter();
  #study;
  /** @type {Map<string, Position>} */
  #answers = new Map();
  #failure = { key: "", cause: "" };
  #timer = 0;

  /**
   * @param {Study} study
   * @param {AbortSignal} signal
   */
  constructor(study, signal) {
    this.#study = study;
    study.changed.on(() => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.ask(), SETTLE_MS);
    }, signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    messages.on(({ type }) => type === "welcome" && this.ask(), signal);
    void this.ask();
  }

  /** Undefined until the answer has come. */
  get position() {
    return this.#answers.get(this.#key);
  }

  /** Why there is no answer, such as a variation that goes on after a five. */
  get problem() {
    return this.#failure.key === this.#key && !this.position ? this.#failure.cause : "";
  }

  get #key() {
    return JSON.stringify(this.#study.line);
  }

  async ask() {
    const key = this.#key;
    if (this.#answers.has(key)) return;
    try {
      this.#answers.set(key, await request("POST", "/api/position", this.#study.line));
    } catch (error) {
      this.#failure = {
        key,
        cause: hasCode(error, "game_over") ? t("study.over") : causeOf(error),
      };
    }
    this.changed.emit();
  }
}

/**
 * Why the server says nothing about a position.
 * @param {Parameters<typeof explain>[0]} refusal
 */
export function whyRefused(refusal) {
  if (refusal.code === "game_over") return t("study.over");
  return refusal.code === "not_allowed" ? t("study.inPlay") : explain(refusal);
}

/** @param {unknown} error Of a request about a position. */
export function whyFailed(error) {
  return error instanceof RequestError ? whyRefused(error.refusal) : causeOf(error);
}
