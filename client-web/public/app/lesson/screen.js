// A lesson on the screen, step by step.

/** @import { Colour, Point, Position } from "wuzi-protocol" */
/** @import { Key } from "../i18n.js" */
/** @import { Prompt } from "../table/table.js" */
/** @import { Lesson } from "./lessons.js" */
import { COLOURS, colourOfPly, sceneOf } from "../board/scene.js";
import { t } from "../i18n.js";
import { request } from "../net/http.js";
import { fromQuery, navigate, setQuery } from "../router.js";
import { playSound } from "../sound.js";
import { onDevice } from "../storage.js";
import { describeMove } from "../table/moves.js";
import { pause } from "../table/pause.js";
import { Table } from "../table/table.js";
import { fill, h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { LESSONS, SIZE, setupOf } from "./lessons.js";

/** After so many wrong tries the right point is marked. */
const MISSES_BEFORE_HINT = 2;

/** @returns {string[]} Their names. */
export function finishedLessons() {
  return [onDevice.get("lessons") ?? []].flat();
}

export class LessonScreen {
  #lesson;
  #table;
  #signal;
  #index = 0;
  /** @type {Point[]} */
  #moves = [];
  /** @type {"asking" | "replying" | "done"} */
  #state = "asking";
  #misses = 0;
  #missedAt = "";
  #showsHint = false;
  /** What the server sees at the end of the step: a five, or forbidden points. @type {Position | null} */
  #ending = null;

  /**
   * @param {Lesson} lesson
   * @param {AbortSignal} signal
   */
  constructor(lesson, signal) {
    this.#lesson = lesson;
    this.#signal = signal;
    this.#table = new Table(signal);
    this.element = this.#table.element;
    this.element.classList.add("task", "lesson");
    fill(this.#table.heading, h("span", {}, this.#phrase("")));
    this.#begin(
      Number(
        fromQuery(
          "step",
          lesson.steps.map((_, index) => `${index + 1}`),
        ) ?? 1,
      ) - 1,
    );
  }

  get #step() {
    return this.#lesson.steps[this.#index];
  }

  /** The right lines that begin with the moves so far, less those moves. */
  get #sequels() {
    const { lines = [], forbidden } = this.#step;
    return (forbidden ? [forbidden] : lines)
      .map((line) => line.split(" "))
      .filter((line) => this.#moves.every((at, ply) => at === line[ply]))
      .map((line) => line.slice(this.#moves.length));
  }

  /** @param {string} suffix */
  #phrase(suffix) {
    return t(/** @type {Key} */ (`lesson.${this.#lesson.name}${suffix}`));
  }

  /** @param {number} index */
  #begin(index) {
    [this.#index, this.#moves, this.#state, this.#ending] = [index, [], "asking", null];
    [this.#misses, this.#showsHint] = [0, false];
    if (index > 0) setQuery("step", `${index + 1}`);
    this.#tell();
  }

  /** @param {Point} at */
  async #pick(at) {
    const { free, forbidden } = this.#step;
    const sequel = this.#sequels.find(([first]) => first === at);
    if (!free && !sequel) return this.#miss(at);
    [this.#misses, this.#showsHint] = [0, false];
    if (!forbidden) this.#place(at);
    const [, reply, next] = sequel ?? [];
    if (reply) {
      this.#state = "replying";
      this.#render();
      await pause();
      this.#place(reply);
      this.#state = "asking";
    }
    if (free ? this.#moves.length < free : next) this.#render();
    else this.#finishStep();
  }

  /** @param {Point} at */
  #place(at) {
    announce(describeMove(colourOfPly(this.#moves.length, setupOf(this.#step)), at));
    this.#moves.push(at);
    playSound("stone");
  }

  /** @param {string} [at] */
  #miss(at = "") {
    this.#missedAt = at;
    this.#showsHint ||= ++this.#misses >= MISSES_BEFORE_HINT;
    this.#tell();
  }

  #finishStep() {
    const { name, rule, steps } = this.#lesson;
    const [index, setup] = [this.#index, setupOf(this.#step)];
    this.#state = "done";
    if (index === steps.length - 1) {
      onDevice.set("lessons", [...new Set([...finishedLessons(), name])]);
      playSound("win");
    }
    this.#tell();
    // The lesson goes on without the marks if they do not come.
    request("POST", "/api/position", {
      settings: { rule, size: SIZE },
      setup,
      moves: this.#moves,
    }).then(
      (position) => {
        if (this.#index === index) this.#ending = position;
        this.#render();
      },
      () => {},
    );
  }

  #tell() {
    const { title, detail, notice } = this.#prompt();
    announce([notice, title, detail].filter(Boolean).join(" "));
    this.#render();
  }

  #render() {
    if (this.#signal.aborted) return;
    const [step, setup] = [this.#step, setupOf(this.#step)];
    const isAsking = this.#state === "asking" && !step.choose;
    const scene = {
      ...sceneOf(SIZE, this.#moves, setup, 0),
      line: this.#ending?.verdict?.line,
      fouls: this.#ending?.fouls,
      row: this.#misses > 0 && this.#missedAt ? [this.#missedAt] : undefined,
      hint: this.#showsHint ? this.#sequels[0]?.[0] : undefined,
    };
    const colour = step.forbidden ? undefined : colourOfPly(this.#moves.length, setup);
    const pick = (/** @type {Point} */ at) => this.#pick(at);
    this.#table.board.show(scene, isAsking ? { colour, pick, isRevocable: true } : null);
    const count = t("learn.step", { number: this.#index + 1, count: this.#lesson.steps.length });
    fill(this.#table.seats, h("div", { class: "seat" }, h("div", { class: "seat-who" }, count)));
    const showHint = () => {
      this.#showsHint = true;
      announce(`${t("tool.hint")} ${this.#sequels[0][0]}`);
      this.#render();
    };
    this.#table.show(this.#prompt(), [
      { label: t("learn.all"), icon: "rules", run: () => navigate("/learn") },
      { label: t("tool.hint"), icon: "hint", disabled: !isAsking || !!step.free, run: showHint },
    ]);
  }

  /** @returns {Prompt} */
  #prompt() {
    const [number, { choose }] = [this.#index + 1, this.#step];
    if (this.#state !== "done") {
      /** @type {(colour: Colour) => () => void} */
      const answer = (colour) => () => (colour === choose ? this.#finishStep() : this.#miss());
      return {
        title:
          this.#moves.length > 1 && !this.#step.free
            ? t("learn.onward")
            : this.#phrase(`.${number}`),
        notice:
          this.#misses > 0
            ? t(choose ? "learn.wrongColour" : "learn.wrong", { point: this.#missedAt })
            : "",
        tone: this.#state === "asking" ? "turn" : "plain",
        actions:
          choose &&
          COLOURS.map((colour) => ({ label: t(`choice.${colour}`), run: answer(colour) })),
      };
    }
    const detail = this.#phrase(`.${number}.done`);
    if (number < this.#lesson.steps.length) {
      const goOn = { label: t("learn.goOn"), style: "primary", run: () => this.#begin(number) };
      return { title: t("learn.right"), detail, tone: "result", actions: [goOn] };
    }
    const next = LESSONS[LESSONS.indexOf(this.#lesson) + 1];
    const run = () => navigate(next ? `/learn/${next.name}` : "/puzzles");
    const label = t(next ? "learn.next" : "learn.toPuzzles");
    return {
      title: t("learn.finished"),
      detail,
      tone: "victory",
      actions: [{ label, style: "primary", run }],
    };
  }
}
