// The view at /people: finding someone to challenge, one's opponents and games, and a guest's nickname.

/** @import { FoundPlayer, FoundPlayers, Opponent, Opponents, OwnGames } from "wuzi-protocol" */
/** @import { Visit } from "../router.js" */
import { loadPhrases, t } from "../i18n.js";
import { finishedRow } from "../lobby/finished.js";
import { causeOf, request } from "../net/http.js";
import { connect, connected, playerChanged, session } from "../net/server.js";
import { setQuery, setTitle, showView } from "../router.js";
import { fill, h } from "../ui/dom.js";
import { field, textInput } from "../ui/fields.js";
import { toast } from "../ui/notices.js";
import { playerName } from "../ui/player.js";
import { askToChallenge, scoreText } from "./challenge.js";
import { ownNickname, requestForm } from "./form.js";

await loadPhrases("slow");

/** A search waits for a pause in the typing. */
const TYPING_MS = 200;

/** @param {Visit} visit */
export async function mount({ root, signal }) {
  await connected();
  if (signal.aborted) return;
  playerChanged.on(showView, signal);
  setTitle(t("lobby.people"));
  const [opponents, games] = [h("section", { class: "rows" }), h("section", { class: "rows" })];
  const page = h(
    "div",
    { class: "page medium stack" },
    h("h1", {}, t("lobby.people")),
    search(signal),
    opponents,
    !session.player?.account && nickname(),
    games,
  );
  fill(root, page);
  try {
    /** @type {[Opponents, OwnGames]} */
    const [met, own] = await Promise.all([
      request("GET", "/api/me/opponents"),
      request("GET", "/api/me/games"),
    ]);
    const finished = own.games.filter(({ result }) => result);
    list(opponents, t("people.opponents"), met.opponents.map(playerRow));
    list(
      games,
      t("people.games"),
      finished.map((game) => finishedRow(game, signal)),
    );
  } catch (error) {
    toast(causeOf(error));
  }
}

/** @param {AbortSignal} signal */
function search(signal) {
  const value = new URLSearchParams(location.search).get("name") ?? "";
  const input = textInput({
    type: "search",
    value,
    placeholder: t("people.search"),
    "aria-label": t("people.search"),
    autocapitalize: "none",
    spellcheck: "false",
  });
  const found = h("section", { class: "rows", "aria-live": "polite" });
  let timer = 0;
  const load = async () => {
    const typed = input.value.trim();
    setQuery("name", typed || null);
    /** @type {FoundPlayers | string} */
    const answer = await request(
      "GET",
      `/api/players${typed && `?search=${encodeURIComponent(typed)}`}`,
    ).catch(causeOf);
    if (typed !== input.value.trim()) return;
    const others =
      typeof answer === "string"
        ? []
        : answer.players.filter(({ id }) => typed || id !== session.player?.id);
    const none =
      typeof answer === "string" ? answer : t(typed ? "people.noneFound" : "people.noneOnline");
    list(found, t(typed ? "people.found" : "people.online"), others.map(playerRow), none);
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(load, TYPING_MS);
  });
  signal.addEventListener("abort", () => clearTimeout(timer));
  void load();
  return [input, found];
}

/**
 * @param {HTMLElement} section
 * @param {string} title
 * @param {HTMLElement[]} rows
 * @param {string} [whenEmpty] Without this, an empty list is hidden.
 */
function list(section, title, rows, whenEmpty) {
  const items = h(
    "ul",
    {},
    rows.map((row) => h("li", {}, row)),
  );
  fill(
    section,
    h("h2", {}, title),
    rows.length > 0 ? items : h("p", { class: "placeholder" }, whenEmpty),
  );
  section.hidden = rows.length === 0 && !whenEmpty;
}

/** @param {FoundPlayer | Opponent} player */
function playerRow(player) {
  const { id, name, account, online } = player;
  const presence = h(
    "span",
    { class: online && "crowd" },
    t(online ? "profile.online" : "profile.offline"),
  );
  const challenge = h(
    "button",
    { class: "button", onclick: () => askToChallenge(name) },
    t("challenge.send"),
  );
  return h(
    "div",
    { class: "row" },
    h(
      "span",
      { class: "row-text" },
      h("strong", {}, playerName({ ...player, ai: null })),
      h("span", { class: "note" }, presence, "wins" in player && ` · ${scoreText(player)}`),
    ),
    account && id !== session.player?.id && challenge,
  );
}

function nickname() {
  const value = ownNickname();
  const form = requestForm(
    t("people.rename"),
    async ({ name }) => {
      toast(t("people.renamed", await request("PUT", "/api/me/nickname", { name })));
      // A new greeting brings the name to the whole page.
      await connect();
    },
    field(t("people.nickname"), { name: "name", required: true, value }),
    h("p", { class: "note" }, t("people.nicknameAbout")),
  );
  return h("section", { class: "card nickname" }, form);
}
