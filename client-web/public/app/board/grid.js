// The board's input: an unseen grid over the canvas, for pointers, keys and screen readers alike.

/** @import { Point } from "wuzi-protocol" */
/** @import { Scene } from "./scene.js" */
import { t } from "../i18n.js";
import { assign, fill, h } from "../ui/dom.js";
import { GUTTER, coordinatesOf, pointAt } from "./scene.js";

/** @type {Partial<Record<string, [number, number]>>} */
const KEY_STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** A finger that travels further than this, in pixels, drags and does not tap. */
const TAP_SLOP = 12;

export class Grid {
  element = h("div", { class: "points", role: "grid", "aria-label": t("board.label") });
  /** @type {Map<Point, HTMLElement>} */
  #cells = new Map();
  #size = 0;
  /** The one point that Tab reaches. */
  #cursor = "";

  /**
   * @param {(point: Point, byTouch: boolean) => void} onPress
   * @param {(point: Point | null) => void} onHover
   */
  constructor(onPress, onHover) {
    /** @type {PointerEvent | null} */
    let down = null;
    assign(this.element, {
      onpointerdown: (event) => (down = event),
      onpointermove: (event) => event.pointerType !== "touch" && onHover(pointOf(event)),
      onpointerleave: () => onHover(null),
      // Without the focus on the board, the arrow keys go on stepping through the game.
      onmousedown: (event) => event.preventDefault(),
      // A browser drops the click of a tap that follows a swipe, so taps are told by the finger.
      onpointerup: (event) => {
        const point = pointOf(event);
        if (event.pointerType !== "touch" || !down) return;
        const isTap =
          down.pointerId === event.pointerId &&
          event.isPrimary &&
          Math.hypot(event.x - down.x, event.y - down.y) <= TAP_SLOP;
        if (point && isTap) onPress(point, true);
      },
      onclick: (event) => {
        const point = pointOf(event);
        const wasTouch = down?.pointerType === "touch";
        down = null;
        if (point && !wasTouch) onPress(point, false);
      },
      onfocusin: (event) => {
        this.#setCursor(pointOf(event) ?? this.#cursor);
        onHover(this.#cursor);
      },
      onfocusout: () => onHover(null),
      onkeydown: (event) => {
        const step = KEY_STEPS[event.key];
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        if (step) this.#moveCursor(...step);
        else if (event.key !== "Enter" && event.key !== " ") return;
        else if (!event.repeat) onPress(this.#cursor, false);
        event.preventDefault();
      },
    });
  }

  /**
   * Names each point by what the scene shows there.
   * @param {Scene} scene
   */
  describe(scene) {
    if (scene.size !== this.#size) this.#build(scene.size);
    const stones = new Map(scene.stones.map((stone) => [stone.at, stone]));
    for (const [point, cell] of this.#cells) {
      const stone = stones.get(point);
      const foul = scene.fouls?.[point];
      const facts = [
        point,
        stone && t(stone.faint ? "board.proposed" : `colour.${stone.colour}`),
        point === scene.last && t("board.last"),
        scene.line?.includes(point) && t("board.winning"),
        scene.allowed?.includes(point) && t("board.allowed"),
        scene.twins?.[point] && t("board.twin", { letter: scene.twins[point] }),
        scene.row?.includes(point) && t("board.marked"),
        scene.notes?.[point]?.spoken ?? scene.notes?.[point]?.text,
        point === scene.hint && t("tool.hint"),
        foul && t(`foul.${foul}`),
      ];
      const label = facts.filter(Boolean).join(", ");
      if (cell.getAttribute("aria-label") === label) continue;
      assign(cell, { "aria-label": label, title: foul && t(`foul.${foul}.why`) });
    }
  }

  focus() {
    this.#cells.get(this.#cursor)?.focus({ preventScroll: true });
  }

  /** @param {number} size */
  #build(size) {
    this.#size = size;
    this.#cells.clear();
    const indices = [...Array(size).keys()];
    const rows = indices.map((fromTop) => {
      const cells = indices.map((column) => {
        const point = pointAt(column, size - 1 - fromTop);
        const cell = h("div", { role: "gridcell", tabindex: -1, "data-point": point });
        this.#cells.set(point, cell);
        return cell;
      });
      return h("div", { role: "row" }, cells);
    });
    fill(this.element, rows);
    this.element.style.inset = `${(100 * GUTTER) / (size + 2 * GUTTER)}%`;
    this.#setCursor(pointAt(Math.floor(size / 2), Math.floor(size / 2)));
  }

  /** @param {Point} point */
  #setCursor(point) {
    this.#cells.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cells.get(point)?.setAttribute("tabindex", "0");
    this.#cursor = point;
  }

  /**
   * @param {number} right
   * @param {number} up
   */
  #moveCursor(right, up) {
    const { column, row } = coordinatesOf(this.#cursor);
    const clamp = (/** @type {number} */ index) => Math.max(0, Math.min(this.#size - 1, index));
    this.#setCursor(pointAt(clamp(column + right), clamp(row + up)));
    this.focus();
  }
}

/** @param {Event} event */
function pointOf({ target }) {
  return (target instanceof HTMLElement && target.dataset.point) || null;
}
