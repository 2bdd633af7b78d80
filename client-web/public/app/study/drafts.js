// Edited studies that no account holds, kept on this device.

/** @import { Sheet } from "./sheet.js" */
import { onDevice } from "../storage.js";
import { titleOf } from "./sheet.js";

/** @typedef {{ id: string, title: string, saved_at: number, length: number }} Draft */

/** Past that, the smallest goes, which is the least work lost. */
export const MOST_DRAFTS = 50;
/** In millions of characters, for all drafts together. Some browsers store no more than 2.5. */
export const DRAFT_MEGABYTES = 2;

/**
 * The last edited first. Read afresh each time, since other tabs write too.
 * @returns {Draft[]}
 */
export function listDrafts() {
  return onDevice.get("drafts") ?? [];
}

/**
 * @param {string | undefined} id
 * @returns {Sheet | null}
 */
export function readDraft(id) {
  return onDevice.get(`draft.${id}`);
}

/**
 * @param {string} id
 * @param {Sheet} sheet
 * @returns Whether there was room. If not, the draft stays as it last was.
 */
export function writeDraft(id, sheet) {
  const others = listDrafts().filter((other) => other.id !== id);
  const evicted = [...others]
    .sort((one, other) => other.length - one.length)
    .slice(MOST_DRAFTS - 1);
  const draft = {
    id,
    title: titleOf(sheet),
    saved_at: Date.now(),
    length: JSON.stringify(sheet).length,
  };
  const drafts = [draft, ...others.filter((other) => !evicted.includes(other))];
  if (drafts.reduce((sum, { length }) => sum + length, 0) > DRAFT_MEGABYTES * 1e6) return false;
  if (!onDevice.set(`draft.${id}`, sheet)) return false;
  for (const smallest of evicted) onDevice.set(`draft.${smallest.id}`, null);
  return onDevice.set("drafts", drafts);
}

/** @param {string} id */
export function deleteDraft(id) {
  onDevice.set(`draft.${id}`, null);
  onDevice.set(
    "drafts",
    listDrafts().filter((other) => other.id !== id),
  );
}
