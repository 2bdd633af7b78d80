// A tournament's players in the order of their places.

/** @import { Standing, Tournament } from "wuzi-protocol" */
/** @import { Child } from "../ui/dom.js" */
import { t } from "../i18n.js";
import { h, iconButton } from "../ui/dom.js";
import { localName } from "../words.js";
import { entrantName, pointsName } from "./words.js";

export const PLACES_PER_PAGE = 64;

/** @typedef {"points" | "buchholz" | "berger" | "wins"} Column */
/** @type {Record<Tournament["system"], Column[]>} */
const COLUMNS = {
  swiss: ["points", "buchholz", "berger"],
  round_robin: ["points", "berger"],
  arena: ["points", "wins"],
};

const FOOTNOTES = /** @type {const} */ ({
  swiss: "table.tieBreaks",
  round_robin: "table.berger",
  arena: "table.arena",
});

/**
 * @param {Tournament} tournament
 * @param {(one: Standing) => unknown} [onRemove] What an organiser's button does.
 */
export function standings(tournament, onRemove) {
  const { system, round, end, may_manage: mayManage } = tournament;
  const columns = round > 0 ? COLUMNS[system] : [];
  const mayRemove = mayManage && !end;
  const remove = (/** @type {Standing} */ one) =>
    one.state !== "removed" &&
    iconButton("close", t("manage.remove", { name: localName(one.name) }), () => onRemove?.(one));
  const list = table(
    tournament,
    [
      ...columns.map((column) => t(`column.${column}`)),
      ...(mayRemove ? [h("span", { class: "unseen" }, t("table.removed"))] : []),
    ],
    (one) => [
      ...columns.map((column) => pointsName(one[column])),
      ...(mayRemove ? [remove(one)] : []),
    ],
  );
  return [list, round > 0 && h("p", { class: "note" }, t(FOOTNOTES[system]))];
}

/**
 * @param {Tournament} tournament
 * @param {Child[]} headings
 * @param {(one: Standing) => Child[]} cells
 * @param {number} [firstRow] A crosstable numbers its rows, since a shared place would not tell who an
 *   opponent was.
 */
export function table({ standings: all, you, round }, headings, cells, firstRow) {
  if (all.length === 0) return h("p", { class: "placeholder" }, t("table.empty"));
  const row = (/** @type {Standing} */ one) =>
    h(
      "tr",
      { class: one.number === you?.number && "own" },
      h("td", {}, round > 0 && (firstRow ? firstRow + all.indexOf(one) : one.place)),
      h(
        "th",
        { scope: "row" },
        entrantName(one),
        one.state !== "in" && h("span", { class: "badge" }, t(`table.${one.state}`)),
        one.late && h("span", { class: "badge" }, t("table.late")),
      ),
      cells(one).map((cell) => h("td", {}, cell)),
    );
  const head = h(
    "tr",
    {},
    ["#", t("column.name"), ...headings].map((heading) => h("th", { scope: "col" }, heading)),
  );
  const scroller = {
    class: "card event-table",
    tabindex: 0,
    role: "group",
    "aria-label": t("tab.standings"),
  };
  return h("div", scroller, h("table", {}, h("thead", {}, head), h("tbody", {}, all.map(row))));
}
