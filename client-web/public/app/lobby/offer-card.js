// A game on offer, as a card. Beside a board it fits into the header, clear of the clocks.

/** @import { SeatView, Settings } from "wuzi-protocol" */
import { t } from "../i18n.js";
import { h, iconButton } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { nameOf, ratingOf, termsOf } from "../words.js";

/**
 * @param {object} offer
 * @param {"challenge" | "arrival"} offer.kind
 * @param {SeatView} offer.from
 * @param {Settings} offer.settings
 * @param {() => unknown} offer.accept
 * @param {() => unknown} offer.decline
 */
export function offerCard({ kind, from, settings, accept, decline }) {
  const rating = from.rating ? ` (${ratingOf(from)})` : "";
  const label = t(`${kind}.from`, { name: nameOf(from) + rating });
  // The name stands apart, so that it alone is cut short where room is scarce.
  const [before, after] = t(`${kind}.from`, { name: "\0" }).split("\0");
  const title = h("strong", {}, before, h("bdi", {}, nameOf(from)), h("span", {}, rating), after);
  const isChallenge = kind === "challenge";
  announce(label);
  return h(
    "section",
    { class: `card offer ${kind}`, "aria-label": label },
    title,
    h("p", { class: "note" }, termsOf(settings)),
    h(
      "button",
      { class: isChallenge ? "button primary" : "button", onclick: accept },
      t(isChallenge ? "challenge.accept" : "accept"),
    ),
    iconButton("close", t(isChallenge ? "decline" : "close"), decline),
  );
}
