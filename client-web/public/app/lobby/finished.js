// One of the visitor's finished games, as a row that says how it ended.

/** @import { OwnGame, RoomView } from "wuzi-protocol" */
import { stillBoard } from "../board/canvas.js";
import { sceneOf } from "../board/scene.js";
import { loadPhrases, t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { nameOf, reasonName, signed, termsOf } from "../words.js";

await Promise.all([loadPhrases("game"), loadPhrases("slow")]);

/**
 * @param {OwnGame} game
 * @param {AbortSignal} signal
 */
export function finishedRow(game, signal) {
  const { room, settings, moves, setup, seats, you, both, invited, result } = game;
  const opponent = seats.find((seat, index) => seat && index !== you);
  const name = both ? t("lobby.oneScreen") : opponent ? nameOf(opponent) : invited;
  const change = you === null ? undefined : result?.rating_changes?.[you];
  return h(
    "a",
    { class: "row", href: `/room/${room}` },
    stillBoard({ ...sceneOf(settings.size, moves, setup), line: result?.line }, signal),
    h(
      "span",
      { class: "row-text" },
      h("strong", { class: "player" }, h("bdi", {}, name)),
      h("span", {}, outcomeOf(game), change !== undefined && ` · ${signed(change)}`),
      h("span", { class: "note" }, termsOf(settings)),
    ),
  );
}

/** @param {RoomView} view */
function outcomeOf({ result, you, both, colours }) {
  if (!result || result.reason === "aborted")
    return t(result?.called_off ? `calledOff.${result.called_off.how}` : "result.aborted");
  if (result.winner === null) return t("result.draw");
  const title = both
    ? t("result.wins", { name: t(`colour.${colours[result.winner]}`) })
    : t(result.winner === you ? "result.won" : "result.lost");
  return result.reason === "five" ? title : `${title} · ${reasonName(result.reason)}`;
}
