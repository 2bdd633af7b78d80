// What a room says about someone who is not there, and about the waits that could end its game.

/** @import { RoomView, Seat } from "wuzi-protocol" */
/** @import { Room } from "./room.js" */
import { t } from "../i18n.js";
import { liveTimedGame } from "../lobby/stakes.js";
import { msUntil } from "../ui/ticker.js";
import { seatName } from "./seats.js";

const SEATS = /** @type {const} */ ([0, 1]);
/** A reload is quicker than this, and is not worth alarming the opponent. */
const GRACE_MS = 3000;
/** A longer wait is not counted down in seconds. */
const COUNTED_MS = 600_000;
/** A claim is announced this long before it can be made. */
const CLAIM_WARNING_MS = 120_000;
/** Notices that ask for no haste. */
const CALM = [
  "away.postponed",
  "away.busy",
  "away.patient",
  "away.paused",
  "offline.waits",
  "offline.late",
];

/**
 * @typedef {object} Notice
 * @property {string} kind Stays the same while only its figure changes.
 * @property {string} text
 * @property {boolean} isCalm
 * @property {number} [ms] The countdown in the text.
 */

/**
 * The notice that matters most, if any.
 * @param {Room} room
 * @param {RoomView} view
 * @returns {Notice | null}
 */
export function noticeOf(room, view) {
  if (view.status !== "playing") return null;
  if (room.lostAt !== null) return offlineNotice(room, view, room.lostAt);
  if (view.paused) return notice("away.paused");
  if (view.settings.per_move) return null;
  if (view.postponed) return postponedNotice(view);
  if (room.mayClaim) return notice("claim.now", view, view.turn);

  const missed = SEATS.filter((seat) => isMissed(room, seat));
  const { turn } = view;
  const abortMs = room.timers.abort.isRunning ? room.timers.abort.ms : null;
  if (abortMs !== null) return notice("abort.countdown", view, turn, abortMs);
  if (turn !== null && missed.includes(turn)) return awaitedNotice(room, view, turn);
  const claim = claimNotice(room, view);
  if (claim || missed.length === 0) return claim;
  return notice(view.patient ? "away.patient" : "away.gone", view, missed[0]);
}

/**
 * Whether another player has been away long enough to tell.
 * @param {Room} room
 * @param {Seat} seat
 */
export function isMissed({ view, awaySince }, seat) {
  const away = view?.away[seat];
  if (!away || seat === view.you || (view.both && view.you !== null)) return false;
  return view.postponed || away.cut_off || msUntil(awaySince[seat] + GRACE_MS) === 0;
}

/**
 * The time until a notice may come up with no word from the server.
 * @param {Room} room
 */
export function msToNextNotice({ timers, awaySince }) {
  const waits = [
    ...awaySince.map((since) => msUntil(since + GRACE_MS)),
    ...timers.returns.map(({ ms }) => (ms ?? 0) - COUNTED_MS),
    (timers.claim.ms ?? 0) - CLAIM_WARNING_MS,
    timers.claim.ms ?? 0,
  ].filter((ms) => ms > 0);
  return waits.length > 0 ? Math.min(...waits) : null;
}

/**
 * The page cannot tell its own loss of connection from the server's, so it gives the worst case.
 * @param {Room} room
 * @param {RoomView} view
 * @param {number} lostAt
 */
function offlineNotice(room, view, lostAt) {
  if (view.you === null || view.settings.per_move) return null;
  const { clocks, abort } = room.timers;
  const limits = [view.absence_ms, view.clocks?.running !== null && clocks[view.you].ms, abort.ms];
  const limit = Math.min(...limits.filter((ms) => typeof ms === "number"));
  if (view.postponed || limit === Infinity) return notice("offline.waits");
  const ms = msUntil(lostAt + limit);
  if (ms > COUNTED_MS) return notice(view.clocks ? "offline.clock" : "offline.waits");
  return ms > 0 ? notice("offline.countdown", view, null, ms) : notice("offline.late");
}

/** @param {RoomView} view */
function postponedNotice(view) {
  const absent = SEATS.find((seat) => seat !== view.you && view.away[seat]);
  if (absent !== undefined) return notice("away.postponed", view, absent);
  // Unless the player has another timed game to finish, this one is just about to begin.
  return view.you !== null && liveTimedGame() ? notice("away.busy") : null;
}

/**
 * The seat on turn is away.
 * @param {Room} room
 * @param {RoomView} view
 * @param {Seat} seat
 */
function awaitedNotice(room, view, seat) {
  const { ms } = room.timers.returns[seat];
  if (ms === null || ms > COUNTED_MS) return notice("away.patient", view, seat);
  return notice(view.away[seat]?.cut_off ? "away.cutOff" : "away.countdown", view, seat, ms);
}

/**
 * @param {Room} room
 * @param {RoomView} view
 */
function claimNotice(room, view) {
  const { ms } = room.timers.claim;
  if (ms === null || ms > CLAIM_WARNING_MS || !room.isMine) return null;
  const opponent = view.you === 0 ? 1 : 0;
  if (!room.isMyTurn) return notice("claim.soon", view, opponent, ms);
  return notice(ms > 0 ? "claim.warning" : "claim.due", view, opponent, ms);
}

/**
 * @param {import("../i18n.js").Key} kind
 * @param {RoomView} [view]
 * @param {Seat | null} [seat] The one whom the text names.
 * @param {number} [ms]
 * @returns {Notice}
 */
function notice(kind, view, seat = null, ms) {
  const name = view && seat !== null ? seatName(view, seat) : "";
  return {
    kind,
    ms,
    isCalm: CALM.includes(kind),
    text: t(kind, { name, count: Math.ceil((ms ?? 0) / 1000) }),
  };
}
