// Tells someone who got the AI for want of a person, without a sound, when a person comes.

/** @import { Lobby, RoomId } from "wuzi-protocol" */
import { messages } from "../net/server.js";
import { myGames } from "../room/rooms.js";
import { navigated } from "../router.js";
import { recall, remember } from "../tab-storage.js";
import { fill, h } from "../ui/dom.js";
import { followLobby } from "./feed.js";
import { offerCard } from "./offer-card.js";
import { othersWaiting } from "./open-seeks.js";
import { seekAnswered } from "./seek.js";
import { acceptSeek } from "./start.js";

export const arrivalCard = h("div");

/**
 * The game in which the AI stands in for a person.
 * @type {RoomId | null}
 */
let standIn = recall("standIn");
let listening = new AbortController();
/** @type {string | undefined} */
let shownSeek;

/** @param {RoomId | null} room */
function setStandIn(room) {
  standIn = room;
  remember("standIn", room);
  listenWhileOnShow();
}

function listenWhileOnShow() {
  listening.abort();
  listening = new AbortController();
  shownSeek = undefined;
  fill(arrivalCard);
  if (standIn && location.pathname === `/room/${standIn}`) followLobby(render, listening.signal);
}

/** @param {Lobby} lobby */
function render(lobby) {
  const open = othersWaiting(lobby).find(({ player }) => !player.bot);
  if (open?.seek === shownSeek) return;
  shownSeek = open?.seek;
  fill(
    arrivalCard,
    open &&
      offerCard({
        kind: "arrival",
        from: open.player,
        settings: open.settings,
        accept: () => acceptSeek(open.seek),
        decline: () => setStandIn(null),
      }),
  );
}

seekAnswered.on((id) => {
  const isAgainstAi = myGames().some((room) => room.id === id && room.opponent?.ai);
  setStandIn(isAgainstAi ? id : null);
});

messages.on((message) => {
  if (message.type === "rematched" && message.room === standIn) setStandIn(message.next);
});

navigated.on(listenWhileOnShow);
