// What a seated player can do besides placing a stone.

/** @import { OfferKind, RoomView } from "wuzi-protocol" */
/** @import { Prompt } from "../table/table.js" */
/** @import { Action } from "../ui/buttons.js" */
/** @import { Room } from "./room.js" */
import { t } from "../i18n.js";
import { prefs, setPref } from "../prefs.js";
import { navigate } from "../router.js";

/** @typedef {"resign" | "restart"} Question A step that is asked about first. */

/**
 * @param {Room} room
 * @param {RoomView} view
 * @param {(question: Question) => void} ask
 * @returns {(Action | false)[]}
 */
export function playerTools(room, view, ask) {
  if (!room.isMyRunningGame) return [];
  const { id } = room;
  const isCasual = !view.settings.rated;
  const mayHaveHelp = isCasual && !!room.opponent?.ai;

  // With an opening rule, only the server knows whose the first stones are.
  const awaitsFirstStone =
    view.you === 1 && view.moves.length < 2 && view.settings.opening === "none";

  /** @type {(what: OfferKind, label: string, icon: string) => Action} */
  const offer = (what, label, icon) => ({
    label,
    icon,
    disabled:
      view.moves.length === 0 ||
      (what === "takeback" && awaitsFirstStone) ||
      view.offers.some((open) => open.what === what),
    run: () => room.command({ type: "offer", room: id, what }),
  });

  const canPlace = room.isMyTurn && !room.pending && view.expects?.action === "play";
  const abort = {
    label: t("tool.abort"),
    icon: "close",
    run: () => room.command({ type: "abort", room: id }),
  };
  return [
    !!view.tournament && {
      label: t("result.standings"),
      icon: "trophy",
      run: () => navigate(`/tournament/${view.tournament}`),
    },
    isCasual &&
      !view.tournament &&
      offer("takeback", t(view.both ? "tool.undo" : "tool.takeback"), "undo"),
    view.both && { ...offer("rematch", t("tool.restart"), "again"), run: () => ask("restart") },
    room.hasHumanOpponent && offer("draw", t("tool.draw"), "draw"),
    mayHaveHelp && {
      label: t("tool.hint"),
      icon: "hint",
      disabled: !canPlace,
      run: () => room.command({ type: "hint", room: id }),
    },
    mayHaveHelp && {
      label: t("tool.threats"),
      icon: "eye",
      pressed: prefs.threats,
      run: () => setPref("threats", !prefs.threats),
    },
    !!view.can_pass && {
      label: t("tool.pass"),
      icon: "pass",
      disabled: !canPlace,
      run: () => room.play("pass"),
    },
    view.can_abort ? abort : { label: t("tool.resign"), icon: "flag", run: () => ask("resign") },
  ];
}

/**
 * @param {Room} room
 * @param {Question} question
 * @param {() => void} dismiss
 * @returns {Prompt}
 */
export function questionPrompt(room, question, dismiss) {
  const run = () =>
    room.command(
      question === "resign"
        ? { type: "resign", room: room.id }
        : { type: "offer", room: room.id, what: "rematch" },
    );
  return {
    title: t(`${question}.question`),
    tone: "question",
    actions: [
      { label: t(`${question}.yes`), style: "primary", run },
      { label: t("resign.no"), run: dismiss },
    ],
  };
}
