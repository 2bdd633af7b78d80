// The list of moves, with the buttons and keys that step through it.

/** @import { Colour, Move } from "wuzi-protocol" */
/** @import { Action } from "../ui/buttons.js" */
/** @import { Child } from "../ui/dom.js" */
import { t } from "../i18n.js";
import { prefs, setPref } from "../prefs.js";
import { assign, h, iconButton, stoneIcon } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { moveName } from "../words.js";

/**
 * @typedef {object} Entry
 * @property {Move} [at] Absent where stones are set up.
 * @property {number} number
 * @property {Colour} colour
 * @property {string} style Class names.
 */

/**
 * @typedef {object} Steps
 * @property {Entry[]} entries
 * @property {number} ply How many of them are on the board.
 * @property {(ply: number) => void} go
 */

/** @type {Partial<Record<string, number>>} */
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -1,
  PageDown: 1,
  Home: -Infinity,
  End: Infinity,
};

export class MoveList {
  #replay;
  #list = h("ol", { class: "move-list", "data-empty": t("moves.none") });
  #numbers = iconButton("numbers", t("prefs.numbers"), () => setPref("numbers", !prefs.numbers));
  /** @type {{ key: string, button: HTMLElement }[]} */
  #entries = [];
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {Steps} replay
   * @param {AbortSignal} signal
   * @param {Child[]} extras More buttons for the bar.
   */
  constructor(replay, signal, ...extras) {
    this.#replay = replay;
    const bar = h(
      "div",
      { class: "panel-bar" },
      iconButton("first", t("moves.first"), () => this.#step(-Infinity)),
      iconButton("back", t("moves.back"), () => this.#step(-1)),
      iconButton("forward", t("moves.forward"), () => this.#step(1)),
      iconButton("last", t("moves.last"), () => this.#step(Infinity)),
      h("span", { class: "spacer" }),
      this.#numbers,
      extras,
    );
    this.element = h(
      "section",
      { class: "panel moves", "aria-label": t("panel.moves") },
      bar,
      this.#list,
    );
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    const resizes = new ResizeObserver(() => this.#reveal());
    resizes.observe(this.#list);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  /**
   * Back and forward, for the row of tools on a phone.
   * @returns {Action[]}
   */
  stepTools() {
    const { ply, entries } = this.#replay;
    return [
      {
        label: t("tool.back"),
        icon: "back",
        style: "compact-only",
        disabled: ply === 0,
        run: () => this.#step(-1),
      },
      {
        label: t("tool.forward"),
        icon: "forward",
        style: "compact-only",
        disabled: ply === entries.length,
        run: () => this.#step(1),
      },
    ];
  }

  render() {
    const { entries, ply } = this.#replay;
    const keys = entries.map((entry) => Object.values(entry).join());
    const firstChange = this.#entries.findIndex(({ key }, index) => key !== keys[index]);
    if (firstChange >= 0) {
      for (const { button } of this.#entries.splice(firstChange)) button.parentElement?.remove();
    }
    for (let index = this.#entries.length; index < entries.length; index++) {
      const { at, number, colour, style } = entries[index];
      const button = h(
        "button",
        {
          class: style,
          tabindex: -1,
          onclick: () => this.#replay.go(index + 1),
        },
        at ? [h("small", {}, number), stoneIcon(colour), ` ${moveName(at)}`] : t("moves.setUp"),
      );
      this.#entries.push({ key: keys[index], button });
      this.#list.append(h("li", {}, button));
    }
    this.#numbers.setAttribute("aria-pressed", `${prefs.numbers}`);
    // One entry takes Tab, so that the list is no obstacle to the keyboard.
    const current = this.#entries[Math.max(0, ply - 1)]?.button;
    if (this.#current && this.#current !== current)
      assign(this.#current, { "aria-current": null, tabindex: -1 });
    if (current) assign(current, { "aria-current": ply > 0 && "step", tabindex: 0 });
    if (current === this.#current) return;
    this.#current = current;
    this.#reveal();
  }

  #reveal() {
    const list = this.#list;
    const { offsetLeft = 0, offsetTop = 0 } = this.#current ?? {};
    list.scrollTo(offsetLeft - list.clientWidth / 2, offsetTop - list.clientHeight / 2);
  }

  /** @param {number} by */
  #step(by) {
    this.#replay.go(this.#replay.ply + by);
    const { ply, entries } = this.#replay;
    const { at, number, colour } = entries[ply - 1] ?? {};
    if (at) announce(`${number}. ${describeMove(colour, at)}`);
    else announce(t(ply > 0 ? "moves.setUp" : "moves.first"));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const by = KEY_STEPS[event.key];
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (!by || isTaken || isTyping(event)) return;
    event.preventDefault();
    this.#step(by);
  }
}

/**
 * Whether a key is meant for a field or a dialog.
 * @param {KeyboardEvent} event
 */
export function isTyping({ target }) {
  return target instanceof Element && !!target.closest("input, textarea, select, dialog");
}

/**
 * @param {Colour} colour
 * @param {Move} move
 */
export function describeMove(colour, move) {
  return `${t(`colour.${colour}`)} ${moveName(move)}`;
}
