// What this tab's study holds. It outlasts a visit to another view, and a reload.

/** @import { Imported, Move } from "wuzi-protocol" */
/** @import { Sheet } from "./sheet.js" */
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { playerChanged } from "../net/server.js";
import { navigate } from "../router.js";
import { inTab } from "../storage.js";
import { confirm } from "../ui/confirm.js";

/** @typedef {Partial<Omit<Imported, "games">> & { games: Sheet[] }} OpenFile */

/** @type {{ file: OpenFile | null, index: number, sketch?: Move[] }} */
const { sketch, ...kept } = { file: null, index: 0, ...inTab.get("study") };
// A tab that was opened with release 0.1.0 holds the moves of a free board apart.
if (sketch?.length && kept.file) kept.file.games[kept.index].moves = sketch;

export const shelf = kept;
export const shelfChanged = new Emitter();

/** Whoever edits what is on the shelf must bring it up to date now. */
export const shelfConsulted = new Emitter();

function hasUnkeptEdits() {
  shelfConsulted.emit();
  return !!shelf.file?.games.some(({ isUnkept }) => isUnkept);
}

addEventListener("beforeunload", (event) => {
  if (!hasUnkeptEdits()) return;
  event.preventDefault();
  // Chrome before 119 heeds only this.
  event.returnValue = true;
});

// What an account has saved must not stay on show for the next person at this tab.
playerChanged.on((former) => {
  const isTheirs = former.account && !hasUnkeptEdits() && shelf.file?.games[shelf.index].version;
  if (!isTheirs) return;
  keep({ file: null, index: 0 });
  shelfChanged.emit();
});

/**
 * Shows a game in the study.
 * @param {OpenFile} file
 */
export async function shelve(file, index = 0) {
  const mayReplace = () =>
    confirm(t("study.discardTitle"), [t("study.discard")], t("study.delete"));
  if (file !== shelf.file && hasUnkeptEdits() && !(await mayReplace())) return;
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
