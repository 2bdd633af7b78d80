// Questions before a change of player that would cost a game, or stop a bot.

/** @import { Room } from "../room/room.js" */
import { t } from "../i18n.js";
import { cannotWait } from "../lobby/stakes.js";
import { myGames } from "../room/rooms.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** A guest has no way back to their games once they have logged in. */
export async function confirmLoggingIn() {
  const games = myGames();
  const game = games.find(cannotWait) ?? games.at(0);
  return !game || confirm(t("nav.login"), [t("login.inGame")], t("login.anyway"), game);
}

/** @param {{ stopsBot: boolean }} effects */
export async function confirmLoggingOut({ stopsBot }) {
  const games = myGames().filter(cannotWait);
  const rated = games.find(({ view }) => view?.settings.rated);
  const game = rated ?? games.at(0);
  const warnings = [
    ...(game ? [t(rated ? "logout.inRatedGame" : "logout.inGame")] : []),
    ...(stopsBot ? [t("logout.stopsBot")] : []),
  ];
  return warnings.length === 0 || confirm(t("logout"), warnings, t("logout.anyway"), game);
}

/**
 * @param {string} title
 * @param {string[]} warnings
 * @param {string} goOn The label of the button that says yes.
 * @param {Room} [game] The one to go back to instead.
 * @returns {Promise<boolean>}
 */
function confirm(title, warnings, goOn, game) {
  return new Promise((resolve) => {
    const onclick = () => dialog.close("yes");
    const dialog = openDialog(
      title,
      warnings.map((warning) => h("p", {}, warning)),
      h(
        "div",
        { class: "sheet-actions" },
        game && h("a", { class: "button primary", href: `/room/${game.id}` }, t("login.toGame")),
        h("button", { class: "button danger", onclick }, goOn),
      ),
    );
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
