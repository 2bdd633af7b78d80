// What this tab's study holds. It outlasts a visit to another view, and a reload.

/** @import { Imported, Move } from "wuzi-protocol" */
/** @import { Sheet } from "./sheet.js" */
import { Emitter } from "../emitter.js";
import { navigate } from "../router.js";
import { inTab } from "../storage.js";

/** @typedef {Partial<Omit<Imported, "games">> & { games: Sheet[] }} OpenFile */

/** @type {{ file: OpenFile | null, index: number, sketch?: Move[] }} */
const { sketch, ...kept } = { file: null, index: 0, ...inTab.get("study") };
// Release 0.1.0 kept the moves of a free board apart.
if (sketch?.length && kept.file) kept.file.games[kept.index].moves = sketch;

export const shelf = kept;
export const shelfChanged = new Emitter();

/**
 * Shows a game in the study.
 * @param {OpenFile} file
 */
export function shelve(file, index = 0) {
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
