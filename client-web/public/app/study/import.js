// Brings a game file to the study, by a drop, a paste or a dialog. The server reads it.

/** @import { Imported, ImportedGame, Move, Settings } from "wuzi-protocol" */
import { Emitter } from "../emitter.js";
import { loadPhrases, t } from "../i18n.js";
import { causeOf, request } from "../net/http.js";
import { navigate } from "../router.js";
import { inTab } from "../storage.js";
import { openDialog } from "../ui/dialog.js";
import { h, icon, setText } from "../ui/dom.js";
import { toast } from "../ui/notices.js";

await loadPhrases("study");

const MAX_BYTES = 4 * 1024 * 1024;

/** What the study holds; it outlasts a visit to another view, and a reload of this tab. */
export const shelf = {
  /** @type {Imported | null} */
  file: null,
  index: 0,
  /** @type {Move[]} What has been played on a free board. */
  sketch: [],
};
Object.assign(shelf, inTab.get("study"));
export const shelfChanged = new Emitter();

/**
 * @param {Imported} file
 * @param {number} [index]
 */
export function shelve(file, index = 0) {
  keep({ file, index, sketch: [] });
  shelfChanged.emit();
}

/** @param {Partial<typeof shelf>} changes */
export function keep(changes) {
  Object.assign(shelf, changes);
  inTab.set("study", shelf);
}

/**
 * @param {Settings} settings
 * @returns {ImportedGame}
 */
export function emptyGame(settings) {
  return { settings, moves: [], black: null, white: null, date: null, verdict: null };
}

/**
 * @param {Blob} file
 * @param {(cause: string) => void} [report]
 */
export async function importRecord(file, report = toast) {
  if (file.size > MAX_BYTES) return report(t("error.too_large"));
  try {
    // The name of a REC file tells who moved first.
    const query = file instanceof File ? `?name=${encodeURIComponent(file.name)}` : "";
    /** @type {Imported} */
    const imported = await request("POST", `/api/records${query}`, file);
    const { games, total } = imported;
    if (games.length === 0) return report(t("study.noGames"));
    if (total > games.length) toast(t("study.firstOnly", { count: games.length, total }));
    shelve(imported);
    navigate("/study");
  } catch (error) {
    report(causeOf(error));
  }
}

export function openImport() {
  const problem = h("p", { class: "problem", role: "alert" });
  const read = (/** @type {Blob} */ file) => importRecord(file, (cause) => setText(problem, cause));
  const text = h("textarea", {
    rows: 5,
    required: true,
    spellcheck: "false",
    placeholder: "h8 i9 h9 …",
  });
  const chooser = h("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => chooser.files?.[0] && read(chooser.files[0]));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    void read(new Blob([text.value]));
  };
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("label", { class: "field" }, h("span", {}, t("study.pasteHere")), text),
    problem,
    h(
      "div",
      { class: "button-grid" },
      h(
        "button",
        { type: "button", class: "button", onclick: () => chooser.click() },
        icon("upload"),
        t("study.chooseFile"),
      ),
      h("button", { class: "button primary" }, t("study.load")),
    ),
    chooser,
  );
  const dialog = openDialog(t("study.import"), form);
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  shelfChanged.on(() => dialog.close(), open.signal);
}
