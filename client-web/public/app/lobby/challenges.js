// Challenges from other players, as cards that await an answer in any view.

/** @import { Challenged, RoomId } from "wuzi-protocol" */
import { Emitter } from "../emitter.js";
import { blocked, blockedChanged } from "../net/blocks.js";
import { messages, playerChanged, session, sessionChanged } from "../net/server.js";
import { accepted, enterRoom } from "../room/rooms.js";
import { navigate } from "../router.js";
import { playSound } from "../sound.js";
import { h } from "../ui/dom.js";
import { offerCard } from "./offer-card.js";
import { askIfPlaying } from "./stakes.js";

/** After that it is only in the lobby's list. */
const SHOWN_MS = 120_000;

/** Only the oldest shows, so that they cannot pile up over a game. */
export const challengeCards = h("div");

/** @type {Map<RoomId, Challenged & { accept: () => unknown, decline: () => unknown }>} */
export const challenges = new Map();
export const challengesChanged = new Emitter();

/** @param {Challenged} challenge */
function show(challenge) {
  const { room: id, from, settings } = challenge;
  if (challenges.has(id)) return;
  const shown = new AbortController();
  const close = () => shown.abort();
  // Only those who watch the room hear that the challenge was withdrawn, or answered elsewhere.
  const room = enterRoom(id, shown.signal);
  room.changed.on(() => {
    const { view } = room;
    const isOpen = view?.status === "waiting" && view.invited === session.player?.name;
    if (room.isMissing || (view && !isOpen)) close();
  }, shown.signal);
  sessionChanged.on(() => session.banned && close(), shown.signal);
  playerChanged.on(close, shown.signal);

  const accept = () =>
    askIfPlaying(() => {
      close();
      accepted.add(id);
      navigate(`/room/${id}`);
    });
  const decline = () => {
    if (room.command({ type: "abort", room: id })) close();
  };
  blockedChanged.on(() => blocked.has(from.id ?? "") && decline(), shown.signal);

  const card = offerCard({ kind: "challenge", from, settings, accept, decline });
  // A slow one can wait in the lobby's list.
  if (!settings.per_move) {
    challengeCards.append(card);
    playSound("notice");
  }
  challenges.set(id, { ...challenge, accept, decline });
  challengesChanged.emit();
  shown.signal.addEventListener("abort", () => {
    card.remove();
    challenges.delete(id);
    challengesChanged.emit();
  });
  setTimeout(() => card.remove(), SHOWN_MS);
}

messages.on((message) => message.type === "challenged" && show(message));
