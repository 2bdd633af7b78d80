// One WebSocket from its greeting to its end. It notices when the socket has silently died.

/** @import { ClientMessage, Refusal, ServerMessage } from "wuzi-protocol" */

const PROTOCOL = 1;
const QUIET_MS = 20_000;
const ANSWER_MS = 5000;
/** A new connection takes several round trips. */
export const OPENING_MS = 10_000;

/**
 * @typedef {object} Ending
 * @property {number} [closeCode]
 * @property {Pick<Refusal, "message"> & { code: string }} [refusal] Why we were not let in.
 */

export class Link {
  /** Whether the server has welcomed us. */
  ready = false;
  #socket;
  #onEnd;
  #timer = 0;
  #awaitsAnswer = false;

  /**
   * @param {string} url
   * @param {(message: ServerMessage) => void} onMessage
   * @param {(ending: Ending) => void} onEnd Called once, unless we `close` it ourselves.
   */
  constructor(url, onMessage, onEnd) {
    this.#onEnd = onEnd;
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => this.#write({ type: "hello", protocol: PROTOCOL });
    this.#socket.onclose = ({ code }) => this.#end({ closeCode: code });
    this.#socket.onmessage = ({ data }) => {
      /** @type {ServerMessage} */
      const message = JSON.parse(data);
      if (message.type === "welcome") this.ready = true;
      this.#awaitsAnswer = false;
      this.#wait(QUIET_MS, () => this.probe());
      if (this.ready) onMessage(message);
      else this.#end(message.type === "error" ? { refusal: message } : {});
    };
    this.#wait(OPENING_MS, () => this.#end());
  }

  /**
   * @param {ClientMessage} message
   * @returns Whether it went out.
   */
  send(message) {
    return this.ready && this.#write(message);
  }

  /** Ends the link unless the server shows a sign of life soon. */
  probe() {
    if (this.#awaitsAnswer || !this.send({ type: "ping" })) return;
    this.#awaitsAnswer = true;
    this.#wait(ANSWER_MS, () => this.#end());
  }

  close() {
    this.ready = false;
    clearTimeout(this.#timer);
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
  }

  /** @param {ClientMessage} message */
  #write(message) {
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  /**
   * @param {number} ms
   * @param {() => void} then
   */
  #wait(ms, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, ms);
  }

  /** @param {Ending} [ending] */
  #end(ending = {}) {
    this.close();
    this.#onEnd(ending);
  }
}
