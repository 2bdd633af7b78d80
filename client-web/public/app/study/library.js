// The dialogs that save a study to an account, and that list the visitor's studies.

/** @import { SavedStudies, SavedStudy } from "wuzi-protocol" */
/** @import { Keeper } from "./keeper.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Study } from "./study.js" */
import { t } from "../i18n.js";
import { causeOf, hasCode, request } from "../net/http.js";
import { session } from "../net/server.js";
import { confirm } from "../ui/confirm.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, iconButton, setText } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { momentName } from "../words.js";
import {
  DRAFT_MEGABYTES,
  MOST_DRAFTS,
  deleteDraft,
  listDrafts,
  readDraft,
  writeDraft,
} from "./drafts.js";
import { drawId, sheetOf, titleOf } from "./sheet.js";
import { shelve } from "./shelf.js";

const TITLE_LENGTH = 100;

/**
 * @param {Study} study
 * @param {Keeper} keeper
 */
export function openSave(study, keeper) {
  if (!session.player?.account) {
    const logIn = h("a", { class: "button primary", href: "/login" }, t("study.logIn"));
    return void openDialog(t("study.save"), h("p", {}, t("study.guestSave")), deviceNote(), logIn);
  }
  const problem = h("p", { class: "problem", role: "alert" });
  const value = titleOf(study.toSheet()).slice(0, TITLE_LENGTH);
  // Safari 15 does not tell which button sent a form. Enter in a field clicks the first.
  let asCopy = false;
  const copy = h(
    "button",
    { class: "button", onclick: () => (asCopy = true), hidden: !study.about.version },
    t("study.saveCopy"),
  );
  const buttons = h(
    "fieldset",
    { class: "sheet-actions" },
    h("button", { class: "button primary", onclick: () => (asCopy = false) }, t("study.save")),
    copy,
  );
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const title = `${new FormData(form).get("title")}`;
    buttons.disabled = true;
    try {
      await keeper.save(title, { asCopy });
      dialog.close();
      toast(t("study.saved"));
    } catch (error) {
      const isTaken = hasCode(error, "stale") || hasCode(error, "not_allowed");
      copy.hidden &&= !isTaken;
      setText(
        problem,
        isTaken
          ? t("study.savedElsewhere")
          : hasCode(error, "too_large")
            ? t("study.accountFull")
            : causeOf(error),
      );
    }
    buttons.disabled = false;
  };
  const title = field(t("study.title"), {
    name: "title",
    required: true,
    maxlength: TITLE_LENGTH,
    value,
  });
  const form = h("form", { class: "stack", onsubmit }, title, problem, buttons);
  const dialog = openDialog(t("study.save"), form);
  title.querySelector("input")?.select();
}

export async function openLibrary() {
  const inAccount = h("div");
  const drafts = listDrafts().map((draft) =>
    row(
      draft,
      () => open(readDraft(draft.id)),
      async () => deleteDraft(draft.id),
    ),
  );
  const open = (/** @type {Sheet | null} */ sheet) => {
    dialog.close();
    if (sheet) void shelve({ games: [sheet] });
  };
  const dialog = openDialog(
    t("study.library"),
    inAccount,
    section(t("study.onDevice"), drafts),
    deviceNote(),
  );
  if (!session.player?.account) return inAccount.remove();
  try {
    /** @type {SavedStudies} */
    const { studies } = await request("GET", "/api/studies");
    const rows = studies.map((study) =>
      row(
        study,
        async () => open(await savedSheet(study.id)),
        () => request("DELETE", `/api/studies/${study.id}`),
      ),
    );
    fill(inAccount, section(t("study.inAccount"), rows));
  } catch (error) {
    fill(inAccount, h("p", { class: "problem" }, causeOf(error)));
  }
}

/**
 * One's own comes with its unsaved edits. Someone else's has no id, so an edit makes a copy.
 * @param {string} id
 * @returns {Promise<Sheet>}
 */
export async function savedSheet(id) {
  /** @type {SavedStudy} */
  const { own, title, version, record } = await request(
    "GET",
    `/api/studies/${encodeURIComponent(id)}`,
  );
  const sheet = { ...sheetOf(JSON.parse(record ?? "")), title };
  if (!own) return { ...sheet, copyOf: id };
  const draft = readDraft(id);
  if (draft && draft.version === version) return draft;
  // Edits to an older version become a study of their own.
  const copy = drawId();
  if (draft && writeDraft(copy, { ...draft, id: copy, version: undefined })) deleteDraft(id);
  return { ...sheet, id, version, editedAt: Date.now() };
}

function deviceNote() {
  return h(
    "p",
    { class: "note" },
    t("study.deviceKeeps", { count: MOST_DRAFTS, size: DRAFT_MEGABYTES }),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function section(title, rows) {
  return h(
    "section",
    {},
    h("h3", {}, title),
    h("ul", { class: "library", "data-empty": t("study.noneYet") }, rows),
  );
}

/**
 * @param {Pick<SavedStudy, "title" | "saved_at">} study
 * @param {() => unknown} open
 * @param {() => Promise<unknown>} remove
 */
function row({ title, saved_at }, open, remove) {
  const tell = (/** @type {unknown} */ error) => setText(day, causeOf(error));
  const onclick = () => Promise.resolve(open()).catch(tell);
  const ask = async () => {
    if (await confirm(t("study.deleteTitle"), [title], t("study.delete")))
      await remove().then(() => item.remove(), tell);
  };
  const day = h("span", { class: "note" }, momentName(saved_at));
  /** @type {HTMLElement} */
  const item = h(
    "li",
    {},
    h("button", { class: "library-entry", onclick }, h("bdi", {}, title), day),
    iconButton("bin", t("study.deleteNamed", { title }), ask),
  );
  return item;
}
