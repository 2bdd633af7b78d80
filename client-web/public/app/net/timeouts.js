// How long the server may take before a socket counts as dead. A running game cannot afford the
// longest waits, so its own follow the measured round trip, as TCP's do.

/** A new connection takes several round trips. */
export const LONGEST_OPENING_MS = 10_000;
export const LONGEST_ANSWER_MS = 5000;
const SHORTEST_OPENING_MS = 1000;
const SHORTEST_ANSWER_MS = 2000;

export class Timeouts {
  /** @type {number | null} */
  #roundTripMs = null;
  #failedOpenings = 0;

  get answerMs() {
    return Math.min(LONGEST_ANSWER_MS, SHORTEST_ANSWER_MS + 3 * (this.#roundTripMs ?? Infinity));
  }

  get openingMs() {
    const usual = SHORTEST_OPENING_MS + 6 * (this.#roundTripMs ?? Infinity);
    return Math.min(LONGEST_OPENING_MS, usual * 2 ** this.#failedOpenings);
  }

  /**
   * One slow answer counts at once, and it takes several quick ones to undo it.
   * @param {number} ms
   */
  noteAnswer(ms) {
    const sample = Math.min(ms, LONGEST_ANSWER_MS);
    this.#roundTripMs = Math.max(sample, (3 * (this.#roundTripMs ?? sample) + sample) / 4);
  }

  /** @param {boolean} wasInTime If not, the network may have slowed, so the next gets longer. */
  noteOpening(wasInTime) {
    this.#failedOpenings = wasInTime ? 0 : this.#failedOpenings + 1;
  }
}
