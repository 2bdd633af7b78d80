// The rooms that this page is subscribed to: the one on show, and the player's unfinished games,
// so that a look at another view does not count as leaving.

/** @import { RoomId, RoomView, ServerMessage } from "wuzi-protocol" */
import { Emitter } from "../emitter.js";
import { detourEnded, rerouted } from "../net/detours.js";
import { guardLinksOf, messages, session, sessionChanged } from "../net/server.js";
import { StoredByRoom, onDevice } from "../storage.js";
import { toast } from "../ui/notices.js";
import { explain } from "../words.js";
import { Room, unconfirmedMoves } from "./room.js";

/** @type {Map<RoomId, Room>} */
const rooms = new Map();
/** @type {Map<AbortSignal, Room>} */
const onShow = new Map();
/**
 * Rooms that the server has sent us to, and whose state has yet to come.
 * @type {WeakSet<Room>}
 */
const unannounced = new WeakSet();

/**
 * A game of the player's has begun, or a new room waits for their friend.
 * @type {Emitter<RoomId>}
 */
export const seated = new Emitter();
export const myGamesChanged = new Emitter();
/**
 * Challenges that are to be joined once they are on show.
 * @type {Set<RoomId>}
 */
export const accepted = new Set();
/**
 * Games whose end this device has shown.
 * @type {StoredByRoom<boolean>}
 */
export const seenResults = new StoredByRoom("seen");

/**
 * @param {RoomId} id
 * @param {AbortSignal} signal Aborted when the room leaves the screen.
 */
export function enterRoom(id, signal) {
  const room = rooms.get(id) ?? subscribe(id);
  if (isSlowAndOffShow(room)) room.watch();
  onShow.set(signal, room);
  signal.addEventListener("abort", () => {
    onShow.delete(signal);
    if (isSlowAndOffShow(room)) room.stepAway();
    dropIfIdle(room);
    myGamesChanged.emit();
  });
  return room;
}

export function myGames() {
  return [...rooms.values()].filter(isUnfinishedGame);
}

/**
 * Whether a running game of the player's is on show, other than this one.
 * @param {RoomId} id
 */
export function isPlayingOtherThan(id) {
  return [...onShow.values()].some((room) => room.isMyRunningGame && room.id !== id);
}

/** @param {RoomId} id */
export function isSlow(id) {
  return !!rooms.get(id)?.view?.settings.per_move;
}

/**
 * Enters a game that a tournament has begun for the player, and then shows it.
 * @param {RoomId} id
 */
export function callTo(id) {
  if (!rooms.has(id)) adopt(id).watch();
}

export function isAnyRoomCutOff() {
  return [...rooms.values()].some((room) => room.isCutOff);
}

/** @param {Room} room */
function isOnShow(room) {
  return [...onShow.values()].includes(room);
}

/**
 * A tab that shows something else must not keep notifications from the player's phone.
 * @param {Room} room
 */
function isSlowAndOffShow(room) {
  return isSlow(room.id) && isUnfinishedGame(room) && !isOnShow(room);
}

/** @param {Room} room */
function isUnfinishedGame(room) {
  return room.isMine && room.view?.status !== "ended";
}

/** @param {RoomId} id */
function subscribe(id) {
  const room = new Room(id);
  rooms.set(id, room);
  room.watch();
  return room;
}

/**
 * The room that the server speaks of, which may be new to us.
 * @param {RoomId} id
 */
function adopt(id) {
  const room = rooms.get(id) ?? new Room(id);
  if (!rooms.has(id)) unannounced.add(room);
  rooms.set(id, room);
  return room;
}

/** @param {Room} room */
function dropIfIdle(room) {
  const awaitsState = !room.view && !room.isMissing;
  if (isOnShow(room) || isUnfinishedGame(room) || awaitsState) return;
  rooms.delete(room.id);
  room.unwatch();
}

/**
 * @param {RoomId} id
 * @param {ServerMessage} message
 */
function deliver(id, message) {
  const known = rooms.has(id);
  if (!known && message.type === "error") return toast(explain(message));
  if (!known && message.type !== "room") return;
  const room = adopt(id);
  const before = room.view;
  room.receive(message);
  if (message.type === "room" && isSlowAndOffShow(room)) room.stepAway();
  const isNew = !!room.view && unannounced.delete(room);
  if ((isNew || hasBegun(room, before)) && isUnfinishedGame(room)) seated.emit(id);
  if (message.type === "room" && room.isAsynchronous) onDevice.set("awaitsNews", true);
  dropIfIdle(room);
  myGamesChanged.emit();
}

/**
 * @param {Room} room
 * @param {RoomView | null} before
 */
function hasBegun({ view }, before) {
  if (view?.status !== "playing") return false;
  // A host who opens the site starts the game that waited for them, and its first move is timed.
  if (!before) return !!view.abort_in_ms && onShow.size === 0;
  return before.status === "waiting" || (!!before.postponed && !view.postponed);
}

messages.on((message) => {
  if (message.type === "welcome") {
    for (const room of rooms.values()) room.watch();
    // A game with an unconfirmed move may have ended since, and its player has to hear of that.
    for (const id of [...message.rooms, ...unconfirmedMoves.all().keys()])
      if (!rooms.has(id)) subscribe(id);
  } else if (message.type === "paired") {
    callTo(message.room);
  } else if ("room" in message && message.room) {
    deliver(message.room, message);
  } else if (message.type === "error") {
    // A frame that is refused unread names no room.
    for (const room of rooms.values()) if (room.isDelayedBy(message)) room.watchAgainSoon(message);
  }
});

sessionChanged.on(() => {
  if (session.lost) for (const room of rooms.values()) room.loseTouch();
});

rerouted.on((id) => adopt(id).watch());

detourEnded.on((id) => {
  adopt(id).watchAgainSoon();
  myGamesChanged.emit();
});

// A frozen node must be noticed soon, since the game has moved and its opponent waits.
guardLinksOf(() =>
  myGames()
    .filter(
      (room) =>
        room.isMyRunningGame && ((room.hasHumanOpponent && !isSlow(room.id)) || isOnShow(room)),
    )
    .map(({ id }) => id),
);

document.addEventListener("visibilitychange", () => {
  for (const room of rooms.values()) {
    // A sleeping device stops the page's own time, so the clocks are read afresh too.
    const isStale =
      room.awaitsPlayers ||
      room.isAsynchronous ||
      (isOnShow(room) && room.view?.status === "playing");
    if (document.hidden) room.stepAwayIfUnseen();
    else if (isStale) room.watch();
  }
});
