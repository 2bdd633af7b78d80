// What a player stands to lose by going away.

/** @import { Room } from "../room/room.js" */

/**
 * Whether this is a game of the player's in which a clock runs, or a person waits.
 * @param {Room} room
 */
export function cannotWait({ view, isMyRunningGame, hasHumanOpponent }) {
  if (!view || !isMyRunningGame || view.patient || view.postponed) return false;
  return hasHumanOpponent || !!view.settings.clock;
}
