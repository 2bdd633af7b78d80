// The view at /study: an imported game, the finished game in `?room=`, or a free board.

/** @import { ImportedGame, RoomView, Settings } from "wuzi-protocol" */
/** @import { Visit } from "../router.js" */
import { loadPhrases, t } from "../i18n.js";
import { causeOf, request } from "../net/http.js";
import { prefs } from "../prefs.js";
import { navigate, setTitle } from "../router.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { choices, select } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { nameOf } from "../words.js";
import { emptyGame, importRecord, keep, shelf, shelfChanged, shelve } from "./import.js";
import { openRuleChange } from "./rule.js";
import { StudyScreen } from "./screen.js";

await loadPhrases("study");

/** @param {Visit} visit */
export async function mount({ root, signal }) {
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());

  /**
   * `replace` shows the game once its rule has been changed.
   * @type {(game: ImportedGame, replace?: (changed: ImportedGame) => StudyScreen) => StudyScreen}
   */
  const show = (game, replace = show) => {
    shown.abort();
    shown = new AbortController();
    const onNewBoard = () => openNewBoard(game.settings);
    const onRule = () =>
      openRuleChange(game, screen.replay, (changed) => {
        const { variation, ply } = screen.replay;
        const { replay, ruleButton } = replace(changed);
        replay.variation = variation;
        replay.go(ply);
        ruleButton.focus();
      });
    const screen = new StudyScreen(game, { onNewBoard, onRule }, shown.signal);
    fill(root, screen.element);
    return screen;
  };
  /** @returns {StudyScreen} */
  const showShelf = () => {
    const { file, index } = shelf;
    const hadFocus = document.activeElement?.matches(".game-picker");
    const screen = show(file?.games[index] ?? emptyGame(plain(prefs.settings)), (changed) => {
      const games = file?.games.map((game, other) => (other === index ? changed : game));
      keep({ file: { games: games ?? [changed], total: file?.total ?? 1 } });
      return showShelf();
    });
    if (!file || file.games.length < 2) return screen;
    const label = (/** @type {number} */ other) => `${other + 1}. ${titleOf(file.games[other])}`;
    const picker = select(t("study.game"), [...file.games.keys()], index, label, (other) =>
      shelve(file, other),
    );
    picker.className = "game-picker";
    fill(screen.seats, picker);
    if (hadFocus) picker.focus();
    return screen;
  };

  setTitle(t("nav.study"));
  shelfChanged.on(showShelf, signal);
  addEventListener("paste", importPasted, { signal });
  const query = new URLSearchParams(location.search);
  const room = query.get("room");
  const game = room && (await gameOfRoom(room));
  if (signal.aborted) return;
  const move = parseInt(query.get("move") ?? "");
  if (game) show(game).replay.go(Number.isNaN(move) ? Infinity : move);
  else showShelf();
}

/**
 * A game without names is known by its first moves.
 * @param {ImportedGame} game
 */
function titleOf({ black, white, moves }) {
  return black || white ? `${black ?? "?"} – ${white ?? "?"}` : `${moves.slice(0, 5).join(" ")} …`;
}

/** @param {ClipboardEvent} event */
function importPasted({ clipboardData, target }) {
  if (!clipboardData || (target instanceof Element && target.closest("textarea, input"))) return;
  void importRecord(clipboardData.files[0] ?? new Blob([clipboardData.getData("text")]));
}

/**
 * @param {string} room
 * @returns {Promise<ImportedGame | void>}
 */
async function gameOfRoom(room) {
  try {
    /** @type {RoomView} */
    const { settings, moves, seats, colours, result } = await request(
      "GET",
      `/api/rooms/${encodeURIComponent(room)}`,
    );
    if (!result) return toast(t("study.stillRunning"));
    return {
      ...emptyGame(plain(settings)),
      moves,
      black: nameOf(seats[colours.indexOf("black")]),
      white: nameOf(seats[colours.indexOf("white")]),
      verdict: { ...result, winner: result.winner === null ? null : colours[result.winner] },
    };
  } catch (error) {
    toast(causeOf(error));
  }
}

/**
 * In the study only the rule and the size count.
 * @param {Pick<Settings, "rule" | "size">} settings
 * @returns {Settings}
 */
function plain({ rule, size }) {
  return { rule, size, opening: "none", clock: null, rated: false };
}

/** @param {Settings} current */
async function openNewBoard({ rule, size }) {
  /** @type {Settings[] | void} */
  const variants = await request("GET", "/api/variants").catch((error) => toast(causeOf(error)));
  if (!variants) return;
  const start = () => {
    dialog.close();
    shelve({ games: [emptyGame(plain({ rule, size }))], total: 1 });
    navigate("/study");
  };
  const rules = [...new Set(variants.map((variant) => variant.rule))];
  const sizes = [...new Set([...variants.map((variant) => variant.size), size])];
  const dialog = openDialog(
    t("study.new"),
    choices(
      t("terms.rule"),
      rules,
      rule,
      (option) => t(`rule.${option}`),
      (option) => (rule = option),
    ),
    choices(
      t("terms.size"),
      sizes,
      size,
      (option) => `${option}×${option}`,
      (option) => (size = option),
    ),
    h("button", { class: "button primary", onclick: start }, t("done")),
  );
}
