// The one thing that a room says to its viewer now, and the answers to it.

/** @import { RoomView, Seat } from "wuzi-protocol" */
/** @import { Prompt } from "../table/table.js" */
/** @import { OpeningGuide } from "./opening.js" */
/** @import { Room } from "./room.js" */
import { t } from "../i18n.js";
import { askIfPlaying } from "../lobby/stakes.js";
import { session } from "../net/server.js";
import { navigate } from "../router.js";
import { purposeOf, whyNoWin } from "../words.js";
import { isMissed } from "./absence.js";
import { answersTo, offerText, offerToMe, ownOfferText } from "./offers.js";
import { resultPrompt } from "./result.js";
import { maySit } from "./room.js";
import { seatName } from "./seats.js";

/**
 * @param {Room} room
 * @param {RoomView} view
 * @param {OpeningGuide} [guide] In a game with an opening rule.
 * @returns {Prompt}
 */
export function promptOf(room, view, guide) {
  if (view.result) return resultPrompt(room, view, view.result);
  if (view.status === "waiting") return waitingPrompt(room, view);
  // The last move has come, and the result is right behind it.
  if (view.turn === null) return { title: "" };
  const isOffline = room.lostAt !== null;
  if (room.pending && isOffline) return { title: t("move.unsent"), detail: t("move.sendingLater") };
  // Until a sent move is confirmed, nobody knows who is next.
  if (room.pending) return { title: t("move.sending") };
  // A move can still be made, and goes out later.
  if (isOffline) return { title: t("offline.title"), tone: room.isMyTurn ? "turn" : "plain" };
  const offer = offerToMe(view);
  if (offer) {
    const actions = [...answersTo(room, offer), claimAction(room)];
    return { title: offerText(view, offer), tone: "question", actions };
  }
  const detail = ownOfferText(view) || guide?.facts(view) || remarkOn(room, view);
  if (room.isMyTurn) {
    const title = view.both ? t("turn.of", { name: seatName(view, view.turn) }) : t("turn.yours");
    const step = guide?.step(view);
    if (!step) return { title, detail, tone: "turn" };
    return { ...step, detail: [view.both && title, detail].filter(Boolean).join(" · ") };
  }
  // The notice says why.
  if (room.mayClaim) return { title: "", tone: "result", actions: [claimAction(room)] };
  return { title: theirTurn(room, view, view.turn), detail };
}

/**
 * @param {Room} room
 * @param {RoomView} view
 * @param {Seat} seat
 */
function theirTurn(room, view, seat) {
  const name = seatName(view, seat);
  if (view.postponed || view.settings.per_move || isMissed(room, seat))
    return t("wait.named", { name });
  return t(view.step ? "turn.opening" : "turn.theirs", { name });
}

/** @param {Room} room */
function claimAction(room) {
  const run = () => room.command({ type: "claim", room: room.id });
  return room.mayClaim && { label: t("claim.action"), style: "primary", run };
}

/**
 * What a player might not know about the position or the game.
 * @param {Room} room
 * @param {RoomView} view
 */
function remarkOn(room, view) {
  if (room.hint) return purposeOf(room.hint);
  if (view.no_win) return whyNoWin(view.no_win);
  if (room.isMyTurn && view.moves.at(-1) === "pass") return t("turn.afterPass");
  if (room.isMyTurn && view.forbidden.length > 0) return t("turn.fouls");
  const isStart = view.can_abort && !view.step && !view.away.some(Boolean);
  return view.patient && room.isMine && isStart ? t("wait.patient") : "";
}

/**
 * @param {Room} room
 * @param {RoomView} view
 * @returns {Prompt}
 */
function waitingPrompt(room, view) {
  const waiting = view.invited ? t("wait.named", { name: view.invited }) : t("wait.anyone");
  if (room.isMine) {
    const run = () => room.command({ type: "abort", room: room.id }) && navigate("/");
    const isLasting = view.patient || view.settings.per_move;
    const mayLeave = t(
      view.invited ? "wait.challenge" : isLasting ? "wait.mayLeave.patient" : "wait.mayLeave",
    );
    return { title: waiting, detail: mayLeave, actions: [{ label: t("cancel"), run }] };
  }
  const host = { name: seatName(view, view.seats[0] ? 0 : 1) };
  const logIn = { label: t("wait.login"), style: "primary", run: () => navigate("/login") };
  if (!maySit(view.settings)) return { title: t("wait.rated"), actions: [logIn] };
  const join = {
    label: t("wait.join"),
    style: "primary",
    run: () => askIfPlaying(() => room.join()),
  };
  if (room.isChallengeToMe) {
    const decline = {
      label: t("decline"),
      run: () => room.command({ type: "abort", room: room.id }),
    };
    return {
      title: t("challenge.from", host),
      tone: "question",
      actions: [{ ...join, label: t("accept") }, decline],
    };
  }
  if (view.invited) return { title: waiting, actions: [!session.player?.account && logIn] };
  return {
    title: t("wait.invites", host),
    detail: [view.patient && t("wait.patient"), view.listed && t("wait.listed")]
      .filter(Boolean)
      .join(" "),
    tone: "result",
    actions: [join],
  };
}
