// The front page: every way into a game, and the games that are going on.

/** @import { Visit } from "../router.js" */
import { stillBoard } from "../board/canvas.js";
import { sceneOf } from "../board/scene.js";
import { t } from "../i18n.js";
import { sessionChanged } from "../net/server.js";
import { prefChanged, prefs, setPref } from "../prefs.js";
import { fill, h, icon, setText } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { clockName, dotted, termsOf } from "../words.js";
import { followLobby } from "./feed.js";
import { liveGameList, ownGames, seekList } from "./lists.js";
import { PRESETS } from "./presets.js";
import { LEVELS, chosenSettings, seek, takesAnyClock } from "./seek.js";
import { createRoom } from "./start.js";

/** The picture beside the title. */
const EMBLEM = {
  ...sceneOf(9, "e5 e6 f6 d4 f5 d5 f4 f7 d6 g3 g5 e3 g7 h5 c7 d3 h8 d2 d1 f3 c3 h6 b8".split(" ")),
  line: ["b8", "c7", "d6", "e5", "f4"],
};

/** @param {Visit} visit */
export function mount({ root, signal }) {
  const crowd = h("p", { class: "crowd" });
  const [seeks, live] = [seekList(signal), liveGameList(signal)];
  const hero = h(
    "div",
    { class: "hero" },
    h(
      "div",
      { class: "hero-text" },
      crowd,
      h("h1", {}, t("lobby.title")),
      h("p", { class: "tagline" }, t("lobby.tagline")),
    ),
    h("div", { class: "emblem" }, stillBoard(EMBLEM, signal)),
    h(
      "div",
      { class: "hero-actions" },
      h(
        "button",
        { class: "button primary large", onclick: () => seek(chosenSettings()) },
        t("lobby.play"),
      ),
      termsButton(signal),
    ),
  );
  fill(
    root,
    h(
      "div",
      { class: "page lobby" },
      hero,
      ownGames(signal),
      otherWays(),
      quickGames(),
      seeks.element,
      live.element,
    ),
  );

  followLobby((lobby) => {
    setText(
      crowd,
      dotted([
        t("lobby.online", { count: lobby.online }),
        t("lobby.playing", { count: lobby.playing }),
      ]),
    );
    seeks.show(lobby.seeks);
    live.show(lobby.rooms);
  }, signal);
  // So that a game begins without a wait.
  import("../room/view.js").catch(() => {});
}

/** @param {AbortSignal} signal */
function termsButton(signal) {
  const terms = h("span");
  const render = () => {
    const settings = chosenSettings();
    setText(terms, termsOf(settings, { isAnyClock: takesAnyClock(settings) }));
  };
  render();
  prefChanged.on(render, signal);
  sessionChanged.on(render, signal);
  const onclick = async () => (await import("./terms.js")).openTerms(t("terms.title"), t("done"));
  return h(
    "button",
    { class: "button terms-button", onclick },
    h("span", { class: "unseen" }, t("terms.title")),
    terms,
    icon("sliders"),
  );
}

function otherWays() {
  const casual = () => ({ ...chosenSettings(), rated: false });
  const seat = () => prefs.seat ?? undefined;
  /** @type {(picture: string, name: "ai" | "friend" | "oneScreen", onclick: () => unknown) => HTMLElement} */
  const way = (picture, name, onclick) =>
    h(
      "button",
      { class: "way", onclick },
      icon(picture),
      h(
        "span",
        { class: "row-text" },
        h("strong", {}, t(`lobby.${name}`)),
        h("span", { class: "note" }, t(`lobby.${name}.brief`)),
      ),
    );
  const level = select(
    t("level.label"),
    LEVELS,
    prefs.level,
    (option) => t("level", { level: option }),
    (chosen) => setPref("level", chosen),
  );
  return h(
    "ul",
    { class: "ways" },
    h(
      "li",
      {},
      way("ai", "ai", () => createRoom({ settings: casual(), seat: seat(), ai: prefs.level })),
      level,
    ),
    h(
      "li",
      {},
      way("link", "friend", () => createRoom({ settings: chosenSettings(), seat: seat() })),
    ),
    h(
      "li",
      {},
      way("friends", "oneScreen", () => createRoom({ settings: casual(), both: true })),
    ),
  );
}

function quickGames() {
  const buttons = PRESETS.map(({ pace, clock }) =>
    h(
      "button",
      { class: "preset", onclick: () => seek(chosenSettings(clock)) },
      h("strong", {}, clockName(clock)),
      " ",
      h("span", { class: "note" }, t(`pace.${pace}`)),
    ),
  );
  return h(
    "section",
    { class: "quick" },
    h("h2", {}, t("lobby.quick")),
    h("div", { class: "presets" }, buttons),
  );
}
