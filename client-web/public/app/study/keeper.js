// Keeps a study while it is worked on: in the tab, on the device, and when asked in the account.

/** @import { SavedStudy } from "wuzi-protocol" */
/** @import { Editor } from "./editor.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Study } from "./study.js" */
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { RequestError, request } from "../net/http.js";
import { DRAFT_MEGABYTES, deleteDraft, readDraft, writeDraft } from "./drafts.js";
import { drawId, fileOf } from "./sheet.js";
import { shelfConsulted } from "./shelf.js";

/** Writing out a large tree takes too long to do at every key. */
const SETTLE_MS = 500;
const SAVED_MEGABYTES = 4;

export class Keeper {
  changed = new Emitter();
  #study;
  #keepInTab;
  #timer = 0;
  #edits = 0;
  #draftedEdits = 0;
  /** Whether the tab has yet to note the position on show. */
  #isBehind = false;
  /** The `editedAt` of the draft as this tab last knew it. */
  #draftedAt;

  /**
   * @param {Study} study
   * @param {Editor} editor
   * @param {(sheet: Sheet) => void} keepInTab
   * @param {AbortSignal} signal
   */
  constructor(study, editor, keepInTab, signal) {
    this.#study = study;
    this.#keepInTab = keepInTab;
    this.#draftedAt = study.about.editedAt;
    study.changed.on(() => (this.#isBehind = true), signal);
    editor.edited.on(() => {
      clearTimeout(this.#timer);
      // The first is written at once, since it also takes a link out of the address.
      if (this.#edits++ === 0) this.#write();
      else this.#timer = setTimeout(() => this.#write(), SETTLE_MS);
    }, signal);
    const flush = () => this.#isBehind && this.#write();
    signal.addEventListener("abort", flush);
    addEventListener("pagehide", flush, { signal });
    document.addEventListener("visibilitychange", flush, { signal });
    shelfConsulted.on(flush, signal);
  }

  /** Says so if the last edits would not outlast the tab. */
  get warning() {
    return this.#study.about.isUnkept ? t("study.tooLargeToKeep", { count: DRAFT_MEGABYTES }) : "";
  }

  /**
   * Saves to the account.
   * @param {string} title
   * @param {{ asCopy?: boolean }} [how]
   */
  async save(title, { asCopy = false } = {}) {
    const { about } = this.#study;
    const [file, edits, draft] = [
      fileOf(this.#study.toSheet()),
      this.#edits,
      (about.id ??= drawId()),
    ];
    if (file.size > SAVED_MEGABYTES * 2 ** 20) {
      const message = t("study.tooLargeToSave", { count: SAVED_MEGABYTES });
      throw new RequestError({ code: "study_too_large", message });
    }
    const id = asCopy ? drawId() : draft;
    const query = new URLSearchParams({ title, after: `${(!asCopy && about.version) || 0}` });
    /** @type {SavedStudy} */
    const saved = await request("PUT", `/api/studies/${id}?${query}`, file);
    const isEdited = edits !== this.#edits;
    Object.assign(about, {
      id,
      title: saved.title,
      version: saved.version,
      isEdited,
      isUnkept: false,
    });
    if (readDraft(draft)?.editedAt === this.#draftedAt) deleteDraft(draft);
    this.#draftedEdits = edits;
    this.#write();
  }

  /** If another tab has edited the draft meanwhile, each keeps a study of its own. */
  #ownId() {
    const { about } = this.#study;
    const stored = readDraft(about.id);
    if (stored && stored.editedAt !== this.#draftedAt)
      [about.id, about.version] = [undefined, undefined];
    return (about.id ??= drawId());
  }

  #write() {
    clearTimeout(this.#timer);
    this.#isBehind = false;
    // A tab that only looks at a draft must not undo what another has written.
    const id = this.#edits !== this.#draftedEdits && this.#ownId();
    const sheet = this.#study.toSheet();
    if (id)
      sheet.isUnkept = this.#study.about.isUnkept = !writeDraft(id, { ...sheet, isUnkept: false });
    if (id && !sheet.isUnkept) this.#draftedAt = sheet.editedAt;
    this.#draftedEdits = this.#edits;
    this.#keepInTab(sheet);
    this.changed.emit();
  }
}
