// A player's name, with the mark of a program where it is one.

/** @import { SeatView } from "wuzi-protocol" */
import { t } from "../i18n.js";
import { nameOf } from "../words.js";
import { h, icon } from "./dom.js";

/**
 * @param {Pick<SeatView, "name" | "ai" | "account" | "bot"> | null} seat
 * @param {{ isLink?: boolean }} [how] An account's name leads to its profile, unless told not to.
 */
export function playerName(seat, { isLink = true } = {}) {
  // A guest's number tells them from a namesake, so it is never the part that is cut short.
  const [words, number] = nameOf(seat).split(/(?= #\d+$)/);
  const name = number
    ? h("bdi", { class: "numbered" }, h("span", {}, words), number)
    : h("bdi", {}, words);
  const parts = [
    name,
    seat?.ai ? icon("ai") : seat?.bot && h("span", { class: "badge" }, t("seat.bot")),
  ];
  if (!isLink || !seat?.account || !seat.name) return h("span", { class: "player" }, parts);
  return h("a", { class: "player", href: profilePath(seat.name) }, parts);
}

/** @param {string} name */
export function profilePath(name) {
  return `/player/${encodeURIComponent(name)}`;
}
