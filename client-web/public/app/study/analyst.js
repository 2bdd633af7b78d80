// Has the AI think about the position on show, for as long as it is switched on.

/** @import { Analysis, AnalysisTask, Colour, ServerMessage } from "wuzi-protocol" */
/** @import { Study } from "./study.js" */
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { messages, send } from "../net/server.js";
import { diagramAfter } from "../table/diagram.js";
import { SETTLE_MS, whyRefused } from "./judge.js";

/** @typedef {AnalysisTask | "best"} Question */

const LINES = 4;
const USUAL_SECONDS = 8;
const LONG_SECONDS = 60;

let requests = 0;

export class Analyst {
  changed = new Emitter();
  /** @type {Question | null} */
  question = null;
  /**
   * Only ever of the position on show.
   * @type {Analysis | null}
   */
  answer = null;
  problem = "";
  isLong = false;
  #study;
  /** @type {Colour} */
  #attacker = "black";
  #position = "";
  #ref = "";
  #timer = 0;

  /**
   * @param {Study} study
   * @param {AbortSignal} signal
   */
  constructor(study, signal) {
    this.#study = study;
    study.changed.on(() => {
      if (this.question && this.#position !== JSON.stringify(this.diagram)) this.#restart();
    }, signal);
    messages.on((message) => this.#receive(message), signal);
    signal.addEventListener("abort", () => this.ask(null));
  }

  get diagram() {
    return diagramAfter(this.#study.line);
  }

  /** A forced win is being tried out, and it is the defender's turn. */
  get isDefending() {
    return this.question === "win" && this.diagram.to_move !== this.#attacker;
  }

  /** @param {Question | null} question Null switches it off. */
  ask(question) {
    if (this.question && !question) send({ type: "stop_analysis" });
    this.question = question;
    this.#attacker = this.diagram.to_move;
    this.#restart();
    this.changed.emit();
  }

  thinkLonger() {
    this.isLong = true;
    this.#send();
    this.changed.emit();
  }

  #restart() {
    clearTimeout(this.#timer);
    [this.answer, this.problem, this.#ref, this.isLong] = [null, "", "", false];
    this.#position = JSON.stringify(this.diagram);
    if (this.question) this.#timer = setTimeout(() => this.#send(), SETTLE_MS);
  }

  #send() {
    const { question } = this;
    if (!question) return;
    this.#ref = `analysis ${++requests}`;
    const isSent = send({
      type: "analyse",
      position: this.diagram,
      lines: LINES,
      task: question === "best" || this.isDefending ? undefined : question,
      seconds: this.isLong ? LONG_SECONDS : USUAL_SECONDS,
      ref: this.#ref,
    });
    this.problem = isSent ? "" : t("error.offline");
    this.answer &&= { ...this.answer, done: false };
    this.changed.emit();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "welcome" && !this.answer?.done) return this.#send();
    if (!("ref" in message) || message.ref !== this.#ref) return;
    if (message.type === "error") {
      this.problem = whyRefused(message);
    } else if (message.type === "analysis") {
      // A longer search starts over, and has nothing to add until it is as deep.
      if (!message.done && message.depth < (this.answer?.depth ?? 0)) return;
      this.answer = message;
    }
    this.changed.emit();
  }
}
