// The card of the visitor's seek: the wait for the AI, and whoever else is waiting.

/** @import { OpenSeek } from "wuzi-protocol" */
import { t } from "../i18n.js";
import { prefs } from "../prefs.js";
import { Buttons } from "../ui/buttons.js";
import { h, setText, stoneIcon } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { Ticker, msUntil } from "../ui/ticker.js";
import { termsOf } from "../words.js";
import { followLobby } from "./feed.js";
import { keyedList } from "./keyed-list.js";
import { openSeekRow, othersWaiting } from "./open-seeks.js";
import { amendSeek, cancelSeek, seekBegun, seekChanged, seeking } from "./seek.js";

/** As many as fit on a small phone. The lobby lists them all. */
const OTHERS_SHOWN = 2;

const title = h("h2", { id: "seek-title" });
const terms = h("p", { class: "note" });
const countdown = h("p", { role: "timer" });
const others = h("div");
const buttons = new Buttons("card-actions", "button");
const ticker = new Ticker(render);
const stones = h(
  "div",
  { class: "stone-row busy" },
  ["black", "white", "black", "white", "black"].map(stoneIcon),
);

export const seekCard = h(
  "section",
  { class: "card seek", tabindex: -1, hidden: true, "aria-labelledby": title.id },
  stones,
  title,
  terms,
  countdown,
  others,
  buttons.element,
);

/** @type {AbortController | null} */
let onShow = null;

function render() {
  const { wanted, aiAt } = seeking;
  const ms = aiAt === null ? null : msUntil(aiAt);
  seekCard.hidden = !wanted;
  ticker.follow(ms);
  if (!wanted) {
    onShow?.abort();
    onShow = null;
    return;
  }
  if (!onShow) offerOthers((onShow = new AbortController()).signal);
  const mayMeetAi = !wanted.settings.rated;
  setText(title, t("seek.title"));
  setText(terms, termsOf(wanted.settings, { isAnyClock: !!wanted.any_clock }));
  const waits =
    seeking.isConfirmed || wanted.ai === false || !mayMeetAi ? t("seek.forPerson") : "…";
  setText(countdown, ms === null ? waits : t("seek.countdown", { count: Math.ceil(ms / 1000) }));
  buttons.show([
    mayMeetAi && {
      label: t("seek.aiNow"),
      style: "primary",
      run: () => amendSeek({ ai: true, now: true, level: prefs.level }),
    },
    mayMeetAi &&
      wanted.ai !== false && { label: t("seek.keepWaiting"), run: () => amendSeek({ ai: false }) },
    { label: t("cancel"), style: "quiet", run: cancelSeek },
  ]);
}

/** @param {AbortSignal} signal */
function offerOthers(signal) {
  const keyOf = (/** @type {OpenSeek} */ open) => open.seek;
  const list = keyedList(
    { name: "others", title: t("seek.others"), keyOf, create: openSeekRow },
    signal,
  );
  others.replaceChildren(list.element);
  followLobby((lobby) => list.show(othersWaiting(lobby).slice(0, OTHERS_SHOWN)), signal);
}

seekChanged.on(render);
seekBegun.on(() => {
  announce(t("seek.title"));
  seekCard.focus({ preventScroll: true });
});
