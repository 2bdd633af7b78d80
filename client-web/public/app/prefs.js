// The visitor's choices, kept on this device.

/** @import { Seat, Settings } from "wuzi-protocol" */
import { Emitter } from "./emitter.js";

const defaults = {
  language: /** @type {string | null} */ (null),
  theme: /** @type {"auto" | "light" | "dark"} */ ("auto"),
  sound: true,
  confirmTouch: true,
  numbers: false,
  muteChat: false,
  /** @type {Settings} */
  settings: { rule: "freestyle", size: 15, opening: "none", clock: null, rated: false },
  seat: /** @type {Seat | null} */ (null),
  level: 2,
  standInLevel: /** @type {number | null} */ (null),
  bots: false,
  anyClock: true,
};

/** @typedef {typeof defaults} Prefs */

/** @type {Readonly<Prefs>} */
export const prefs = { ...defaults };

/** @type {Emitter<keyof Prefs>} */
export const prefChanged = new Emitter();

/**
 * @template {keyof Prefs} Name
 * @param {Name} name
 * @param {Prefs[Name]} value
 */
export function setPref(name, value) {
  Object.assign(prefs, { [name]: value });
  try {
    localStorage.setItem(`wuzi.${name}`, JSON.stringify(value));
  } catch {
    // Without storage, a choice lasts as long as the page.
  }
  prefChanged.emit(name);
}

for (const name of Object.keys(defaults)) {
  try {
    const stored = localStorage.getItem(`wuzi.${name}`);
    if (stored !== null) Object.assign(prefs, { [name]: JSON.parse(stored) });
  } catch {
    // What cannot be read keeps its default.
  }
}
