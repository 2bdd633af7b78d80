// Shows the view that the address names. Views import this, so it is handed them and imports none.

import { located, pathOf } from "./address.js";
import { Emitter } from "./emitter.js";
import { t } from "./i18n.js";
import { load } from "./load.js";
import { session, sessionChanged } from "./net/server.js";
import { h } from "./ui/dom.js";
import { emptyState } from "./ui/empty.js";

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root Where the view goes.
 * @property {string} name The room or player in the address.
 * @property {AbortSignal} signal Aborted when the visitor moves on.
 */

/**
 * How to load each view, by the first part of its path. The one for "" serves unknown paths too.
 * @typedef {Record<string, () => Promise<{ mount(visit: Visit): void | Promise<void> }>>} Views
 */

export const main = h("main", { tabindex: -1 });
export const navigated = new Emitter();

/** The address that was last on show, apart from the login's own. */
export let pathBeforeLogin = "/";

/** @type {Views} */
let views = {};
let visit = new AbortController();
let shownAddress = "";
let showsBan = false;
let showsDoor = false;

/** @param {Views} all */
export function setViews(all) {
  views = all;
}

/**
 * @param {string} path
 * @param {{ replace?: boolean }} [how]
 */
export function navigate(path, { replace = false } = {}) {
  if (path === address()) return;
  history[replace ? "replaceState" : "pushState"](null, "", located(path));
  void showView().then(() => scrollTo(0, 0));
}

/** Shows the view of the current address afresh. */
export async function showView() {
  const isFirst = !shownAddress;
  if (!/^(\/login|$)/.test(shownAddress)) pathBeforeLogin = shownAddress;
  shownAddress = address();
  [showsBan, showsDoor] = [session.banned, session.isStranger];
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [, section, name = ""] = pathOf().split("/");
  const view = await load(views[showsDoor ? "login" : section] ?? views[""]).catch(() => null);
  if (signal.aborted) return;

  main.replaceChildren();
  setTitle("");
  if (!isFirst) main.focus({ preventScroll: true });
  navigated.emit();
  if (showsBan) return main.append(emptyState(t("error.banned")));
  if (view) return view.mount({ root: main, name: decodeName(name), signal });
  // A browser remembers a module that failed to load, so only a new page can try again.
  const reload = h("button", { class: "button", onclick: () => location.reload() }, t("reload"));
  main.append(emptyState(t("error.offline"), reload));
}

/**
 * The one of `values` that the address names, if any.
 * @template {string | boolean} Value
 * @param {string} name
 * @param {readonly Value[]} values
 */
export function fromQuery(name, values) {
  const named = new URLSearchParams(location.search).get(name);
  return values.find((value) => `${value}` === named) ?? null;
}

/**
 * Keeps a view's choice in the address, so that it outlasts Back and a reload.
 * @param {string} name
 * @param {string | boolean | null} value
 */
export function setQuery(name, value) {
  const url = new URL(location.href);
  if (value === null) url.searchParams.delete(name);
  else url.searchParams.set(name, `${value}`);
  renameView(pathOf() + url.search + url.hash);
}

/**
 * Gives the view on show another address.
 * @param {string} path
 */
export function renameView(path) {
  history.replaceState(null, "", located(path));
  shownAddress = address();
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title ? `${title} · ${siteName()}` : `${siteName()} · ${t("lobby.title")}`;
}

export function siteName() {
  return session.site?.name ?? "Wuzi";
}

function address() {
  return pathOf() + location.search;
}

/** @param {string} name */
function decodeName(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

sessionChanged.on(() => {
  if (session.banned !== showsBan || session.isStranger !== showsDoor) void showView();
});

addEventListener("popstate", () => {
  if (address() !== shownAddress) void showView();
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !isPlain || link.origin !== location.origin) return;
  if (link.hash || link.hasAttribute("download")) return;
  event.preventDefault();
  navigate(pathOf(link) + link.search);
});
