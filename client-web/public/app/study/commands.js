// Everything that the study does at a key or from its menu.

/** @import { Key } from "../i18n.js" */
import { t } from "../i18n.js";
import { isTyping } from "../table/moves.js";
import { openDialog } from "../ui/dialog.js";
import { h, icon } from "../ui/dom.js";

/**
 * @typedef {object} Command
 * @property {Key} name
 * @property {string} keys As the list of keys shows them; alternatives are parted by spaces.
 * @property {() => unknown} run
 * @property {() => boolean} [applies]
 * @property {string} [icon] Those that have one are in the menu.
 */

/** @type {Partial<Record<string, string>>} */
const KEY_NAMES = { ArrowUp: "↑", ArrowDown: "↓" };

/**
 * @param {Command[]} commands
 * @param {AbortSignal} signal
 */
export function bindKeys(commands, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.defaultPrevented || event.altKey || !event.key) return;
    // A layout without Latin letters has them where an English one does.
    const typed = /^[^\p{Script=Latin}\P{Letter}]$/u.test(event.key)
      ? event.code.replace("Key", "")
      : event.key;
    const key = KEY_NAMES[typed] ?? (typed.length === 1 ? typed.toUpperCase() : typed);
    const chord =
      event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key}` : key;
    const command = commands.find(({ keys }) => keys.split(" ").includes(chord));
    // Saving is the one key that also works in the middle of a comment.
    const isFree = chord === "Ctrl+S" ? !document.querySelector("dialog") : !isTyping(event);
    if (!command || !isFree || command.applies?.() === false) return;
    event.preventDefault();
    command.run();
  };
  addEventListener("keydown", onKey, { signal });
}

/** @param {Command[]} commands */
export function openMenu(commands) {
  const buttons = commands.map(({ name, icon: picture, applies, run }) => {
    const onclick = () => {
      dialog.close();
      run();
    };
    const style = name === "study.keys" ? "button keyboard-only" : "button";
    return (
      picture &&
      applies?.() !== false &&
      h("button", { class: style, onclick }, icon(picture), t(name))
    );
  });
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(t("nav.study"), h("div", { class: "button-grid study-menu" }, buttons));
}

/** @param {Command[]} commands */
export function openKeys(commands) {
  /** @type {Pick<Command, "name" | "keys">[]} */
  const steps = [
    { name: "moves.back", keys: "←" },
    { name: "moves.forward", keys: "→" },
    { name: "moves.first", keys: "Home" },
    { name: "moves.last", keys: "End" },
  ];
  const rows = [...steps, ...commands].map(({ name, keys }) =>
    h(
      "div",
      {},
      h("dt", {}, t(name)),
      h(
        "dd",
        {},
        keys.split(" ").map((key) => h("kbd", {}, key)),
      ),
    ),
  );
  openDialog(t("study.keys"), h("dl", { class: "keys" }, rows));
}
