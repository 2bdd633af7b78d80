// Passing a room on: its link and QR code, and its game as a file.

/** @import { RoomId } from "wuzi-protocol" */
import { t } from "../i18n.js";
import { session } from "../net/server.js";
import { copyField } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { h, icon } from "../ui/dom.js";

export const FORMATS = /** @type {const} */ (["sgf", "psq", "rif", "pos", "json"]);
/** Names by which every device means itself. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @param {RoomId} room */
export function invitation(room) {
  const title = h("h2", {}, t("invite.title"));
  const origin = reachableOrigin();
  if (!origin) return [title, localNote(), linkField(room)];
  const src = `/api/rooms/${room}/qr.svg?origin=${encodeURIComponent(origin)}`;
  return [
    title,
    h("img", { src, alt: t("invite.qr"), width: 176, height: 176 }),
    h("p", { class: "note" }, t("invite.how")),
    linkField(room),
  ];
}

/** @param {RoomId} room */
export function openShare(room) {
  const links = FORMATS.map((format) =>
    h(
      "a",
      { class: "button", href: `/api/rooms/${room}/record?format=${format}`, download: true },
      icon("download"),
      formatName(format),
    ),
  );
  openDialog(
    t("share.title"),
    linkField(room),
    !reachableOrigin() && localNote(),
    h("div", { class: "button-grid" }, links),
  );
}

/** @param {(typeof FORMATS)[number]} format */
export function formatName(format) {
  return format === "pos" ? t("share.moveList") : format.toUpperCase();
}

/** The origin by which another device reaches the site, if one can. */
export function reachableOrigin() {
  return LOOPBACK.test(location.hostname) ? session.site?.share_origin : location.origin;
}

function localNote() {
  const flag = h("code", {}, `--listen 0.0.0.0:${location.port || 80}`);
  return h("p", { class: "note local-note" }, t("invite.local"), flag);
}

/** @param {RoomId} room */
function linkField(room) {
  return copyField(t("share.link"), `${reachableOrigin() ?? location.origin}/room/${room}`);
}
