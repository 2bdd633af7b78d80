// What the lobby offers to someone who is alone: the puzzle of the day, and the AI as a ladder.

/** @import { Ladder, Puzzle } from "wuzi-protocol" */
/** @import { Key } from "../i18n.js" */
import { BoardCanvas } from "../board/canvas.js";
import { sceneOf } from "../board/scene.js";
import { t } from "../i18n.js";
import { request } from "../net/http.js";
import { session, sessionChanged } from "../net/server.js";
import { prefs, setPref } from "../prefs.js";
import { assign, fill, h, icon, setText } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { LEVELS } from "./seek.js";

/**
 * It has its full size from the start, so that nothing moves when the puzzle arrives.
 * @param {AbortSignal} signal
 */
export function dailyPuzzle(signal) {
  const board = new BoardCanvas(signal);
  const [task, state] = [h("span", { class: "note" }), h("span", { class: "row-action" })];
  const text = h("span", { class: "row-text" }, h("strong", {}, t("daily.title")), task);
  const link = h("a", { class: "row daily", href: "/puzzles/daily" }, board.element, text, state);
  request("GET", "/api/puzzles/daily").then(
    (/** @type {Puzzle} */ { position, attempt }) => {
      board.show(sceneOf(position.size, [], position));
      setText(task, t(`daily.${position.to_move}`));
      fill(state, attempt?.finished ? [icon("done"), t("daily.solved")] : icon("forward"));
    },
    () => {},
  );
  return link;
}

/**
 * The choice of a level, what the chosen one is like, and a rung for each that fills once it is beaten.
 * @param {AbortSignal} signal
 */
export function ladder(signal) {
  const [character, rungs] = [h("span"), h("div", { class: "rungs", "aria-hidden": "true" })];
  /** @type {number[]} */
  let beaten = [];
  const name = (/** @type {number} */ level) =>
    t("level", { level }) + (beaten.includes(level) ? " ✓" : "");
  const render = () => {
    setText(character, t(/** @type {Key} */ (`level.${prefs.level}`)));
    LEVELS.forEach((level, index) => setText(levels.options[index], name(level)));
    assign(rungs, { title: beaten.length > 0 && t("level.beaten", { levels: beaten.join(" ") }) });
    fill(
      rungs,
      LEVELS.map((level) => h("i", { class: beaten.includes(level) && "beaten" })),
    );
  };
  const levels = select(t("level.label"), LEVELS, prefs.level, name, (level) => {
    setPref("level", level);
    render();
  });
  let askedFor = "";
  const ask = () => {
    if (!session.player || session.player.id === askedFor) return;
    askedFor = session.player.id;
    request("GET", "/api/me/ladder").then(
      (/** @type {Ladder} */ answer) => {
        beaten = answer.beaten;
        render();
      },
      () => {},
    );
  };
  render();
  ask();
  sessionChanged.on(ask, signal);
  return { character, levels, rungs };
}
