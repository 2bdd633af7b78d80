// The views at /learn and /learn/NAME.

/** @import { Key } from "../i18n.js" */
/** @import { Visit } from "../router.js" */
import { loadPhrases, t } from "../i18n.js";
import { setTitle } from "../router.js";
import { fill, h, icon } from "../ui/dom.js";
import { loadStyle } from "../ui/style.js";
import { LESSONS } from "./lessons.js";
import { LessonScreen, finishedLessons } from "./screen.js";

await Promise.all([loadPhrases("lessons"), loadStyle("puzzles")]);

/** @param {Visit} visit */
export function mount({ root, name, signal }) {
  setTitle(t("learn.title"));
  const lesson = LESSONS.find((known) => known.name === name);
  fill(root, lesson ? new LessonScreen(lesson, signal).element : overview());
}

function overview() {
  const finished = finishedLessons();
  const rows = LESSONS.map(({ name }, index) => {
    const isDone = finished.includes(name);
    return h(
      "a",
      { class: "row", href: `/learn/${name}` },
      h(
        "span",
        { class: isDone ? "lesson-number done" : "lesson-number" },
        isDone ? icon("done") : index + 1,
      ),
      h(
        "span",
        { class: "row-text" },
        h("strong", {}, t(/** @type {Key} */ (`lesson.${name}`))),
        h("span", { class: "note" }, t(/** @type {Key} */ (`lesson.${name}.brief`))),
      ),
      isDone && h("span", { class: "unseen" }, t("learn.done")),
    );
  });
  return h(
    "div",
    { class: "page medium practice" },
    h("h1", {}, t("learn.title")),
    h("p", {}, t("learn.lead"), " ", h("a", { class: "link", href: "/rules" }, t("learn.rules"))),
    h(
      "ol",
      { class: "menu" },
      rows.map((row) => h("li", {}, row)),
    ),
  );
}
