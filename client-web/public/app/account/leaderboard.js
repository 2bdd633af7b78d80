// The view at /leaderboard: the best people, or the best bots, under each rule.

/** @import { Leader, Leaderboard } from "wuzi-protocol" */
/** @import { Visit } from "../router.js" */
import { loadPhrases, t } from "../i18n.js";
import { causeOf, request } from "../net/http.js";
import { session } from "../net/server.js";
import { prefs } from "../prefs.js";
import { fromQuery, setQuery, setTitle } from "../router.js";
import { fill, h } from "../ui/dom.js";
import { choices } from "../ui/fields.js";
import { profilePath } from "../ui/player.js";
import { loadStyle } from "../ui/style.js";
import { RULES } from "../variants.js";
import { ratingText } from "./rating.js";

await loadStyle("pages");
await loadPhrases("account");

/** @param {Visit} visit */
export function mount({ root }) {
  const shown = {
    rule: fromQuery("rule", RULES) ?? prefs.settings.rule,
    bots: fromQuery("bots", [true, false]) ?? false,
  };
  const board = h("div");
  let newestRequest = 0;

  /** @param {Partial<typeof shown>} change */
  async function load(change) {
    const { rule, bots } = Object.assign(shown, change);
    for (const [name, value] of Object.entries(change)) setQuery(name, value);
    const thisRequest = ++newestRequest;
    /** @type {Leaderboard | string} */
    const answer = await request("GET", `/api/leaderboards/${rule}?bots=${bots}`).catch(causeOf);
    if (thisRequest !== newestRequest) return;
    const placeholder = (/** @type {string} */ text) => h("p", { class: "placeholder" }, text);
    if (typeof answer === "string") fill(board, placeholder(answer));
    else if (answer.leaders.length === 0) fill(board, placeholder(t("leaders.none")));
    else fill(board, table(answer.leaders));
  }

  setTitle(t("nav.leaderboard"));
  const pickers = h(
    "div",
    { class: "pickers" },
    choices(
      t("terms.rule"),
      RULES,
      shown.rule,
      (rule) => t(`rule.${rule}`),
      (rule) => load({ rule }),
    ),
    choices(
      t("leaders.who"),
      [false, true],
      shown.bots,
      (bots) => t(bots ? "leaders.bots" : "leaders.people"),
      (bots) => load({ bots }),
    ),
  );
  fill(
    root,
    h(
      "div",
      { class: "page medium" },
      h("h1", {}, t("nav.leaderboard")),
      h(
        "div",
        { class: "stack" },
        pickers,
        board,
        h("a", { class: "link", href: "/people" }, t("lobby.people")),
      ),
    ),
  );
  return load({});
}

/** @param {Leader[]} leaders */
function table(leaders) {
  const titles = [t("leaders.rank"), t("leaders.player"), t("history.title"), t("leaders.rating")];
  const ranked = leaders.filter(({ provisional }) => !provisional);
  const unranked = leaders.filter(({ provisional }) => provisional);
  const why = h(
    "th",
    { colspan: titles.length, scope: "rowgroup" },
    h("strong", {}, t("leaders.unranked")),
    h("p", { class: "note" }, t("leaders.provisional")),
  );
  return h(
    "table",
    { class: "card leaders" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        titles.map((title) => h("th", {}, title)),
      ),
    ),
    h(
      "tbody",
      {},
      ranked.map((leader, index) => row(leader, index + 1)),
    ),
    unranked.length > 0 &&
      h(
        "tbody",
        { class: "unranked" },
        h("tr", {}, why),
        unranked.map((leader) => row(leader, null)),
      ),
  );
}

/**
 * @param {Leader} leader
 * @param {number | null} rank
 */
function row(leader, rank) {
  return h(
    "tr",
    { class: leader.name === session.player?.name && "mine" },
    h("td", {}, rank === null ? "–" : h("span", { class: "rank" }, rank)),
    h(
      "td",
      {},
      h("a", { class: "player", href: profilePath(leader.name) }, h("bdi", {}, leader.name)),
    ),
    h("td", { class: "note" }, leader.games),
    h("td", {}, h("strong", {}, ratingText(leader))),
  );
}
