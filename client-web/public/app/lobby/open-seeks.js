// Other people's seeks: which are worth offering, and the row that accepts one.

/** @import { Lobby, OpenSeek } from "wuzi-protocol" */
/** @import { Entry } from "./keyed-list.js" */
import { t } from "../i18n.js";
import { session } from "../net/server.js";
import { prefs } from "../prefs.js";
import { checkMaySit, maySit } from "../room/room.js";
import { h, icon } from "../ui/dom.js";
import { playerName } from "../ui/player.js";
import { ratingOf, termsOf } from "../words.js";
import { acceptSeek } from "./start.js";

/**
 * The live seeks that the visitor could take and might want, the oldest first.
 * @param {Lobby} lobby
 */
export function othersWaiting({ seeks }) {
  return seeks.filter(
    ({ player, settings }) =>
      player.id !== session.player?.id &&
      !settings.per_move &&
      maySit(settings) &&
      (prefs.bots || !player.bot),
  );
}

/**
 * @param {OpenSeek} open
 * @returns {Entry<OpenSeek>}
 */
export function openSeekRow({ seek, player, settings }) {
  const isMine = player.id === session.player?.id;
  const who = h(
    "strong",
    { class: "live-player" },
    playerName(player, { isLink: false }),
    h("span", { class: "note" }, ratingOf(player)),
  );
  const onclick = () => checkMaySit(settings) && acceptSeek(seek);
  const element = h(
    "button",
    { class: "row", disabled: isMine, onclick },
    h("span", { class: "row-text" }, who, h("span", { class: "note" }, termsOf(settings))),
    h(
      "span",
      { class: "row-action" },
      t(isMine ? "seat.you" : "accept"),
      !isMine && icon("forward"),
    ),
  );
  return { element };
}
