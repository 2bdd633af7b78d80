// A question before a step that costs something, with a way back to the game that it would cost.

import { t } from "../i18n.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/**
 * @param {string} title
 * @param {string[]} warnings
 * @param {string} goOn The label of the button that says yes.
 * @param {{ id: string }} [game] The one to go back to instead.
 * @returns {Promise<boolean>}
 */
export function confirm(title, warnings, goOn, game) {
  return new Promise((resolve) => {
    const onclick = () => dialog.close("yes");
    const dialog = openDialog(
      title,
      warnings.map((warning) => h("p", {}, warning)),
      h(
        "div",
        { class: "sheet-actions" },
        game &&
          h(
            "a",
            { class: "button primary", href: `/room/${game.id}`, onclick: () => dialog.close() },
            t("confirm.toGame"),
          ),
        h("button", { class: "button danger", onclick }, goOn),
      ),
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
