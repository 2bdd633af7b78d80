// A board to play on. It is told which points may be picked, and reports the one that is.

/** @import { Colour, Point } from "wuzi-protocol" */
/** @import { Scene } from "./scene.js" */
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { prefs } from "../prefs.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { BoardCanvas } from "./canvas.js";
import { Grid } from "./grid.js";
import { zoomTo } from "./zoom.js";

/**
 * @typedef {object} Picking
 * @property {Colour} [colour] Of the ghost stone, if there is to be one.
 * @property {(point: Point) => void} pick
 * @property {Point[]} [only] By default, every point with no stone and no foul.
 * @property {boolean} [isRevocable] A slip is easily undone, so a tap needs no second.
 */

export class Board {
  /** The point that a first tap has chosen. */
  aim = /** @type {Point | null} */ (null);
  aimed = new Emitter();
  #canvas;
  #grid;
  /** @type {Scene} */
  #scene = { size: 0, stones: [] };
  /** @type {Picking | null} */
  #picking = null;
  /** @type {Point | null} */
  #hover = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#canvas = new BoardCanvas(signal, { hasCoordinates: true });
    this.#grid = new Grid(
      (point, byTouch) => this.#press(point, byTouch),
      (point) => {
        if (point === this.#hover) return;
        this.#hover = point;
        this.#paint();
      },
    );
    const face = h("div", { class: "board-face" }, this.#canvas.element, this.#grid.element);
    this.element = h("div", { class: "board" }, face);
  }

  get isZoomed() {
    return this.element.matches(".zoomed");
  }

  /**
   * @param {Scene} scene
   * @param {Picking | null} picking Null while the board is only to be looked at.
   */
  show(scene, picking) {
    const isSamePosition = scene.last === this.#scene.last;
    this.#scene = scene;
    this.#picking = picking;
    if (this.aim && !(isSamePosition && this.#accepts(this.aim))) this.aim = null;
    this.#grid.describe(scene);
    this.#paint();
  }

  /** Picks the aimed point, as a second tap does. */
  confirm() {
    if (this.aim) this.#press(this.aim, false);
  }

  dropAim() {
    this.aim = null;
    this.#paint();
    this.aimed.emit();
  }

  focus() {
    this.#grid.focus();
  }

  /** @param {Point} point */
  #accepts(point) {
    const { stones, fouls } = this.#scene;
    if (!this.#picking || fouls?.[point]) return false;
    return (
      this.#picking.only?.includes(point) ?? !stones.some(({ at, faint }) => at === point && !faint)
    );
  }

  /**
   * @param {Point} point
   * @param {boolean} byTouch
   */
  #press(point, byTouch) {
    const picking = this.#picking;
    if (!picking) return;
    const foul = this.#scene.fouls?.[point];
    const isAccepted = this.#accepts(point);
    const onlyAims = byTouch && prefs.confirmTouch && !picking.isRevocable && point !== this.aim;
    this.aim = isAccepted && onlyAims ? point : null;
    if (foul) toast(t(`foul.${foul}.why`));
    else if (!isAccepted && picking.only) toast(t("board.onlyMarked"));
    else if (isAccepted && !onlyAims) picking.pick(point);
    this.#paint();
    this.aimed.emit();
  }

  #paint() {
    const at = this.aim ?? this.#hover;
    const colour = this.#picking?.colour;
    const ghost = at && colour && this.#accepts(at) ? { at, colour, faint: true } : undefined;
    this.element.classList.toggle("can-pick", !!ghost);
    zoomTo(this.element, this.#scene.size, this.aim);
    this.#canvas.show({ ...this.#scene, ghost, aim: this.aim ?? undefined });
  }
}
