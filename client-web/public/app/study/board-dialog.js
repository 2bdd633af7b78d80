// The dialogs that choose a rule and a size: for a new board, and for a game whose file stated none.

/** @import { Settings } from "wuzi-protocol" */
/** @import { Editor } from "./editor.js" */
/** @import { Study } from "./study.js" */
import { coordinatesOf } from "../board/scene.js";
import { t } from "../i18n.js";
import { causeOf, request } from "../net/http.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { choices, select } from "../ui/fields.js";
import { RULES } from "../variants.js";
import { emptySheet } from "./sheet.js";
import { shelve } from "./shelf.js";
import { depthFirst, pointsOf } from "./tree.js";

/** @typedef {Pick<Settings, "rule" | "size">} Board */

const [SMALLEST_SIZE, LARGEST_SIZE] = [5, 26];

/** @param {Board} current */
export function openNewBoard(current) {
  openBoardDialog(t("study.new"), current, SMALLEST_SIZE, async (board) =>
    shelve({ games: [emptySheet(board)] }),
  );
}

/**
 * @param {Study} study
 * @param {Editor} editor
 */
export function openBoardChange(study, editor) {
  const { game } = study;
  const used = new Set([...depthFirst(study.root)].flatMap(pointsOf));
  const needed = [...used].map(coordinatesOf).map(({ column, row }) => Math.max(column, row) + 1);
  const change = async (/** @type {Board} */ board) => {
    if (board.rule === game.settings.rule && board.size === game.settings.size) return;
    await request("POST", "/api/position", { ...game, settings: board });
    editor.changeBoard(board);
  };
  openBoardDialog(
    t("study.rule"),
    game.settings,
    Math.max(SMALLEST_SIZE, ...needed),
    change,
    t("study.ruleAbout"),
  );
}

/**
 * @param {string} title
 * @param {Board} current
 * @param {number} smallest
 * @param {(board: Board) => Promise<void>} choose
 * @param {string} [note]
 */
function openBoardDialog(title, { rule, size }, smallest, choose, note) {
  const problem = h("p", { class: "problem", role: "alert" });
  const sizes = Array.from({ length: LARGEST_SIZE - smallest + 1 }, (_, index) => smallest + index);
  const onclick = async () => {
    done.disabled = true;
    await choose({ rule, size }).then(
      () => dialog.close(),
      (error) => setText(problem, causeOf(error)),
    );
    done.disabled = false;
  };
  /** @type {HTMLButtonElement} */
  const done = h("button", { class: "button primary", onclick }, t("done"));
  const dialog = openDialog(
    title,
    note && h("p", { class: "note" }, note),
    choices(
      t("terms.rule"),
      RULES,
      rule,
      (option) => t(`rule.${option}`),
      (option) => (rule = option),
    ),
    h(
      "label",
      { class: "setting" },
      t("terms.size"),
      select(
        t("terms.size"),
        sizes,
        size,
        (option) => `${option}×${option}`,
        (option) => (size = option),
      ),
    ),
    problem,
    done,
  );
}
