// The state of the lobby, for as long as anything on the page wants it.

/** @import { Lobby } from "wuzi-protocol" */
import { Emitter } from "../emitter.js";
import { blocked, blockedChanged } from "../net/blocks.js";
import { messages, send } from "../net/server.js";

const changed = new Emitter();
let followers = 0;
/** @type {Lobby | null} */
let latest = null;

/**
 * @param {(lobby: Lobby) => void} listener Never hears of the seeks of blocked players.
 * @param {AbortSignal} signal
 */
export function followLobby(listener, signal) {
  if (signal.aborted) return;
  const tell = () => {
    if (!latest || signal.aborted) return;
    const seeks = latest.seeks.filter(({ player }) => !blocked.has(player.id ?? ""));
    listener({ ...latest, seeks });
  };
  changed.on(tell, signal);
  queueMicrotask(tell);
  if (followers++ === 0) send({ type: "watch_lobby" });
  signal.addEventListener("abort", () => {
    if (--followers > 0) return;
    latest = null;
    send({ type: "unwatch_lobby" });
  });
}

messages.on((message) => {
  if (followers === 0) return;
  if (message.type === "welcome") send({ type: "watch_lobby" });
  if (message.type !== "lobby") return;
  latest = message;
  changed.emit();
});

blockedChanged.on(() => changed.emit());
