// The dialog that starts a casual game from a position.

/** @import { Line } from "wuzi-protocol" */
import { COLOURS } from "../board/scene.js";
import { loadPhrases, t } from "../i18n.js";
import { LEVELS } from "../lobby/seek.js";
import { createRoom } from "../lobby/start.js";
import { prefs, setPref } from "../prefs.js";
import { openDialog } from "../ui/dialog.js";
import { h, icon } from "../ui/dom.js";
import { choices, select } from "../ui/fields.js";
import { diagramAfter } from "./diagram.js";

await loadPhrases("review");

/** @param {Line} line */
export function openPlayFrom(line) {
  const position = diagramAfter(line);
  const { rule, size, to_move: toMove } = position;
  let colour = toMove;
  const start = (/** @type {{ ai?: number }} */ opponent) => {
    dialog.close();
    return createRoom({
      settings: { rule, size, opening: "none", clock: null, rated: false },
      position,
      seat: colour === toMove ? 0 : 1,
      ...opponent,
    });
  };
  const levels = select(
    t("playFrom.level"),
    LEVELS,
    prefs.level,
    (level) => t("level", { level }),
    (level) => setPref("level", level),
  );
  const withAi = { class: "button primary", onclick: () => start({ ai: prefs.level }) };
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("playFrom.title"),
    choices(
      t("playFrom.colour"),
      COLOURS,
      colour,
      (option) => t(`colour.${option}`),
      (option) => (colour = option),
    ),
    h("label", { class: "setting" }, t("playFrom.level"), levels),
    h(
      "div",
      { class: "button-grid" },
      h(
        "button",
        { class: "button", onclick: () => start({}) },
        icon("friends"),
        t("playFrom.friend"),
      ),
      h("button", withAi, icon("ai"), t("playFrom.ai")),
    ),
  );
}
