// The dialog in which the terms of a game are chosen.

/** @import { Opening, Seat, Settings, TimeControl } from "wuzi-protocol" */
import { loadPhrases, t } from "../i18n.js";
import { causeOf, request } from "../net/http.js";
import { session } from "../net/server.js";
import { prefs, setPref } from "../prefs.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, setText } from "../ui/dom.js";
import { choices, field, select, toggle } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { KNOWS } from "../variants.js";
import { clockName, paceName } from "../words.js";
import { LEVELS, PRESETS } from "./seek.js";

await loadPhrases("settings");

/** @type {(Seat | null)[]} */
const SEATS = [null, 0, 1];

/** @type {Record<"casual" | "gomoku" | "renju" | "classic" | "china" | "vietnam", Pick<Settings, "rule" | "size" | "opening">>} */
const VARIANTS = {
  casual: { rule: "freestyle", size: 15, opening: "none" },
  gomoku: { rule: "standard", size: 15, opening: "swap2" },
  renju: { rule: "renju", size: 15, opening: "taraguchi10" },
  classic: { rule: "renju", size: 15, opening: "rif" },
  china: { rule: "freestyle", size: 15, opening: "swap1" },
  vietnam: { rule: "long_caro", size: 19, opening: "none" },
};

const SLOW_PACES = [1, 3, 7, 14].map((days) => days * 86_400);
const RATED_CLOCK = PRESETS[2].clock;

/** @type {Settings[] | undefined} */
let knownVariants;

/**
 * Every change is kept at once, so closing the dialog loses nothing.
 * @param {string} title
 * @param {string} confirmLabel
 * @param {() => void} [onConfirm] Given for a challenge, which needs no options for seeks.
 */
export async function openTerms(title, confirmLabel, onConfirm) {
  const variants = await loadVariants();
  // A second tap may have come while they loaded.
  if (!variants || document.querySelector("dialog[open] .dialog-end")) return;
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close();
    onConfirm?.();
  };
  const clock = h("div", { class: "stack" }, clockFields());
  const form = h(
    "form",
    { class: "stack", onsubmit },
    variantFields(variants),
    clock,
    choices(
      t("terms.first"),
      SEATS,
      prefs.seat,
      (seat) => t(`terms.first.${seat ?? "lot"}`),
      (seat) => setPref("seat", seat),
    ),
    h(
      "div",
      {},
      ratedField(clock),
      toggle(t("terms.listed"), prefs.listed, (listed) => setPref("listed", listed)),
      !onConfirm && seekFields(),
    ),
    h("div", { class: "dialog-end" }, h("button", { class: "button primary" }, confirmLabel)),
  );
  const dialog = openDialog(title, form);
}

/**
 * The fields for a game's settings alone.
 * @param {Settings[]} variants
 */
export function settingsFields(variants) {
  const clock = h("div", { class: "stack" }, clockFields());
  return [...variantFields(variants), clock, ratedField(clock)];
}

/** Null, after a word to the visitor, if they cannot be had. */
export async function loadVariants() {
  try {
    return (knownVariants ??= /** @type {Settings[]} */ (
      await request("GET", `/api/variants?knows=${KNOWS}`)
    ));
  } catch (error) {
    toast(causeOf(error));
    return null;
  }
}

/** @param {Partial<Settings>} changes */
function change(changes) {
  setPref("settings", { ...prefs.settings, ...changes });
}

/**
 * A preset, which sets the rule, the size and the opening at once; and each of those.
 * @param {Settings[]} allowed
 */
function variantFields(allowed) {
  const names = /** @type {(keyof typeof VARIANTS)[]} */ (Object.keys(VARIANTS));
  const parts = h("div", { class: "stack" }, partFields(allowed));
  const picker = select(
    t("terms.preset"),
    [...names, null],
    null,
    (name) => t(name ? `preset.${name}` : "clock.custom"),
    (name) => {
      if (name) change(VARIANTS[name]);
      fill(parts, partFields(allowed));
    },
  );
  const showFittingPreset = () => {
    const { rule, size, opening } = prefs.settings;
    const fits = (/** @type {keyof typeof VARIANTS} */ name) =>
      `${Object.values(VARIANTS[name])}` === `${[rule, size, opening]}`;
    picker.selectedIndex = names.some(fits) ? names.findIndex(fits) : names.length;
  };
  showFittingPreset();
  parts.addEventListener("change", showFittingPreset);
  return [h("label", { class: "setting first" }, t("terms.preset"), picker), parts];
}

/**
 * Only the server knows which openings go with a rule and a size.
 * @param {Settings[]} allowed
 */
function partFields(allowed) {
  const ruleNote = h("p", { class: "note" });
  const openings = h("div");
  const renderOpenings = () => {
    const { rule, size } = prefs.settings;
    const fitting = allowed
      .filter((other) => other.rule === rule && other.size === size)
      .map(({ opening }) => opening);
    if (!fitting.includes(prefs.settings.opening)) change({ opening: "none" });
    ruleNote.textContent = t(`rule.${rule}.brief`);
    fill(openings, openingField(fitting));
  };
  const changeBoard = (/** @type {Partial<Settings>} */ changes) => {
    change(changes);
    renderOpenings();
  };
  renderOpenings();
  const rules = [...new Set(allowed.map(({ rule }) => rule))];
  const sizes = [...new Set(allowed.map(({ size }) => size))];
  const ruleField = choices(
    t("terms.rule"),
    rules,
    prefs.settings.rule,
    (rule) => t(`rule.${rule}`),
    (rule) => changeBoard({ rule }),
  );
  ruleField.append(ruleNote);
  return [
    ruleField,
    choices(
      t("terms.size"),
      sizes,
      prefs.settings.size,
      (size) => `${size}×${size}`,
      (size) => changeBoard({ size }),
    ),
    openings,
  ];
}

/** @param {Opening[]} fitting */
function openingField(fitting) {
  const note = h("p", { class: "note", "aria-live": "polite" });
  const explain = () => setText(note, t(`opening.${prefs.settings.opening}.brief`));
  const chips = choices(
    t("terms.opening"),
    fitting,
    prefs.settings.opening,
    (opening) => t(`opening.${opening}`),
    (opening) => {
      change({ opening });
      explain();
      note.scrollIntoView({ block: "nearest" });
    },
  );
  explain();
  chips.append(note);
  return chips;
}

function clockFields() {
  const { clock, per_move: perMove } = prefs.settings;
  /** @type {TimeControl} */
  const custom = { initial: 420, increment: 5, ...clock };
  const presets = [null, ...PRESETS.map((preset) => preset.clock)];
  const current = presets.find((preset) => clockName(preset) === clockName(clock));

  /** @type {(part: keyof TimeControl, unit: number) => (event: { target: HTMLInputElement }) => void} */
  const edit =
    (part, unit) =>
    ({ target }) => {
      if (!target.validity.valid) return;
      custom[part] = Math.round(target.valueAsNumber * unit);
      change({ clock: { ...custom } });
    };
  const number = { type: "number", required: true, inputmode: "decimal" };
  const inputs = h(
    "fieldset",
    { class: "field-pair" },
    field(t("clock.minutes"), {
      ...number,
      min: 0.05,
      max: 1440,
      step: "any",
      value: custom.initial / 60,
      oninput: edit("initial", 60),
    }),
    field(t("clock.increment"), {
      ...number,
      min: 0,
      max: 3600,
      value: custom.increment,
      oninput: edit("increment", 1),
    }),
  );
  inputs.hidden = inputs.disabled = current !== undefined;
  const chips = choices(
    t("terms.clock"),
    [...presets, custom, ...SLOW_PACES],
    perMove ?? (current === undefined ? custom : current),
    (option) => {
      if (typeof option === "number") return paceName(option);
      return option === custom ? t("clock.custom") : clockName(option);
    },
    (option) => {
      inputs.hidden = inputs.disabled = option !== custom;
      if (typeof option === "number") change({ clock: null, per_move: option });
      else change({ clock: option && { ...option }, per_move: undefined });
    },
  );
  return [chips, inputs];
}

/** @param {HTMLElement} clock Holds the clock's fields: a rated game needs one. */
function ratedField(clock) {
  if (!session.player?.account) return null;
  return toggle(t("terms.ratedWish"), prefs.settings.rated, (rated) => {
    change({ rated });
    if (!rated || prefs.settings.clock || prefs.settings.per_move) return;
    change({ clock: { ...RATED_CLOCK } });
    fill(clock, clockFields());
  });
}

function seekFields() {
  const levelName = (/** @type {number | null} */ level) =>
    level ? t("level", { level }) : t("level.auto");
  const level = select(
    t("terms.standIn"),
    [null, ...LEVELS],
    prefs.standInLevel,
    levelName,
    (chosen) => setPref("standInLevel", chosen),
  );
  return [
    toggle(t("terms.anyClock"), prefs.anyClock, (anyClock) => setPref("anyClock", anyClock)),
    toggle(t("terms.bots"), prefs.bots, (bots) => setPref("bots", bots)),
    h("label", { class: "setting" }, t("terms.standIn"), level),
  ];
}
