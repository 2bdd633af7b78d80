// A board on which to step through a game and try other moves.

/** @import { Colour, ImportedGame, Move, Verdict } from "wuzi-protocol" */
/** @import { Prompt } from "../table/table.js" */
import { colourOfPly } from "../board/scene.js";
import { t } from "../i18n.js";
import { causeOf } from "../net/http.js";
import { prefChanged, prefs } from "../prefs.js";
import { playSound } from "../sound.js";
import { MoveList, describeMove } from "../table/moves.js";
import { Replay } from "../table/replay.js";
import { Review } from "../table/review.js";
import { Table } from "../table/table.js";
import { fill, h, stoneIcon } from "../ui/dom.js";
import { announce, toast } from "../ui/notices.js";
import { reasonName, whyNoWin } from "../words.js";
import { keep, openImport, shelf } from "./import.js";
import { Judge } from "./judge.js";

/** Positions that a held key rushes past are not asked about. */
const SETTLE_MS = 120;

export class StudyScreen {
  replay = new Replay();
  #game;
  #judge;
  #table;
  #moves;
  #review;
  #onNewBoard;
  #isPlaying = false;
  #askTimer = 0;

  /**
   * @param {ImportedGame} game Without moves, a free board: what is played on it is the game.
   * @param {{ onNewBoard: () => void, onRule: () => void }} actions
   * @param {AbortSignal} signal
   */
  constructor(game, { onNewBoard, onRule }, signal) {
    const table = new Table(signal);
    this.#game = game;
    this.#judge = new Judge(game.settings);
    this.#table = table;
    this.#onNewBoard = onNewBoard;
    this.replay.game = game.moves.length > 0 || game.verdict ? game.moves : shelf.sketch;
    this.#moves = new MoveList(this.replay, signal);
    this.#review = new Review(table, this.replay, signal);
    this.element = table.element;
    this.seats = table.seats;
    const { rule, size } = game.settings;
    this.ruleButton = h(
      "button",
      { class: "rule-button", title: t("study.rule"), onclick: onRule },
      t(`rule.${rule}`),
    );
    const rest = [`${size}×${size}`, game.date].filter(Boolean).join(" · ");
    fill(table.heading, h("span", {}, `${t("nav.study")} · `, this.ruleButton, ` · ${rest}`));
    if (game.moves.length > 0)
      fill(table.seats, seatCard("black", game.black), seatCard("white", game.white));
    fill(table.panels, this.#review.element, this.#moves.element);

    for (const source of [
      this.replay.changed,
      table.board.aimed,
      table.panelChanged,
      prefChanged,
    ]) {
      source.on(() => this.#render(), signal);
    }
    this.replay.changed.on(() => this.#askSoon(), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#askTimer));
    this.replay.go(Infinity);
  }

  /** The record's own verdict comes first, since only it knows of a resignation or a timeout. */
  get #verdict() {
    return (
      (this.replay.isLatest && this.#game.verdict) || this.#judge.known(this.replay.shown)?.verdict
    );
  }

  #askSoon() {
    clearTimeout(this.#askTimer);

    // Without an answer the marks are missing, and the next move that is tried tells why.
    const ask = () =>
      this.#judge.ask(this.replay.shown).then(
        () => this.#render(),
        () => {},
      );
    this.#askTimer = setTimeout(ask, SETTLE_MS);
  }

  /** @param {Move} move */
  async #play(move) {
    const { replay } = this;
    const before = replay.shown;
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    try {
      await this.#judge.ask([...before, move]);
    } catch (error) {
      return toast(causeOf(error));
    } finally {
      this.#isPlaying = false;
    }
    if (replay.shown.join() !== before.join()) return;
    playSound("stone");
    announce(describeMove(before.length, move));
    if (this.#game.moves.length > 0 || replay.line[replay.ply] === move) return replay.play(move);
    this.#review.clear();
    replay.game = [...before, move];
    keep({ file: shelf.file ?? { games: [this.#game], total: 1 }, sketch: replay.game });
    replay.goInGame(Infinity);
  }

  #render() {
    const { replay } = this;
    const table = this.#table;
    const { settings } = this.#game;
    const position = this.#judge.known(replay.shown);
    const verdict = this.#verdict;

    const scene = {
      ...replay.scene(settings.size, prefs.numbers || !!verdict),
      fouls: position?.fouls,
      line: verdict?.line,
      noWin: position?.no_win?.line,
    };
    table.board.show(
      scene,
      position?.verdict ? null : { colour: colourOfPly(replay.ply), pick: (at) => this.#play(at) },
    );
    this.#moves.render();
    table.show(table.aimPrompt() ?? this.#prompt(verdict), [
      { label: t("study.import"), icon: "upload", run: openImport },
      { label: t("study.new"), icon: "again", run: this.#onNewBoard },
      ...this.#moves.stepTools(),
      this.#review.tool({ game: { settings, moves: replay.game } }, replay.game.length === 0),
      table.panelTool("moves"),
    ]);
  }

  /**
   * @param {Verdict | null | undefined} verdict
   * @returns {Prompt}
   */
  #prompt(verdict) {
    const { replay } = this;
    const { variation } = replay;
    const back = variation && {
      label: t("replay.back"),
      run: () => replay.goInGame(variation.from),
    };
    if (verdict) {
      const title = verdict.winner
        ? t("result.wins", { name: t(`colour.${verdict.winner}`) })
        : t(verdict.reason === "aborted" ? "result.aborted" : "result.draw");
      return {
        title,
        detail: reasonName(verdict.reason),
        tone: verdict.winner ? "victory" : "result",
        actions: [back],
      };
    }
    const position = this.#judge.known(replay.shown);
    const pass = position?.can_pass && {
      label: t("tool.pass"),
      style: "quiet",
      run: () => this.#play("pass"),
    };
    const detail = t(
      variation ? "replay.variation" : replay.game.length > 0 ? "study.try" : "study.start",
    );
    return {
      title: t("turn.of", { name: t(`colour.${colourOfPly(replay.ply)}`) }),
      detail: position?.no_win ? whyNoWin(position.no_win) : detail,
      actions: [back, pass],
    };
  }
}

/**
 * @param {Colour} colour
 * @param {string | null} name
 */
function seatCard(colour, name) {
  const player = h("span", { class: "player" }, h("bdi", {}, name ?? t(`colour.${colour}`)));
  return h("div", { class: "seat" }, h("div", { class: "seat-who" }, stoneIcon(colour), player));
}
