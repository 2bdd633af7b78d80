// The connection to the site: it comes back by itself, and follows a room to another node.

/** @import { ClientMessage, Player, RoomId, ServerMessage, Site } from "wuzi-protocol" */
/** @import { Ending } from "./link.js" */
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { toast } from "../ui/notices.js";
import { explain } from "../words.js";
import { backoffMs } from "./backoff.js";
import { closeDetours, detourOf, followRedirect, leaveDetour, probeDetours } from "./detours.js";
import { RequestError, request } from "./http.js";
import { Link, OPENING_MS } from "./link.js";

const CLOSE_LOGGED_OUT = 4001;
/** A login or a new password closes every tab's socket, perhaps before its answer has set the new cookie. */
const NEW_COOKIE_MS = 1500;
/** Refusals that the next attempt mends, or that the header already shows. */
const UNTOLD_CODES = ["offline", "bad_token"];

export const session = {
  player: /** @type {Player | null} */ (null),
  site: /** @type {Site | null} */ (null),
  /** The connection failed, and is not back yet. */
  lost: false,
  /** The operator has barred the visitor, so there is no connection to wait for. */
  banned: false,
};
export const sessionChanged = new Emitter();

/**
 * The server now takes us for someone else. Carries who we were.
 * @type {Emitter<Player>}
 */
export const playerChanged = new Emitter();

/** @type {Emitter<ServerMessage>} */
export const messages = new Emitter();

/** @type {Link | null} */
let home = null;
let attempt = 0;
let failures = 0;
let retryTimer = 0;
let toldCode = "";
/** @type {(() => boolean)[]} */
const reasonsToHurry = [];
let isOutdated = false;
/** @type {Set<unknown>} */
const reloadHolders = new Set();

/** Connects afresh, as whoever the cookie now names. */
export async function connect() {
  const thisAttempt = ++attempt;
  clearTimeout(retryTimer);
  retryTimer = 0;
  home?.close();
  home = null;
  try {
    await request("POST", "/api/guest", undefined, OPENING_MS);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    if (thisAttempt === attempt) retry({ refusal: error.refusal });
    return;
  }
  if (thisAttempt !== attempt) return;
  home = new Link(`${location.origin.replace("http", "ws")}/ws`, receive, retry);
}

/**
 * @param {ClientMessage} message
 * @returns Whether it went out.
 */
export function send(message) {
  // Any node reviews any game, and only the site's link is greeted anew after a loss.
  const room = "room" in message && message.type !== "review" ? message.room : null;
  const sent = linkFor(room)?.send(message) ?? false;
  if (message.type === "unwatch") leaveDetour(message.room);
  return sent;
}

/**
 * Sends what the visitor asked for, or tells them that it cannot be sent.
 * @param {ClientMessage} message
 */
export function command(message) {
  const sent = send(message);
  if (sent) return true;
  toast(t("error.offline"));
  retryNow();
  return false;
}

/** Resolves once the server has said who we are. */
export async function connected() {
  if (home?.ready) return;
  const waiting = new AbortController();
  retryNow();
  await new Promise((resolve) =>
    messages.on((message) => message.type === "welcome" && resolve(null), waiting.signal),
  );
  waiting.abort();
}

/** Cuts short the wait for the next attempt, since the visitor wants something. */
export function retryNow() {
  if (session.lost && retryTimer) void connect();
}

/**
 * Makes a lost connection come back at the quick pace while `isPressing` says so.
 * @param {() => boolean} isPressing
 */
export function hurryWhile(isPressing) {
  reasonsToHurry.push(isPressing);
}

/**
 * Checks that the link is alive, when an answer is overdue or silence would be costly.
 * @param {RoomId} room
 */
export function probe(room) {
  linkFor(room)?.probe();
}

/**
 * Puts off the reload for a new version of the page, while `holder` has something to lose by it.
 * @param {unknown} holder
 * @param {boolean} isHeld
 */
export function holdReload(holder, isHeld) {
  if (isHeld) reloadHolders.add(holder);
  else if (reloadHolders.delete(holder) && isReloadDue()) location.reload();
}

function isReloadDue() {
  return isOutdated && reloadHolders.size === 0;
}

/** @param {RoomId | null | undefined} room */
function linkFor(room) {
  return (room && detourOf(room)) || home;
}

/** @param {ServerMessage} message */
function receive(message) {
  if (message.type === "redirect") return followRedirect(message, receive);
  if (message.type === "welcome") {
    const { player, site } = message;
    isOutdated ||= !!session.site && session.site.page_version !== site.page_version;
    if (isReloadDue()) return location.reload();
    const former = session.player?.id === player.id ? null : session.player;
    if (former) closeDetours();
    failures = 0;
    toldCode = "";
    Object.assign(session, { player, site, lost: false, banned: false });
    sessionChanged.emit();
    if (former) playerChanged.emit(former);
  }
  messages.emit(message);
}

/** @param {Ending} ending */
function retry({ closeCode, refusal }) {
  home = null;
  session.banned = refusal?.code === "banned";
  session.lost = !session.banned && closeCode !== CLOSE_LOGGED_OUT;
  if (session.lost) {
    if (refusal && refusal.code !== toldCode && !UNTOLD_CODES.includes(refusal.code)) {
      toldCode = refusal.code;
      toast(explain(refusal));
    }
    const mayHurry = refusal?.code !== "rate_limited" && refusal?.code !== "busy";
    const isPressing = mayHurry && reasonsToHurry.some((reason) => reason());
    retryTimer = setTimeout(connect, backoffMs(failures++, isPressing));
  } else if (!session.banned) {
    retryTimer = setTimeout(connect, NEW_COOKIE_MS);
  }
  sessionChanged.emit();
}

/** The network or the tab is back, so there is no reason to sit out a wait. */
function wake() {
  if (document.hidden) return;
  probeDetours();
  if (home) home.probe();
  else if (session.lost || session.banned) void connect();
}

addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);
