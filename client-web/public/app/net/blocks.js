// The players whom the visitor blocks, so that what they have left on the screen can go.

/** @import { Me } from "wuzi-protocol" */
import { Emitter } from "../emitter.js";
import { request } from "./http.js";
import { messages } from "./server.js";

/**
 * Their ids.
 * @type {Set<string>}
 */
export const blocked = new Set();
export const blockedChanged = new Emitter();

const otherTabs = new BroadcastChannel("wuzi.blocks");
/** The id of the player whose list this is. */
let owner = "";

/**
 * @param {string} player An id.
 * @param {boolean} isBlocked
 */
export async function setBlocked(player, isBlocked) {
  await request(isBlocked ? "PUT" : "DELETE", `/api/me/blocks/${encodeURIComponent(player)}`);
  blocked[isBlocked ? "add" : "delete"](player);
  blockedChanged.emit();
  otherTabs.postMessage(null);
}

async function load() {
  /** @type {Me | null} */
  const me = await request("GET", "/api/me").catch(() => null);
  if (!me) return;
  owner = me.player.id;
  blocked.clear();
  for (const { id } of me.blocked) blocked.add(id);
  blockedChanged.emit();
}

otherTabs.onmessage = load;
messages.on((message) => {
  if (message.type === "welcome" && message.player.id !== owner) void load();
});
