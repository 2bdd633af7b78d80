// Puts a tournament into the visitor's language.

/** @import { Standing, Tournament, TournamentSummary } from "wuzi-protocol" */
import { loadPhrases, t } from "../i18n.js";
import { playerName } from "../ui/player.js";
import { loadStyle } from "../ui/style.js";
import { dotted, termsOf, timeName } from "../words.js";

await Promise.all([loadPhrases("game"), loadPhrases("tournaments"), loadStyle("tournaments")]);

/** @param {TournamentSummary} tournament */
export function factsOf({ system, rounds, minutes, settings, players }) {
  const length = minutes
    ? timeName(60_000 * minutes, "short")
    : rounds && t("event.rounds", { count: rounds });
  const own = [t(`system.${system}`), length || "", t("event.players", { count: players })];
  return `${dotted(own.filter(Boolean))}\u00a0· ${termsOf(settings)}`;
}

/**
 * @param {Tournament} tournament
 * @param {number | null} ms Until what comes next.
 */
export function stateOf({ status, end, paused, system, round, rounds }, ms) {
  const time = timeName(Math.max(0, ms ?? 0), "long");
  if (end) return t(`end.${end}`);
  if (paused) return t("state.paused");
  if (status === "waiting") return ms === null ? t("state.byHand") : t("state.startsIn", { time });
  if (system === "arena") return t("state.endsIn", { time });
  if (ms !== null) return t("state.nextIn", { number: round + 1, time });
  return t("state.round", { number: Math.max(1, round), count: rounds ?? 0 });
}

/** @param {number} points */
export function pointsName(points) {
  const fraction = { 0.25: "¼", 0.5: "½", 0.75: "¾" }[points % 1] ?? "";
  return `${Math.floor(points) || (fraction ? "" : 0)}${fraction}`;
}

/** @param {Standing} standing */
export function entrantName(standing) {
  return playerName({ ...standing, ai: null });
}
