// Tells by sound, and to a screen reader, what has just happened in a room.

/** @import { OpeningGuide } from "./opening.js" */
/** @import { Room } from "./room.js" */
import { colourOfPly } from "../board/scene.js";
import { t } from "../i18n.js";
import { playSound } from "../sound.js";
import { describeMove } from "../table/moves.js";
import { announce, toast } from "../ui/notices.js";
import { purposeOf } from "../words.js";
import { offerText, offerToMe } from "./offers.js";
import { promptOf } from "./prompt.js";

/**
 * @param {Room} room
 * @param {OpeningGuide | undefined} guide
 * @param {AbortSignal} signal
 */
export function giveCues(room, guide, signal) {
  /** The player's own stone sounds as it is sent, and not again when it is confirmed. */
  let soundedAfter = -1;

  const sayPrompt = () => {
    if (!room.view || !(room.isMyTurn || room.view.result)) return;
    const { title, detail } = promptOf(room, room.view, guide);
    announce([title, detail, ...room.view.proposals].filter(Boolean).join(" "));
  };
  const start = () => {
    if (
      room.isMine &&
      room.view?.status === "playing" &&
      (room.view.can_abort || room.view.abort_in_ms)
    )
      playSound("start");
    sayPrompt();
  };

  start();
  room.changed.on(({ message, before }) => {
    const { view, pending } = room;
    if (!view) return;
    if (!message && pending && pending.after !== soundedAfter) {
      soundedAfter = pending.after;
      playSound("stone");
    } else if (message?.type === "moved") {
      if (message.seq !== soundedAfter + 1) playSound("stone");
      announce(describeMove(colourOfPly(view.moves.length - 1, view.setup), message.at));
      sayPrompt();
    } else if (message?.type === "room" && view.seq !== before?.seq) {
      if (before && view.moves.length < before.moves.length) announce(t("move.takenBack"));
      if (before?.status === "playing") sayPrompt();
      else start();
    } else if (message?.type === "room" && before?.postponed && !view.postponed) {
      start();
    } else if (message?.type === "room" && offerToMe(before ?? view) && !offerToMe(view)) {
      toast(t("offer.withdrawn"));
    } else if (message?.type === "ended") {
      playSound(
        message.winner !== null && (view.both || message.winner === view.you) ? "win" : "end",
      );
      sayPrompt();
    } else if (message?.type === "offered" && room.hasHumanOpponent && message.seat !== view.you) {
      playSound("notice");
      announce(offerText(view, message));
    } else if (message?.type === "declined") {
      const wasMine = before?.offers.some(
        ({ what, seat }) => what === message.what && seat === view.you,
      );
      if (wasMine) toast(t("offer.declined"));
    } else if (message?.type === "hinted" && room.hint) {
      announce(`${t("tool.hint")} ${purposeOf(room.hint)}`);
    }
  }, signal);
}
