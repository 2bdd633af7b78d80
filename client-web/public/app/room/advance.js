// How each event changes the state of a room.

/** @import { RoomView, ServerMessage } from "wuzi-protocol" */

/** The parts of a prompt that a message leaves out when they do not apply. */
const NO_PROMPT = {
  turn: null,
  expects: null,
  forbidden: [],
  fouls: {},
  step: null,
  can_pass: null,
  can_abort: null,
  abort_in_ms: null,
  claim_in_ms: null,
  due_at: null,
  due_in_ms: null,
  fifths: null,
  symmetric: [],
  no_win: null,
};

/**
 * @param {RoomView} view
 * @param {ServerMessage} message
 * @returns {RoomView}
 */
export function advance(view, message) {
  switch (message.type) {
    case "moved": {
      const offers = view.offers.filter(
        ({ what, seat }) => what !== "takeback" && seat === message.seat,
      );
      // A row that did not win is explained until its maker moves again: the AI replies at once.
      const isRowNew = view.no_win?.line.includes(view.moves[view.moves.length - 1]);
      return {
        ...view,
        ...NO_PROMPT,
        no_win: isRowNew ? view.no_win : null,
        ...message,
        moves: [...view.moves, message.at],
        offers,
        proposals: [],
        paused: null,
      };
    }
    case "ended": {
      const { seq, clocks, score } = message;
      return {
        ...view,
        ...NO_PROMPT,
        seq,
        clocks,
        score,
        status: "ended",
        result: message,
        offers: [],
        proposals: [],
        paused: null,
        postponed: null,
      };
    }
    case "presence":
      return { ...view, away: message.away, spectators: message.spectators };
    case "offered":
      return {
        ...view,
        offers: [...view.offers.filter(({ what }) => what !== message.what), message],
      };
    case "declined":
      return { ...view, offers: view.offers.filter(({ what }) => what !== message.what) };
    case "rematched":
      return { ...view, offers: [], next: message.next };
    default:
      return view;
  }
}
