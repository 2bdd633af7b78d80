// A tournament's podium, games and crosstable.

/** @import { Standing, Tournament, TournamentGame } from "wuzi-protocol" */
/** @import { Feed } from "./feed.js" */
import { t } from "../i18n.js";
import { h, iconButton } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { playerName } from "../ui/player.js";
import { localName } from "../words.js";
import { openCorrection } from "./actions.js";
import { PLACES_PER_PAGE, table } from "./standings.js";
import { entrantName, pointsName } from "./words.js";

/** Places may be shared. */
const MOST_ON_PODIUM = 5;
/** Of an arena, only the latest are listed. */
const MOST_GAMES_LISTED = 200;

/** @param {Tournament} tournament */
export function podium({ end, standings: all }) {
  const best = all.filter(({ place, points }) => place <= 3 && points > 0).slice(0, MOST_ON_PODIUM);
  const step = (/** @type {Standing} */ one) =>
    h(
      "li",
      { class: `place-${one.place}` },
      entrantName(one),
      h("span", { class: "note" }, t("podium.points", { points: pointsName(one.points) })),
      h("strong", {}, one.place),
    );
  return !!end && best.length > 0 && h("ol", { class: "podium" }, best.map(step));
}

/**
 * A round robin has a column for each opponent, and the others one for each of a player's games.
 * @param {Tournament} tournament
 * @param {{ page: number }} feed
 */
export function crosstable(tournament, { page }) {
  const firstRow = page * PLACES_PER_PAGE + 1;
  const { system, standings: all, games: played, round } = tournament;
  if (played.length === 0) return h("p", { class: "placeholder" }, t("table.noGames"));
  const own = new Map(
    all.map(({ number }) => [number, played.filter(({ numbers }) => numbers.includes(number))]),
  );
  const gamesOf = (/** @type {Standing} */ one) => own.get(one.number) ?? [];
  const longest = Math.max(...all.map((one) => gamesOf(one).length));
  const count = { swiss: round, round_robin: all.length, arena: longest }[system];
  /** @type {(one: Standing, column: number) => TournamentGame[]} */
  const inCell = (one, column) =>
    gamesOf(one).filter((game, index) => {
      if (system === "round_robin")
        return one !== all[column] && game.numbers.includes(all[column].number);
      return system === "swiss" ? game.round === column + 1 : index === column;
    });
  const columns = Array.from({ length: count }, (_, column) => column);
  const grid = table(
    tournament,
    [t("column.points"), ...columns.map((column) => column + 1)],
    (one) => [
      pointsName(one.points),
      ...columns.map((column) => {
        const isSelf = system === "round_robin" && one === all[column];
        return isSelf
          ? "×"
          : h(
              "span",
              {},
              inCell(one, column).map((game) =>
                result(game, one, system === "swiss" ? all : [], firstRow),
              ),
            );
      }),
    ],
    firstRow,
  );
  return [grid, system === "swiss" && h("p", { class: "note" }, t("table.legend"))];
}

/**
 * @param {TournamentGame} game
 * @param {Standing} one
 * @param {Standing[]} ranked To name the opponent by their row.
 * @param {number} firstRow
 */
function result({ numbers, players, scores, room, corrected }, one, ranked, firstRow) {
  const seat = numbers.indexOf(one.number);
  const [score, opponent] = [
    scores?.[seat],
    ranked.findIndex(({ number }) => number === numbers[1 - seat]),
  ];
  const title = [localName(players[1 - seat] ?? t("table.bye")), corrected && t("table.corrected")]
    .filter(Boolean)
    .join(" · ");
  const outcome = { 1: "won", 0: "lost" }[score ?? -1] ?? "";
  return h(
    room ? "a" : "span",
    { class: `cross ${outcome}`, href: room && `/room/${room}`, title },
    score === undefined ? "…" : pointsName(score),
    corrected && "*",
    opponent >= 0 && h("small", {}, firstRow + opponent),
  );
}

/**
 * The latest round first.
 * @param {Tournament} tournament
 * @param {Feed} feed
 */
export function games({ games: played, system, end, may_manage: mayManage }, feed) {
  if (played.length === 0) return h("p", { class: "placeholder" }, t("table.noGames"));
  const row = (/** @type {TournamentGame} */ game) => {
    const { players, scores, room, corrected } = game;
    const [first, second] = players.map((name) =>
      playerName({ name, ai: null, account: false, bot: false }),
    );
    const score = scores?.map(pointsName).join("–") ?? t(end ? "table.uncounted" : "table.running");
    return h(
      "li",
      { class: "row-pair" },
      h(
        room ? "a" : "div",
        { class: "row pairing", href: room && `/room/${room}` },
        first,
        h("strong", {}, score),
        second ?? h("span", { class: "note" }, t("table.bye")),
        corrected && h("span", { class: "note correction" }, t("table.corrected")),
      ),
      mayManage &&
        second &&
        (scores || end) &&
        iconButton("edit", t("manage.correct"), () => openCorrection(game, feed)),
    );
  };
  if (system === "arena")
    return h(
      "section",
      { class: "rows" },
      h("ul", {}, played.slice(-MOST_GAMES_LISTED).reverse().map(row)),
    );
  const rounds = [...new Set(played.map(({ round }) => round))].reverse();
  return rounds.map((number) => {
    const ofRound = played
      .filter(({ round }) => round === number)
      .sort((one, other) => other.players.length - one.players.length);
    return h(
      "section",
      { class: "rows" },
      h("h2", {}, t("table.round", { number })),
      h("ul", {}, ofRound.map(row)),
    );
  });
}

/**
 * @param {Tournament} tournament
 * @param {Feed} feed
 */
export function pager({ players }, feed) {
  const pages = Array.from({ length: Math.ceil(players / PLACES_PER_PAGE) }, (_, page) => page);
  const label = (/** @type {number} */ page) =>
    t("table.page", {
      from: page * PLACES_PER_PAGE + 1,
      to: Math.min(players, (page + 1) * PLACES_PER_PAGE),
    });
  const turnTo = (/** @type {number} */ page) => {
    feed.page = page;
    void feed.refresh();
  };
  return pages.length > 1 && select(t("tab.standings"), pages, feed.page, label, turnTo);
}
