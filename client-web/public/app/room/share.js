// Passing a room on: its link and QR code, and its game as a file.

/** @import { RoomId, RoomView } from "wuzi-protocol" */
import { located } from "../address.js";
import { Painter } from "../board/paint.js";
import { sceneOf } from "../board/scene.js";
import { language, loadPhrases, t } from "../i18n.js";
import { session } from "../net/server.js";
import { copyField } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, icon, iconButton } from "../ui/dom.js";

await Promise.all([loadPhrases("game"), loadPhrases("slow"), loadPhrases("embed")]);

const PICTURE_SIDE = 1080;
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

/**
 * @param {RoomView} view
 * @param {number} [ply] The move to point at.
 */
export function openShare(view, ply = view.moves.length) {
  const { room } = view;
  const link = linkTo(room, ply < view.moves.length ? ply : undefined);
  const pictured = h("div", { class: "stack" });
  void offerPicture(pictured, view, ply, link);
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
    copyField(t("share.link"), link),
    ply < view.moves.length && h("p", { class: "note" }, t("share.atMove", { count: ply })),
    !reachableOrigin() && localNote(),
    pictured,
    h("div", { class: "button-grid" }, links),
    embedField(`room/${room}`),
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

/**
 * A path of the site as a link that can be passed on.
 * @param {string} path
 */
export function publicUrl(path) {
  return (reachableOrigin() ?? location.origin) + located(path);
}

/**
 * The HTML with which another site shows something of this one.
 * @param {string} what Its path under `/embed/`.
 */
export function embedField(what) {
  const src = publicUrl(`/embed/${what}`);
  const code = `<iframe src="${src}" title="Wuzi" width="400" height="520" style="max-width:100%;border:0"></iframe>`;
  const [label, note] = [
    t("embed.title"),
    t(session.site?.members_only ? "embed.closed" : "embed.how"),
  ];
  return h(
    "div",
    { class: "field" },
    h("span", {}, label),
    !session.site?.members_only && copyField(label, code),
    h("p", { class: "note" }, note),
  );
}

/**
 * @param {string} path Where it is on this site.
 * @param {string} embedded Its path under `/embed/`.
 */
export function openLinks(path, embedded) {
  openDialog(t("share.brief"), copyField(t("embed.link"), publicUrl(path)), embedField(embedded));
}

export function localNote() {
  const flag = h("code", {}, `--listen 0.0.0.0:${location.port || 80}`);
  return h("p", { class: "note local-note" }, t("invite.local"), flag);
}

/** @param {RoomId} room */
function linkField(room) {
  const field = copyField(t("share.link"), linkTo(room));
  if ("share" in navigator)
    field.append(iconButton("upload", t("share.send"), () => send({ url: linkTo(room) })));
  return field;
}

/**
 * The language is that of the link's preview.
 * @param {RoomId} room
 * @param {number} [ply]
 */
function linkTo(room, ply) {
  const url = new URL(publicUrl(`/room/${room}`));
  if (ply !== undefined) url.searchParams.set("move", `${ply}`);
  if (language !== "en") url.searchParams.set("lang", language);
  return url.href;
}

/**
 * The picture is made first, since a share sheet must open straight after its tap.
 * @param {HTMLElement} place
 * @param {RoomView} view
 * @param {number} ply
 * @param {string} url
 */
async function offerPicture(place, { room, settings, moves, setup, result }, ply, url) {
  const canvas = h("canvas", { width: PICTURE_SIDE, height: PICTURE_SIDE });
  const scene = sceneOf(settings.size, moves.slice(0, ply), setup, 0);
  const line = ply === moves.length ? result?.line : undefined;
  new Painter(canvas, settings.size, true).paint({ ...scene, line }, Infinity, Infinity);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  const files = [new File([blob], `wuzi-${room}.png`, { type: "image/png" })];
  const href = URL.createObjectURL(blob);
  place.closest("dialog")?.addEventListener("close", () => URL.revokeObjectURL(href));
  const onclick = () => send(navigator.canShare?.({ files }) ? { url, files } : { url });
  fill(
    place,
    "share" in navigator &&
      h("button", { class: "button", onclick }, icon("upload"), t("share.send")),
    h(
      "a",
      { class: "button", href, download: files[0].name },
      icon("download"),
      t("share.picture"),
    ),
  );
}

/** @param {ShareData} data Closing the sheet counts as a failure, and needs no word. */
function send(data) {
  navigator.share(data).catch(() => {});
}
