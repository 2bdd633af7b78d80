// Picks a language, loads the parts of it that are needed, and looks phrases up in it.

import { located } from "./address.js";
import { Emitter } from "./emitter.js";
import { prefs } from "./prefs.js";

/**
 * @typedef {keyof (typeof import("../lang/en/core.js").default
 *   & typeof import("../lang/en/game.js").default
 *   & typeof import("../lang/en/study.js").default
 *   & typeof import("../lang/en/review.js").default
 *   & typeof import("../lang/en/renju.js").default
 *   & typeof import("../lang/en/slow.js").default
 *   & typeof import("../lang/en/rules.js").default
 *   & typeof import("../lang/en/settings.js").default
 *   & typeof import("../lang/en/puzzles.js").default
 *   & typeof import("../lang/en/lessons.js").default
 *   & typeof import("../lang/en/tournaments.js").default
 *   & typeof import("../lang/en/moderation.js").default
 *   & typeof import("../lang/en/embed.js").default
 *   & typeof import("../lang/en/account.js").default)} Key
 */
/**
 * @typedef {"core" | "game" | "study" | "review" | "renju" | "rules" | "slow" | "settings"
 *   | "puzzles" | "lessons" | "tournaments" | "moderation" | "embed" | "account"} Part
 */
/** @typedef {string | ({ other: string } & { [form in Intl.LDMLPluralRule]?: string })} Phrase */
/**
 * @template {{ default: object }} English
 * @typedef {Record<keyof English["default"], Phrase>} Translation
 */

/** The tags of all the folders in `lang/`. */
export let languages = ["en"];
export let language = "en";
export const languageChanged = new Emitter();

/** @type {Partial<Record<string, Phrase>>} */
const phrases = {};
/** @type {Set<Part>} */
const partsInUse = new Set(["core"]);

/**
 * A phrase with its `{places}` filled in. The value `count` picks the plural form.
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  // Every browser test fails on this, so a view cannot forget a part that it uses.
  if (!phrases[key]) console.error(`The phrase ${key} is not loaded.`);
  const phrase = phrases[key] ?? key;
  const text =
    typeof phrase === "string"
      ? phrase
      : (phrase[new Intl.PluralRules(language).select(Number(values.count))] ?? phrase.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    // Only a fraction is written the local way, since a rating must not get a thousands mark.
    return typeof value === "number" && value % 1 ? value.toLocaleString(language) : `${value}`;
  });
}

/**
 * Whether there is such a phrase; a later server may send words that this page lacks.
 * @param {string} key
 * @returns {key is Key}
 */
export function hasPhrase(key) {
  return key in phrases;
}

/**
 * Loads the language that was chosen, or else the browser's.
 * @param {string | null} choice
 */
export async function loadLanguage(choice = prefs.language) {
  if (languages.length === 1) languages = await (await fetch(located("/languages.json"))).json();
  const wishes = [choice ?? [], navigator.languages].flat();
  const chosen = wishes.map(closestLanguage).find(Boolean) ?? "en";
  const parts = await Promise.all([...partsInUse].map((part) => fetchPart(chosen, part)));
  Object.assign(phrases, ...parts);
  language = chosen;
  document.documentElement.lang = chosen;
  languageChanged.emit();
}

/**
 * A module awaits this for the phrases that it needs beyond the core.
 * @param {Part} part
 */
export async function loadPhrases(part) {
  partsInUse.add(part);
  Object.assign(phrases, await fetchPart(language, part));
}

/**
 * @param {string} tag
 * @param {Part} part
 * @returns {Promise<Record<string, Phrase>>}
 */
async function fetchPart(tag, part) {
  return (await import(`../lang/${tag}/${part}.js`)).default;
}

/**
 * Compares by language and script, so that `zh-TW` finds `zh-Hant`.
 * @param {string} wish
 */
function closestLanguage(wish) {
  try {
    const wanted = new Intl.Locale(wish).maximize();
    return languages.find((tag) => {
      const offered = new Intl.Locale(tag).maximize();
      return offered.language === wanted.language && offered.script === wanted.script;
    });
  } catch {
    return undefined;
  }
}
