// What this tab's study holds. It outlasts a visit to another view, and a reload.

/** @import { Imported, Move } from "wuzi-protocol" */
/** @import { Sheet } from "./sheet.js" */
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { navigate } from "../router.js";
import { inTab } from "../storage.js";
import { confirm } from "../ui/confirm.js";

/** @typedef {Partial<Omit<Imported, "games">> & { games: Sheet[] }} OpenFile */

/** @type {{ file: OpenFile | null, index: number, sketch?: Move[] }} */
const { sketch, ...kept } = { file: null, index: 0, ...inTab.get("study") };
// Release 0.1.0 kept the moves of a free board apart.
if (sketch?.length && kept.file) kept.file.games[kept.index].moves = sketch;

export const shelf = kept;
export const shelfChanged = new Emitter();

/** @type {(() => boolean) | undefined} */
let isAtRisk;

/**
 * Has the visitor asked before another study replaces one whose edits are kept nowhere else.
 * @param {() => boolean} hasUnkeptEdits
 * @param {AbortSignal} signal
 */
export function guardShelf(hasUnkeptEdits, signal) {
  isAtRisk = hasUnkeptEdits;
  signal.addEventListener("abort", () => (isAtRisk = undefined));
}

/**
 * Shows a game in the study.
 * @param {OpenFile} file
 */
export async function shelve(file, index = 0) {
  const mayReplace = () =>
    confirm(t("study.discardTitle"), [t("study.discard")], t("study.delete"));
  if (file !== shelf.file && isAtRisk?.() && !(await mayReplace())) return;
  keep({ file, index });
  shelfChanged.emit();
  navigate("/study");
}

/**
 * What is too large for the tab's storage must not come back in an older state.
 * @param {Partial<typeof shelf>} changes
 */
export function keep(changes) {
  Object.assign(shelf, changes);
  if (!inTab.set("study", shelf)) inTab.set("study", null);
}
