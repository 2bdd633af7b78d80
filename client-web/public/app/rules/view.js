// The view at /rules: how to play, each rule and each opening, with a diagram.

/** @import { Key } from "../i18n.js" */
/** @import { Visit } from "../router.js" */
/** @import { DIAGRAMS } from "./diagrams.js" */
import { stillBoard } from "../board/canvas.js";
import { loadPhrases, t } from "../i18n.js";
import { setTitle } from "../router.js";
import { fill, h } from "../ui/dom.js";
import { loadStyle } from "../ui/style.js";
import { OPENINGS, RULES } from "../variants.js";
import { diagramScene } from "./diagrams.js";

await loadStyle("pages");
await loadPhrases("game");
await loadPhrases("rules");

const BASICS = /** @type {const} */ (["five", "four", "three"]);
const FOULS = /** @type {const} */ (["double_three", "double_four", "overline"]);

/** @param {Visit} visit */
export function mount({ root, signal }) {
  /** @type {(name: keyof typeof DIAGRAMS, title: Key) => HTMLElement} */
  const topic = (name, title) => {
    const picture = { role: "img", "aria-label": t("rules.diagram", { name: t(title) }) };
    return h(
      "div",
      { class: "topic" },
      h("div", picture, stillBoard(diagramScene(name), signal)),
      h("div", {}, h("h3", {}, t(title)), h("p", {}, t(`rules.${name}`))),
    );
  };
  /** @type {(name: "basics" | "variants" | "renju" | "openings", topics: HTMLElement[]) => HTMLElement} */
  const chapter = (name, topics) =>
    h(
      "section",
      { class: "chapter" },
      h("h2", {}, t(`rules.${name}.title`)),
      h("p", { class: "lead" }, t(`rules.${name}`)),
      h("div", { class: "topics" }, topics),
    );

  setTitle(t("nav.rules"));
  fill(
    root,
    h(
      "div",
      { class: "page" },
      h("h1", {}, t("rules.title")),
      chapter(
        "basics",
        BASICS.map((name) => topic(name, `rules.${name}.title`)),
      ),
      chapter(
        "variants",
        // Renju has the next chapter to itself.
        RULES.filter((name) => name !== "renju").map((name) => topic(name, `rule.${name}`)),
      ),
      chapter(
        "renju",
        FOULS.map((name) => topic(name, `foul.${name}`)),
      ),
      chapter(
        "openings",
        OPENINGS.filter((name) => name !== "none").map((name) => topic(name, `opening.${name}`)),
      ),
    ),
  );
}
