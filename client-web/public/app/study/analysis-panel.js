// What the AI thinks of the position on show: its lines in a panel, and its moves on the board.

/** @import { AnalysedLine, Move } from "wuzi-protocol" */
/** @import { Scene } from "../board/scene.js" */
/** @import { Analyst, Question } from "./analyst.js" */
import { t } from "../i18n.js";
import { Buttons } from "../ui/buttons.js";
import { assign, fill, h, setText, stoneIcon } from "../ui/dom.js";

/** @type {Question[]} */
const QUESTIONS = ["best", "win", "defences", "fifths"];

export class AnalysisPanel {
  #analyst;
  #play;
  #questions = new Buttons("tabs", "tab");
  #status = h("p", { class: "note" });
  #longer = h(
    "button",
    { class: "link", onclick: () => this.#analyst.thinkLonger() },
    t("analysis.longer"),
  );
  #lines = h("ol", { class: "lines" });
  /** @type {LineRow[]} */
  #rows = [];

  /**
   * @param {Analyst} analyst
   * @param {(moves: Move[]) => void} play
   */
  constructor(analyst, play) {
    this.#analyst = analyst;
    this.#play = play;
    this.element = h(
      "section",
      { class: "panel analysis", "aria-label": t("panel.analysis") },
      this.#questions.element,
      h(
        "div",
        { class: "panel-body" },
        h("div", { class: "status" }, this.#status, this.#longer),
        this.#lines,
      ),
    );
  }

  /** @returns {Pick<Scene, "notes">} */
  get marks() {
    const { answer, question, isDefending } = this.#analyst;
    const { lines = [] } = answer ?? {};
    const notes = lines.map(({ moves: [at], ...line }, rank) => {
      const kind = rank === 0 ? "best" : "good";
      const text = line.win_in ? "✓" : line.loss_in ? "✕" : `${Math.round(100 * line.chance)}`;
      return [at, { kind, text, spoken: t(`analysis.${kind}Move`, { score: scoreOf(line) }) }];
    });
    const isProof = question === "win" && !isDefending;
    const sequel = (isProof ? lines[0]?.moves.slice(1) : []) ?? [];
    const { to_move: attacker } = this.#analyst.diagram;
    const defender = attacker === "black" ? "white" : "black";
    const steps = sequel.map((at, ply) => [
      at,
      { kind: ply % 2 ? attacker : defender, text: `${ply + 2}` },
    ]);
    return { notes: Object.fromEntries([...steps, ...notes]) };
  }

  render() {
    const analyst = this.#analyst;
    const { answer, diagram } = analyst;
    const hasFifths =
      diagram.black.length + diagram.white.length === 4 || analyst.question === "fifths";
    this.#questions.show(
      QUESTIONS.filter((question) => question !== "fifths" || hasFifths).map((question) => ({
        label: t(`analysis.${question}`),
        pressed: question === analyst.question,
        run: () => analyst.ask(question),
      })),
    );
    setText(this.#status, analyst.problem || this.#summary());
    this.#status.classList.toggle("thinking", !analyst.problem && !answer?.done);
    const isSettled =
      answer?.win === "none" || answer?.lines.every((line) => line.win_in || line.loss_in);
    this.#longer.hidden =
      !answer?.done || analyst.isLong || (answer.win !== "unknown" && !!isSettled);

    const lines = answer?.lines ?? [];
    for (const row of this.#rows.splice(lines.length)) row.element.remove();
    lines.forEach((line, rank) => {
      this.#rows[rank] ??= new LineRow(this.#lines, this.#play);
      this.#rows[rank].show(line, diagram.to_move);
    });
  }

  #summary() {
    const { answer, question, isDefending, diagram } = this.#analyst;
    const name = t(`colour.${diagram.to_move}`);
    if (isDefending) return t("analysis.tryDefence");
    if (!answer || (question === "win" && !answer.done)) return t("analysis.thinking");
    if (question === "win") return t(`analysis.win.${answer.win ?? "unknown"}`, { name });
    if (question === "defences" && !answer.threat) return t("analysis.noThreat");
    if (question === "defences" && answer.threat) {
      const line = answer.threat.join(" ");
      return t(answer.lines.length > 0 ? "analysis.threat" : "analysis.noDefence", { line });
    }
    return t("analysis.depth", { name, depth: answer.depth });
  }
}

/** One line, updated in place, so that a new answer takes away neither a click nor the focus. */
class LineRow {
  #score = h("strong", { class: "score" });
  #moves = h("div", { class: "line-moves" });
  element = h("li", {}, this.#score, this.#moves);
  /** @type {Move[]} */
  #shown = [];
  #play;

  /**
   * @param {HTMLElement} list
   * @param {(moves: Move[]) => void} play
   */
  constructor(list, play) {
    this.#play = play;
    list.append(this.element);
  }

  /**
   * @param {AnalysedLine} line
   * @param {string} mover
   */
  show({ moves, ...line }, mover) {
    this.#shown = moves;
    fill(this.#score, stoneIcon(mover), scoreOf(line));
    const buttons = this.#moves.children;
    while (buttons.length > moves.length) buttons[moves.length].remove();
    moves.forEach((at, ply) => {
      const onclick = () => this.#play(this.#shown.slice(0, ply + 1));
      const button = buttons[ply] ?? this.#moves.appendChild(h("button", { onclick }));
      setText(assign(button, { tabindex: ply > 0 && -1 }), at);
    });
  }
}

/** @param {Omit<AnalysedLine, "moves">} line */
function scoreOf({ chance, win_in, loss_in }) {
  if (win_in) return t("analysis.winsIn", { count: Math.ceil(win_in / 2) });
  if (loss_in) return t("analysis.losesIn", { count: Math.ceil(loss_in / 2) });
  return `${Math.round(100 * chance)}%`;
}
