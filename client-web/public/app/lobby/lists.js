// The lobby's lists that change: the player's own games, open seeks and live games.

/** @import { ListedRoom, OpenSeek, RoomView } from "wuzi-protocol" */
/** @import { Room } from "../room/room.js" */
/** @import { Entry } from "./keyed-list.js" */
import { BoardCanvas } from "../board/canvas.js";
import { sceneOf } from "../board/scene.js";
import { t } from "../i18n.js";
import { myGames, myGamesChanged } from "../room/rooms.js";
import { h, setText, stoneIcon } from "../ui/dom.js";
import { playerName } from "../ui/player.js";
import { nameOf, ratingOf, termsOf } from "../words.js";
import { keyedList } from "./keyed-list.js";
import { openSeekRow } from "./open-seeks.js";
import { cannotWait } from "./stakes.js";

/** More would push the ways into a new game off the first screen. */
const OWN_GAMES_SHOWN = 4;

/**
 * The most pressing few, and all of them on request.
 * @param {AbortSignal} signal
 */
export function ownGames(signal) {
  const keyOf = (/** @type {RoomView} */ view) => view.room;
  const list = keyedList(
    { name: "own-games", title: t("lobby.yourGames"), keyOf, create: ownGame },
    signal,
  );
  let showsAll = false;
  const onclick = () => {
    showsAll = !showsAll;
    render();
  };
  const more = h("button", { class: "button quiet", onclick });
  const render = () => {
    const games = myGames().sort((one, other) => urgency(other) - urgency(one));
    const shown = showsAll ? games : games.slice(0, OWN_GAMES_SHOWN);
    list.show(shown.flatMap(({ view }) => view ?? []));
    more.hidden = games.length <= OWN_GAMES_SHOWN;
    setText(more, showsAll ? t("lobby.fewerGames") : t("lobby.allGames", { count: games.length }));
  };
  list.element.append(more);
  render();
  myGamesChanged.on(render, signal);
  return list.element;
}

/** @param {Room} room */
function urgency(room) {
  if (cannotWait(room)) return room.isMyTurn ? 3 : 2;
  return room.hasHumanOpponent && room.isMyTurn ? 1 : 0;
}

/** @param {AbortSignal} signal */
export function seekList(signal) {
  const keyOf = (/** @type {OpenSeek} */ open) => open.seek;
  return keyedList(
    {
      name: "seeks",
      title: t("lobby.seeks"),
      whenEmpty: t("lobby.noSeeks"),
      keyOf,
      create: openSeekRow,
    },
    signal,
  );
}

/** @param {AbortSignal} signal */
export function liveGameList(signal) {
  const keyOf = (/** @type {ListedRoom} */ game) => `${game.room} ${game.colours}`;
  return keyedList(
    {
      name: "live-games",
      title: t("lobby.live"),
      whenEmpty: t("tv.none"),
      keyOf,
      create: liveGame,
    },
    signal,
  );
}

/**
 * @param {RoomView} first
 * @param {AbortSignal} signal
 * @returns {Entry<RoomView>}
 */
function ownGame(first, signal) {
  const board = new BoardCanvas(signal);
  const title = h("bdi");
  /** @type {RoomView | undefined} */
  let shown;
  const state = h("span", { class: "row-action" });
  const text = h(
    "span",
    { class: "row-text" },
    h("strong", { class: "player" }, title),
    h("span", { class: "note" }, termsOf(first.settings)),
  );
  return {
    element: h("a", { class: "row", href: `/room/${first.room}` }, board.element, text, state),
    update(view) {
      if (view === shown) return;
      const { settings, moves, seats, you, both, turn, invited } = (shown = view);
      board.show(sceneOf(settings.size, moves, view.setup));
      const opponent = seats[you === 0 ? 1 : 0];
      const name = opponent ? nameOf(opponent) : (invited ?? t("wait.anyone"));
      setText(title, both ? t("lobby.oneScreen") : name);
      setText(state, t(turn === you && !both ? "turn.yours" : "lobby.resume"));
    },
  };
}

/**
 * @param {ListedRoom} game
 * @param {AbortSignal} signal
 * @returns {Entry<ListedRoom>}
 */
function liveGame({ room, seats, colours, settings }, signal) {
  const board = new BoardCanvas(signal);
  const names = seats.map((seat, index) =>
    h(
      "span",
      { class: "live-player" },
      stoneIcon(colours[index]),
      playerName(seat, { isLink: false }),
      h("span", { class: "note" }, ratingOf(seat)),
    ),
  );
  return {
    element: h(
      "a",
      { href: `/room/${room}` },
      board.element,
      names,
      h("span", { class: "note" }, termsOf(settings)),
    ),
    update: ({ moves }) => board.show(sceneOf(settings.size, moves)),
  };
}
