// A room's countdowns between two messages. Each runs only while the server's is known to.

/** @import { RoomView, ServerMessage } from "wuzi-protocol" */

export class Timers {
  clocks = [new Countdown(), new Countdown()];
  /** By seat, the time that an absent player has to return. */
  returns = [new Countdown(), new Countdown()];
  abort = new Countdown();
  claim = new Countdown();
  /** The turn of a slow game. */
  due = new Countdown();

  /** @param {ServerMessage} message */
  read(message) {
    if ("clocks" in message) {
      this.clocks.forEach((clock, seat) => clock.set(message.clocks?.remaining_ms[seat]));
      this.abort.set("turn" in message ? message.abort_in_ms : null);
      this.claim.set("turn" in message ? message.claim_in_ms : null);
      this.due.set("turn" in message ? message.due_in_ms : null);
    }
    if ("away" in message)
      this.returns.forEach((wait, seat) => wait.set(message.away[seat]?.return_in_ms));
  }

  /**
   * @param {RoomView} view
   * @param {boolean} isConnected
   */
  follow({ turn, clocks, away, paused }, isConnected) {
    const isLive = isConnected && !paused && turn !== null;
    const isTurnTimed = isLive && !away[turn]?.cut_off;
    this.clocks.forEach((clock, seat) => clock.run(isTurnTimed && clocks?.running === seat));
    this.returns.forEach((wait, seat) => wait.run(isLive && turn === seat));
    this.abort.run(isTurnTimed);
    this.claim.run(isTurnTimed);
    this.due.run(isLive);
  }
}

class Countdown {
  isRunning = false;
  /** @type {number | null} */
  #ms = null;
  #setAt = 0;

  /** Null while there is nothing to count. */
  get ms() {
    if (this.#ms === null || !this.isRunning) return this.#ms;
    return Math.max(0, this.#ms - (performance.now() - this.#setAt));
  }

  /** @param {number | null | undefined} ms */
  set(ms) {
    this.#ms = ms ?? null;
    this.#setAt = performance.now();
  }

  /** @param {boolean} isRunning */
  run(isRunning) {
    this.set(this.ms);
    this.isRunning = isRunning;
  }
}
