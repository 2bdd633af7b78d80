// The dialog in which a tournament is made.

/** @import { System } from "wuzi-protocol" */
import { requestForm } from "../account/form.js";
import { t } from "../i18n.js";
import { chosenSettings } from "../lobby/seek.js";
import { loadVariants, settingsFields } from "../lobby/terms.js";
import { request } from "../net/http.js";
import { prefs, setPref } from "../prefs.js";
import { navigate } from "../router.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { choices, field, toggle } from "../ui/fields.js";

/** @type {System[]} */
const SYSTEMS = ["swiss", "round_robin", "arena"];
const USUAL_CLOCK = { initial: 600, increment: 5 };

export async function openCreation() {
  const variants = await loadVariants();
  // A second tap may have come while they loaded.
  if (!variants || document.querySelector("dialog[open]")) return;
  const { settings } = prefs;
  // Without a clock, one slow player would hold up every round.
  if (!settings.clock && !settings.per_move)
    setPref("settings", { ...settings, clock: USUAL_CLOCK });
  const games = settingsFields(variants);
  const terms = {
    system: SYSTEMS[0],
    double: false,
    private: false,
    accounts_only: false,
    bots: false,
  };
  /** @type {(name: "rounds" | "minutes" | "pause" | "wait", min: number, max: number, value?: number) => HTMLElement} */
  const number = (name, min, max, value) =>
    field(t(`form.${name}`), { name, type: "number", inputmode: "numeric", min, max, value });
  const ownFields = {
    swiss: number("rounds", 1, 30),
    round_robin: toggle(t("form.double"), false, (on) => (terms.double = on)),
    arena: number("minutes", 1, 720, 30),
  };
  const [note, pause] = [h("p", { class: "note" }), number("pause", 0, 604_800, 20)];
  const choose = (/** @type {System} */ system) => {
    terms.system = system;
    setText(note, t(`system.${system}.brief`));
    for (const [name, own] of Object.entries(ownFields)) own.hidden = name !== system;
    pause.hidden = system === "arena";
  };
  const systems = choices(
    t("form.system"),
    SYSTEMS,
    terms.system,
    (one) => t(`system.${one}`),
    choose,
  );
  systems.append(note);
  choose(terms.system);
  const more = h(
    "div",
    { class: "stack" },
    field(t("form.start"), { name: "start", type: "datetime-local" }),
    pause,
    number("wait", 1, 3600, 60),
    h(
      "div",
      {},
      toggle(t("form.public"), true, (on) => (terms.private = !on)),
      toggle(t("form.guests"), true, (on) => (terms.accounts_only = !on)),
      toggle(t("form.bots"), false, (on) => (terms.bots = on)),
    ),
  );
  const form = requestForm(
    t("form.create"),
    async ({ name, start, ...values }) => {
      const numbers = ["rounds", "minutes", "pause", "wait"].map((key) => [
        key,
        values[key] ? Number(values[key]) : undefined,
      ]);
      const { id } = await request("POST", "/api/tournaments", {
        ...terms,
        ...Object.fromEntries(numbers),
        name,
        settings: chosenSettings(),
        starts_at: start ? new Date(`${start}`).getTime() : undefined,
      });
      navigate(`/tournament/${id}`);
    },
    field(t("form.name"), { name: "name", required: true, maxlength: 60 }),
    systems,
    Object.values(ownFields),
    games,
    h("details", { class: "more-options" }, h("summary", {}, t("form.more")), more),
  );
  // The fields keep their choices as the visitor's own, which they are not.
  openDialog(t("event.new"), form).addEventListener("close", () => setPref("settings", settings));
}
