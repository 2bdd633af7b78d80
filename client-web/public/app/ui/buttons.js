// A row of buttons that is updated in place, so that neither focus nor a click is lost.

import { assign, h, icon } from "./dom.js";
// Buttons that come and go must not catch the second half of a double tap.
import "./taps.js";

/**
 * @typedef {object} Action
 * @property {string} label Also tells the button from its neighbours.
 * @property {() => unknown} run
 * @property {string} [icon]
 * @property {string} [style] Class names.
 * @property {boolean} [disabled]
 * @property {boolean} [pressed] For a button that stays down.
 * @property {boolean} [expanded] For a button that opens a panel.
 */

export class Buttons {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #buttonClass;

  /**
   * @param {string} rowClass
   * @param {string} buttonClass
   */
  constructor(rowClass, buttonClass) {
    this.element = h("div", { class: rowClass });
    this.#buttonClass = buttonClass;
  }

  /** @param {(Action | false | null | undefined)[]} wanted */
  show(wanted) {
    const actions = wanted.filter((action) => !!action);
    for (const [label, button] of this.#buttons) {
      if (actions.some((action) => action.label === label)) continue;
      button.remove();
      this.#buttons.delete(label);
    }
    actions.forEach((action, index) => {
      const button = this.#buttons.get(action.label) ?? this.#create(action);
      button.onclick = action.run;
      assign(button, {
        class: `${this.#buttonClass} ${action.style ?? ""}`,
        disabled: action.disabled,
        "aria-pressed": action.pressed?.toString(),
        "aria-expanded": action.expanded?.toString(),
      });
      const occupant = this.element.children[index] ?? null;
      if (occupant !== button) this.element.insertBefore(button, occupant);
    });
  }

  /** @param {Action} action */
  #create(action) {
    const button = h(
      "button",
      { type: "button" },
      action.icon && icon(action.icon),
      h("span", {}, action.label),
    );
    this.#buttons.set(action.label, button);
    return button;
  }
}
