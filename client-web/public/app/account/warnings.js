// Questions before a change of player that would cost a game or a recovery code, or stop a bot.

import { t } from "../i18n.js";
import { cannotWait } from "../lobby/stakes.js";
import { myGames } from "../room/rooms.js";
import { confirm } from "../ui/confirm.js";
import { unsavedCode } from "./recovery-code.js";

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
    ...(unsavedCode() ? [t("logout.unsavedCode")] : []),
    ...(stopsBot ? [t("logout.stopsBot")] : []),
  ];
  return warnings.length === 0 || confirm(t("logout"), warnings, t("logout.anyway"), game);
}
