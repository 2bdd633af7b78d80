// The view at /study: what the address names, or else what this tab or this device last held.

/** @import { RoomView } from "wuzi-protocol" */
/** @import { Visit } from "../router.js" */
/** @import { Sheet } from "./sheet.js" */
import { loadPhrases, t } from "../i18n.js";
import { causeOf, hasCode, request } from "../net/http.js";
import { prefs } from "../prefs.js";
import { renameView } from "../router.js";
import { fill } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { loadStyle } from "../ui/style.js";
import { nameOf } from "../words.js";
import { listDrafts, readDraft } from "./drafts.js";
import { importRecord, remarksOn } from "./import.js";
import { savedSheet } from "./library.js";
import { sheetInLink } from "./link.js";
import { StudyScreen } from "./screen.js";
import { emptySheet, sheetOf, titleOf } from "./sheet.js";
import { keep, shelf, shelfChanged, shelve } from "./shelf.js";

await Promise.all([loadPhrases("study"), loadStyle("study")]);

/** @param {Visit} visit */
export async function mount({ root, signal }) {
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());

  /** @type {(sheet: Sheet, remarks: string[], keepInTab: (sheet: Sheet) => void) => StudyScreen} */
  const show = (sheet, remarks, keepInTab) => {
    shown.abort();
    shown = new AbortController();
    const screen = new StudyScreen(sheet, remarks, keepInTab, shown.signal);
    fill(root, screen.element);
    return screen;
  };
  const showShelf = () => {
    const hadFocus = document.activeElement?.matches(".game-picker");
    const file = (shelf.file ??= {
      games: [readDraft(listDrafts()[0]?.id) ?? emptySheet(prefs.settings)],
    });
    const { index } = shelf;
    const sheet = latest(file.games[index]);
    const screen = show(sheet, sheet.isEdited ? [] : remarksOn(file, sheet.warnings), (changed) => {
      file.games[index] = changed;
      keep({});
    });
    if (file.games.length < 2) return;
    const label = (/** @type {number} */ other) => `${other + 1}. ${titleOf(file.games[other])}`;
    const picker = select(t("study.game"), [...file.games.keys()], index, label, (other) =>
      shelve(file, other),
    );
    picker.className = "game-picker";
    fill(screen.seats, picker);
    if (hadFocus) picker.focus();
  };

  shelfChanged.on(showShelf, signal);
  addEventListener("paste", importPasted, { signal });
  const query = new URLSearchParams(location.search);
  const linked = await sheetNamedBy(query).catch((error) => toast(causeOf(error)));
  if (signal.aborted) return;
  if (!linked) return showShelf();

  // Only an edit puts it on the shelf, so that Back leads to what was there.
  const former = shelf.file;
  const own = { games: [linked] };
  const { study } = show(linked, remarksOn({}, linked.warnings), (changed) => {
    if (!changed.id || (changed.version === linked.version && !changed.isEdited)) return;
    own.games[0] = changed;
    if (shelf.file === former || shelf.file === own) keep({ file: own, index: 0 });
    if (!shown.signal.aborted && location.search) renameView("/study");
  });
  const move = parseInt(query.get("move") ?? "");
  if (!Number.isNaN(move)) study.goInGame(move);
}

/**
 * Another tab may have edited it since.
 * @param {Sheet} sheet
 */
function latest(sheet) {
  const draft = readDraft(sheet.id);
  return draft && (draft.editedAt ?? 0) > (sheet.editedAt ?? 0) ? draft : sheet;
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Sheet | void>}
 */
async function sheetNamedBy(query) {
  const [room, id] = [query.get("room"), query.get("id")];
  if (room) return sheetOfRoom(`/api/rooms/${encodeURIComponent(room)}`);
  if (id) return savedSheet(id);
  if (["moves", "black", "white", "rule", "size"].some((name) => query.has(name)))
    return sheetInLink(query).catch((error) =>
      toast(hasCode(error, "bad_record") ? t("study.badLink") : causeOf(error)),
    );
}

/** @param {string} path */
async function sheetOfRoom(path) {
  /** @type {RoomView} */
  const { seats, colours, result } = await request("GET", path);
  if (!result) return toast(t("study.stillRunning"));
  return {
    ...sheetOf(await request("GET", `${path}/record?format=json`)),
    black: nameOf(seats[colours.indexOf("black")]),
    white: nameOf(seats[colours.indexOf("white")]),
  };
}

/** @param {ClipboardEvent} event */
function importPasted({ clipboardData, target }) {
  if (!clipboardData || (target instanceof Element && target.closest("textarea, input"))) return;
  void importRecord(clipboardData.files[0] ?? new Blob([clipboardData.getData("text")]));
}
