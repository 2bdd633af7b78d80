// The views at /puzzles and /puzzles/ID. `daily` and `next` stand for an id, and are replaced by it.

/** @import { Puzzle } from "wuzi-protocol" */
/** @import { Visit } from "../router.js" */
import { loadPhrases, t } from "../i18n.js";
import { causeOf, hasCode, request } from "../net/http.js";
import { connected } from "../net/server.js";
import { fromQuery, renameView, setTitle, showView } from "../router.js";
import { fill, h } from "../ui/dom.js";
import { emptyState } from "../ui/empty.js";
import { loadStyle } from "../ui/style.js";
import { showHub } from "./hub.js";
import { showPuzzle } from "./screen.js";

await Promise.all([loadPhrases("puzzles"), loadStyle("puzzles")]);

/** @param {Visit} visit */
export async function mount({ root, name, signal }) {
  setTitle(t("nav.puzzles"));
  if (!name) return showHub(root, signal);
  // A first visit must have its cookie, or the attempt would be nobody's.
  await connected();
  const wish = new URLSearchParams(location.search);
  wish.set("repeats", "true");
  try {
    /** @type {Puzzle} */
    const puzzle = await request("GET", `/api/puzzles/${encodeURIComponent(name)}?${wish}`);
    if (signal.aborted) return;
    renameView(`/puzzles/${puzzle.id}${name === "daily" ? "?daily" : location.search}`);
    showPuzzle(root, puzzle, signal);
  } catch (error) {
    if (!signal.aborted) fill(root, whyNone(error, name));
  }
}

/**
 * @param {unknown} error
 * @param {string} name
 */
function whyNone(error, name) {
  if (!hasCode(error, "not_found"))
    return emptyState(
      causeOf(error),
      h("button", { class: "button", onclick: showView }, t("reload")),
    );
  const theme = fromQuery("theme", /** @type {const} */ (["failed", "own"]));
  const noneLeft = t(theme ? `puzzles.noneLeft.${theme}` : "puzzles.noneLeft");
  return emptyState(
    name === "next" ? noneLeft : t("puzzles.missing"),
    location.search &&
      h("a", { class: "button primary", href: "/puzzles/next" }, t("puzzles.another")),
    h("a", { class: "button", href: "/puzzles" }, t("puzzles.all")),
  );
}
