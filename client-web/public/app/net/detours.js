// The links to other nodes of a cluster. Rooms on one node share its link, since a player may
// have more games than connections.

/** @import { Redirect, RoomId } from "wuzi-protocol" */
/** @import { Owner } from "./link.js" */
import { Emitter } from "../emitter.js";
import { Link } from "./link.js";

/**
 * A room is now reached by another link, and has to be watched anew.
 * @type {Emitter<RoomId>}
 */
export const rerouted = new Emitter();

/**
 * The link to a room's node has ended.
 * @type {Emitter<RoomId>}
 */
export const detourEnded = new Emitter();

/** @typedef {{ link: Link, rooms: Set<RoomId> }} Detour */

/**
 * By the node's URL.
 * @type {Map<string, Detour>}
 */
const detours = new Map();

/** @param {RoomId} room */
export function detourOf(room) {
  return [...detours.values()].find(({ rooms }) => rooms.has(room))?.link;
}

/**
 * @param {Redirect} redirect
 * @param {Omit<Owner, "onEnd">} site
 */
export function followRedirect({ room, url }, site) {
  // A node that points to itself is asked again only after a pause.
  const isCircular = detours.get(url)?.rooms.has(room) && detours.get(url)?.link.ready;
  leaveDetour(room);
  if (isCircular) return detourEnded.emit(room);
  const { link, rooms } = detours.get(url) ?? open(url, site);
  rooms.add(room);
  if (link.ready) rerouted.emit(room);
}

/** @param {RoomId} room */
export function leaveDetour(room) {
  for (const [url, { link, rooms }] of detours) {
    if (!rooms.delete(room) || rooms.size > 0) continue;
    link.close();
    detours.delete(url);
  }
}

export function closeDetours() {
  for (const { link } of detours.values()) link.close();
  detours.clear();
}

export function probeDetours() {
  for (const { link } of detours.values()) link.probe();
}

/**
 * @param {string} url
 * @param {Omit<Owner, "onEnd">} site
 */
function open(url, site) {
  /** @type {Set<RoomId>} */
  const rooms = new Set();
  const link = new Link(url, {
    carriesGame: site.carriesGame,
    onMessage(message) {
      if (message.type !== "welcome") return site.onMessage(message);
      for (const room of [...rooms]) rerouted.emit(room);
    },
    onEnd() {
      detours.delete(url);
      for (const room of rooms) detourEnded.emit(room);
    },
  });
  detours.set(url, { link, rooms });
  return { link, rooms };
}
