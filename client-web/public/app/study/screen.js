// A study on the screen: joins it to the board, the prompt, the tools and the panels.

/** @import { Colour, Move } from "wuzi-protocol" */
/** @import { PanelName, Prompt } from "../table/table.js" */
/** @import { Action } from "../ui/buttons.js" */
/** @import { Question } from "./analyst.js" */
/** @import { Command } from "./commands.js" */
/** @import { Sheet } from "./sheet.js" */
import { colourOfPly } from "../board/scene.js";
import { t } from "../i18n.js";
import { prefChanged } from "../prefs.js";
import { setTitle } from "../router.js";
import { playSound } from "../sound.js";
import { MoveList, describeMove } from "../table/moves.js";
import { openingName } from "../table/opening-name.js";
import { openPlayFrom } from "../table/play-from.js";
import { Review } from "../table/review.js";
import { Table } from "../table/table.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, setText, stoneIcon } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { AnalysisPanel } from "./analysis-panel.js";
import { Analyst } from "./analyst.js";
import { openBoardChange, openNewBoard } from "./board-dialog.js";
import { bindKeys, openKeys, openMenu } from "./commands.js";
import { EditPanel, PENS } from "./edit-panel.js";
import { Editor } from "./editor.js";
import { ExplorerPanel } from "./explorer-panel.js";
import { openImport } from "./import.js";
import { Judge } from "./judge.js";
import { Keeper } from "./keeper.js";
import { openLibrary, openSave } from "./library.js";
import { promptOf, sceneOfStudy } from "./prompt.js";
import { openShare } from "./share.js";
import { Study } from "./study.js";
import { Variations } from "./variations.js";

export class StudyScreen {
  #editor;
  #keeper;
  #judge;
  #analyst;
  #table;
  #moves;
  #variations;
  #review;
  #analysis;
  #explorer;
  #edit;
  #commands;
  #remarks;
  #reviewedGame = "";
  #rule = h("button", { class: "rule-button", title: t("study.rule") });
  #about = h("bdi");

  /**
   * @param {Sheet} sheet
   * @param {string[]} remarks What the reader of its file skipped or guessed.
   * @param {(sheet: Sheet) => void} keepInTab
   * @param {AbortSignal} signal
   */
  constructor(sheet, remarks, keepInTab, signal) {
    const study = (this.study = new Study(sheet));
    const editor = (this.#editor = new Editor(study));
    const table = (this.#table = new Table(signal));
    const play = (/** @type {Move[]} */ moves) => this.#play(moves);
    this.#remarks = remarks;
    this.#keeper = new Keeper(study, editor, keepInTab, signal);
    this.#judge = new Judge(study, signal);
    this.#analyst = new Analyst(study, signal);
    this.#moves = new MoveList(study, signal);
    this.#variations = new Variations(study);
    this.#review = new Review(table, reviewable(study, editor), () => study.game, signal);
    this.#analysis = new AnalysisPanel(this.#analyst, play);
    this.#explorer = new ExplorerPanel(study, play, signal);
    this.#edit = new EditPanel(study, editor);
    this.#commands = this.#listCommands();
    bindKeys(this.#commands, signal);

    this.element = table.element;
    this.element.classList.add("study");
    this.seats = table.seats;
    this.#rule.onclick = () => openBoardChange(study, editor);
    fill(table.heading, h("span", {}, this.#about), this.#rule);
    if (sheet.black?.trim() || sheet.white?.trim())
      fill(table.seats, seatCard("black", sheet.black), seatCard("white", sheet.white));
    this.#moves.element.append(this.#variations.element);
    const panels = [this.#analysis, this.#explorer, this.#edit, this.#review, this.#moves];
    fill(
      table.panels,
      panels.map(({ element }) => element),
    );

    table.panelChanged.on(() => this.#onPanel(), signal);
    const parts = [study, this.#keeper, this.#judge, this.#analyst, this.#explorer, this.#edit];
    for (const source of [
      ...parts.map(({ changed }) => changed),
      table.board.aimed,
      table.panelChanged,
      prefChanged,
    ])
      source.on(() => this.#render(), signal);
    this.#render();
  }

  /** @returns {Command[]} */
  #listCommands() {
    const { study } = this;
    const [editor, table, edit] = [this.#editor, this.#table, this.#edit];
    const toggle = (/** @type {PanelName} */ name) => () =>
      table.open(table.openPanel === name ? null : name);
    const ask = (/** @type {Question} */ question) => () => {
      table.open("analysis");
      this.#analyst.ask(question);
    };
    const take = (/** @type {EditPanel["pen"]} */ pen) => {
      table.open("edit");
      edit.take(pen);
    };
    const comment = () => {
      take("moves");
      edit.focusComment();
    };
    const canPass = () => !!this.#judge.position?.can_pass;
    const playBest = () => this.#play(this.#analyst.answer?.lines[0]?.moves.slice(0, 1) ?? []);
    return [
      { name: "study.import", keys: "I", icon: "upload", run: openImport },
      {
        name: "study.new",
        keys: "N",
        icon: "again",
        run: () => openNewBoard(study.about.settings),
      },
      {
        name: "study.save",
        keys: "Ctrl+S",
        icon: "flag",
        run: () => openSave(study, this.#keeper),
      },
      { name: "study.library", keys: "O", icon: "list", run: openLibrary },
      { name: "share.title", keys: "L", icon: "link", run: () => openShare(study) },
      { name: "playFrom.title", keys: "G", icon: "play", run: () => this.#playFromHere() },
      { name: "panel.review", keys: "V", icon: "chart", run: () => this.#reviewTool().run() },
      {
        name: "tool.pass",
        keys: "K",
        icon: "pass",
        applies: canPass,
        run: () => this.#play(["pass"]),
      },
      { name: "study.previousVariation", keys: "↑", run: () => study.switchVariation(-1) },
      { name: "study.nextVariation", keys: "↓", run: () => study.switchVariation(1) },
      { name: "panel.analysis", keys: "A", run: toggle("analysis") },
      { name: "analysis.playBest", keys: "B", run: playBest },
      { name: "analysis.win", keys: "W", run: ask("win") },
      { name: "analysis.defences", keys: "D", run: ask("defences") },
      { name: "analysis.fifths", keys: "F", run: ask("fifths") },
      { name: "panel.explorer", keys: "X", run: toggle("explorer") },
      { name: "panel.edit", keys: "E", run: toggle("edit") },
      ...PENS.map((pen, index) => ({
        name: /** @type {const} */ (`edit.pen.${pen}`),
        keys: `${index + 1}`,
        run: () => take(pen),
      })),
      { name: "edit.side", keys: "S", run: () => editor.switchSide() },
      { name: "edit.comment", keys: "C", run: comment },
      { name: "edit.promote", keys: "P", run: () => editor.promote() },
      { name: "edit.remove", keys: "Delete Backspace", run: () => edit.remove() },
      { name: "edit.undo", keys: "Ctrl+Z", run: () => editor.undo() },
      { name: "edit.redo", keys: "Ctrl+Y Ctrl+Shift+Z", run: () => editor.redo() },
      { name: "edit.turn", keys: "R", run: () => editor.turn() },
      { name: "edit.mirror", keys: "M", run: () => editor.mirror() },
      { name: "study.keys", keys: "?", icon: "hint", run: () => openKeys(this.#commands) },
    ];
  }

  /** The AI thinks, and a pen is held, only while its panel is open. */
  #onPanel() {
    const { openPanel } = this.#table;
    if (openPanel !== "edit") this.#edit.pen = "moves";
    if ((openPanel === "analysis") !== !!this.#analyst.question)
      this.#analyst.ask(openPanel === "analysis" ? "best" : null);
  }

  /** @param {Move[]} moves */
  #play(moves) {
    if (moves.length === 0) return;
    this.#editor.play(moves);
    const { moves: played, setup } = this.study.line;
    playSound("stone");
    announce(describeMove(colourOfPly(played.length - 1, setup), played[played.length - 1]));
    void this.#judge.ask();
  }

  async #playFromHere() {
    await this.#judge.ask();
    const { position, problem } = this.#judge;
    if (position && !position.verdict) openPlayFrom(this.study.line);
    else toast(problem || t("study.over"));
  }

  /** @returns {Action} */
  #reviewTool() {
    const { game, result } = this.study;
    const tool = this.#review.tool({ game, winner: result?.winner ?? undefined });
    return game.moves.length > 0 ? tool : { ...tool, run: () => toast(t("moves.none")) };
  }

  #render() {
    const { study } = this;
    const table = this.#table;
    const { settings, title, date, version, isEdited } = study.about;
    const heading = title && version && isEdited ? t("study.unsaved", { title }) : title;
    setText(
      this.#about,
      [heading, openingName(study.line), date].filter(Boolean).join(" · ") || t("nav.study"),
    );
    setText(this.#rule, `${t(`rule.${settings.rule}`)} ${settings.size}×${settings.size}`);
    setTitle(heading ?? t("nav.study"));

    const game = JSON.stringify(study.game);
    if (game !== this.#reviewedGame) {
      this.#reviewedGame = game;
      this.#review.clear();
    }
    if (table.openPanel === "explorer") this.#explorer.follow();
    this.element.classList.toggle("commented", !!study.node.comment);
    this.#renderBoard();
    for (const part of [this.#moves, this.#variations, this.#analysis, this.#edit]) part.render();

    const panel = (/** @type {PanelName} */ name) => ({ ...table.panelTool(name), style: "" });
    table.show(table.aimPrompt() ?? this.#prompt(), [
      ...this.#moves.stepTools(),
      table.panelTool("moves"),
      panel("analysis"),
      panel("explorer"),
      panel("edit"),
      { ...this.#reviewTool(), style: "wide-only" },
      { label: t("study.import"), icon: "upload", style: "wide-only", run: openImport },
      { label: t("study.more"), icon: "more", run: () => openMenu(this.#commands) },
    ]);
  }

  #renderBoard() {
    const { position } = this.#judge;
    const { moves, setup } = this.study.line;
    const { board, openPanel } = this.#table;
    const { notes } = (openPanel === "explorer" ? this.#explorer : this.#analysis).marks;
    const scene = sceneOfStudy(this.study, position, notes);
    const pen = this.#edit.picking;
    if (pen) return board.show({ ...scene, fouls: undefined }, pen);
    const pick = (/** @type {Move} */ at) => this.#play([at]);
    board.show(
      scene,
      position?.verdict ? null : { colour: colourOfPly(moves.length, setup), pick },
    );
  }

  /** @returns {Prompt} */
  #prompt() {
    const prompt = promptOf(this.study, this.#judge);
    const { warning } = this.#keeper;
    if (warning) return { ...prompt, notice: warning, isCalm: false };
    const remarks = this.#remarks;
    if (remarks.length === 0) return prompt;
    const read = () => {
      openDialog(
        t("study.remarks"),
        remarks.map((remark) => h("p", {}, remark)),
      );
      this.#remarks = [];
      this.#render();
    };
    const label = t("study.remarkCount", { count: remarks.length });
    return {
      ...prompt,
      notice: remarks[0],
      isCalm: false,
      actions: [...(prompt.actions ?? []), { label, run: read }],
    };
  }
}

/**
 * A line that a review plays out becomes a variation.
 * @param {Study} study
 * @param {Editor} editor
 * @returns {import("../table/review.js").Reviewable}
 */
function reviewable(study, editor) {
  return {
    changed: study.changed,
    get ply() {
      return study.ply;
    },
    get gamePly() {
      return study.gamePly;
    },
    go: (ply) => study.go(ply),
    goInGame: (ply, marks) => study.goInGame(ply, marks),
    explore(from, moves) {
      study.goInGame(from);
      const start = study.node;
      editor.play(moves);
      study.show(start);
    },
  };
}

/**
 * @param {Colour} colour
 * @param {string | null | undefined} name
 */
function seatCard(colour, name) {
  const player = h("span", { class: "player" }, h("bdi", {}, name ?? t(`colour.${colour}`)));
  return h("div", { class: "seat" }, h("div", { class: "seat-who" }, stoneIcon(colour), player));
}
