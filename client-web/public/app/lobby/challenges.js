// Challenges from other players, as cards that await an answer in any view.

/** @import { Challenged, RoomId } from "wuzi-protocol" */
import { blocked, blockedChanged } from "../net/blocks.js";
import { connected, messages, session, sessionChanged } from "../net/server.js";
import { enterRoom } from "../room/rooms.js";
import { navigate } from "../router.js";
import { playSound } from "../sound.js";
import { inTab } from "../storage.js";
import { h } from "../ui/dom.js";
import { offerCard } from "./offer-card.js";
import { askIfPlaying } from "./stakes.js";

const SHOWN_MS = 120_000;

/** Only the oldest shows, so that they cannot pile up over a game. */
export const challengeCards = h("div");

/**
 * The server tells of a challenge only once, so these are kept through a reload.
 * @type {Map<RoomId, Challenged>}
 */
const pending = new Map();

/** @param {Challenged} challenge */
function show(challenge) {
  const { room: id, from, settings } = challenge;
  if (pending.has(id)) return;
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

  const accept = () =>
    askIfPlaying(() => {
      close();
      navigate(`/room/${id}`);
    });
  const decline = () => {
    if (room.command({ type: "abort", room: id })) close();
  };
  blockedChanged.on(() => blocked.has(from.id ?? "") && decline(), shown.signal);

  const card = offerCard({ kind: "challenge", from, settings, accept, decline });
  challengeCards.append(card);
  pending.set(id, challenge);
  save();
  shown.signal.addEventListener("abort", () => {
    card.remove();
    pending.delete(id);
    save();
  });
  setTimeout(close, SHOWN_MS);
}

function save() {
  inTab.set("challenges", [...pending.values()]);
}

messages.on((message) => {
  if (message.type !== "challenged") return;
  show(message);
  playSound("notice");
});

void connected().then(() => inTab.get("challenges")?.forEach(show));
