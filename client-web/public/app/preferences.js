// The dialog of preferences.

import { language, languages, loadPhrases, t } from "./i18n.js";
import { prefs, setPref } from "./prefs.js";
import { canNotify, setNotifications } from "./push.js";
import { openDialog } from "./ui/dialog.js";
import { assign, h } from "./ui/dom.js";
import { choices, toggle } from "./ui/fields.js";

await loadPhrases("settings");

const THEMES = /** @type {const} */ (["auto", "light", "dark"]);
const BOARDS = /** @type {const} */ (["wood", "paper"]);
const SWITCHES = /** @type {const} */ (["sound", "confirmTouch", "numbers"]);

export function openPreferences() {
  /** @type {{ language?: string, board?: (typeof BOARDS)[number] }} */
  const chosen = {};
  const dialog = openDialog(
    t("prefs.title"),
    closing(
      choices(t("prefs.language"), languages, language, ownName, (tag) => (chosen.language = tag)),
    ),
    choices(
      t("prefs.theme"),
      THEMES,
      prefs.theme,
      (theme) => t(`theme.${theme}`),
      (theme) => setPref("theme", theme),
    ),
    closing(boardField((board) => (chosen.board = board))),
    h(
      "div",
      {},
      SWITCHES.map((name) => toggle(t(`prefs.${name}`), prefs[name], (on) => setPref(name, on))),
      canNotify() && pushSwitch(),
    ),
    h("p", { class: "note keyboard-only" }, t("prefs.keys")),
  );
  dialog.addEventListener("close", () => {
    if (chosen.language) setPref("language", chosen.language);
    if (chosen.board) setPref("board", chosen.board);
  });
}

/**
 * A choice that redraws the page waits for the dialog to close. A tap or Enter closes it at once,
 * and the arrow keys can pass over the choices between.
 * @param {HTMLElement} field
 */
function closing(field) {
  let isPassing = false;
  const close = () => field.closest("dialog")?.close();
  return assign(field, {
    onpointerdown: () => (isPassing = false),
    onkeydown: (event) => {
      isPassing = event.key.startsWith("Arrow");
      if (event.key !== "Enter") return;
      // Or the key would go on to press the button that gets the focus back.
      event.preventDefault();
      close();
    },
    onchange: () => isPassing || close(),
  });
}

/** @param {(board: (typeof BOARDS)[number]) => void} onChosen */
function boardField(onChosen) {
  const field = choices(
    t("prefs.board"),
    BOARDS,
    prefs.board,
    (board) => t(`board.${board}`),
    onChosen,
  );
  field.append(h("p", { class: "note" }, t("board.paper.note")));
  return field;
}

function pushSwitch() {
  /** @type {HTMLElement} */
  const field = toggle(t("push.switch"), prefs.push, async (isWanted) => {
    await setNotifications(isWanted);
    if (prefs.push !== isWanted) field.replaceWith(pushSwitch());
  });
  return field;
}

/** @param {string} tag */
function ownName(tag) {
  return h("span", { lang: tag }, new Intl.DisplayNames(tag, { type: "language" }).of(tag));
}
