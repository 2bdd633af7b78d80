// Challenging an account by its name, and one's score against it.

/** @import { Opponent } from "wuzi-protocol" */
import { loadPhrases, t } from "../i18n.js";
import { chosenSettings } from "../lobby/seek.js";
import { challenge } from "../lobby/start.js";
import { openTerms } from "../lobby/terms.js";

await Promise.all([loadPhrases("account"), loadPhrases("slow")]);

/** @param {string} name */
export function askToChallenge(name) {
  return openTerms(t("challenge.title", { name }), t("challenge.send"), () =>
    challenge(name, chosenSettings()),
  );
}

/** @param {Opponent} opponent */
export function scoreText({ wins, draws, losses }) {
  return t("people.score", { own: wins + draws / 2, theirs: losses + draws / 2 });
}
