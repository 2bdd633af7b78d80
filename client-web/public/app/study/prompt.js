// What the study says of the position on show, and what it marks on the board.

/** @import { Position } from "wuzi-protocol" */
/** @import { Note, Scene } from "../board/scene.js" */
/** @import { Prompt } from "../table/table.js" */
/** @import { Judge } from "./judge.js" */
/** @import { Study } from "./study.js" */
import { colourOfPly, sceneOf } from "../board/scene.js";
import { t } from "../i18n.js";
import { prefs } from "../prefs.js";
import { factsAt, offeredFifths } from "../table/move-facts.js";
import { reasonName, whyNoWin } from "../words.js";
import { openImport } from "./import.js";

/**
 * @param {Study} study
 * @param {Judge} judge
 * @returns {Prompt}
 */
export function promptOf(study, { position, problem }) {
  const { node, root, departure, line } = study;
  const verdict = verdictOf(study, position);
  const isBlank = root.children.length === 0 && !root.setup;
  const back = departure && {
    label: t("study.toMainLine"),
    run: () => study.goInGame(study.gamePly),
  };
  const facts = study.isInRecord ? factsAt(study.about, line.moves.length) : "";
  const common = { notice: problem || facts, isCalm: !problem };
  if (verdict) {
    const title = verdict.winner
      ? t("result.wins", { name: t(`colour.${verdict.winner}`) })
      : t(verdict.reason === "aborted" ? "result.aborted" : "result.draw");
    const detail = node.comment ?? reasonName(verdict.reason);
    return {
      ...common,
      title,
      detail,
      tone: verdict.winner ? "victory" : "result",
      actions: [back],
    };
  }
  const advice = t(departure ? "replay.variation" : isBlank ? "study.start" : "study.try");
  return {
    ...common,
    title: t("turn.of", { name: t(`colour.${colourOfPly(line.moves.length, line.setup)}`) }),
    detail: node.comment ?? (position?.no_win ? whyNoWin(position.no_win) : advice),
    actions: [
      isBlank && { label: t("study.import"), style: "compact-only", run: openImport },
      back,
    ],
  };
}

/**
 * @param {Study} study
 * @param {Position | undefined} position
 * @param {Scene["notes"]} advice A panel's, which take the place of the study's own.
 * @returns {Scene}
 */
export function sceneOfStudy(study, position, advice) {
  const { node, line } = study;
  const { settings, moves, setup } = line;
  const verdict = verdictOf(study, position);
  const kind = colourOfPly(moves.length, setup);
  /** @type {Partial<Record<string, Note>>} */
  const notes = study.isInRecord ? { ...offeredFifths(study.about, moves.length) } : {};
  for (const { at } of node.children)
    if (at && at !== "pass") notes[at] ??= { kind, text: "", spoken: t("study.nextMove") };
  for (const [at, text] of Object.entries(node.labels ?? {})) notes[at] = { kind: "label", text };
  return {
    ...sceneOf(settings.size, moves, setup, prefs.numbers || verdict ? 0 : Infinity),
    ...study.marks,
    notes: { ...notes, ...advice },
    fouls: position?.fouls,
    line: verdict?.line,
    noWin: position?.no_win?.line,
  };
}

/**
 * Only the record knows of a resignation or a timeout.
 * @param {Study} study
 * @param {Position | undefined} position
 */
function verdictOf(study, position) {
  return position?.verdict ?? (study.isAtResult ? study.about.verdict : null);
}
