// Starts the page, and handles what concerns no single view.

import { loadLanguage, t } from "./i18n.js";
import { challengeCards } from "./lobby/challenges.js";
import { seekCard } from "./lobby/seek.js";
import "./net/blocks.js";
import { connect, messages } from "./net/server.js";
import { prefChanged, prefs } from "./prefs.js";
import { isPlayingOtherThan, seated } from "./room/rooms.js";
import { main, navigate, showView } from "./router.js";
import { header, renderHeader } from "./shell.js";
import { playSound } from "./sound.js";
import { h } from "./ui/dom.js";
import { notices, toast } from "./ui/notices.js";
import { explain } from "./words.js";

await loadLanguage();
document.body.append(header, main, h("div", { class: "tray" }, notices, challengeCards, seekCard));

messages.on((message) => {
  // A room deals with the errors that name it.
  if (message.type === "error" && !message.room) toast(explain(message));
});

seated.on((room) => {
  if (!isPlayingOtherThan(room)) return navigate(`/room/${room}`);
  toast(t("turn.begunElsewhere"));
  playSound("notice");
});

prefChanged.on(async (name) => {
  if (name === "theme") document.documentElement.dataset.themeWish = prefs.theme;
  if (name === "language") {
    await loadLanguage();
    renderHeader();
    await showView();
  }
});

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  void import("./study/import.js").then(({ importRecord }) => importRecord(file));
});

void connect();
renderHeader();
await showView();
