// Passing messages: toasts for everyone, and announcements for screen readers.

import { fill, h } from "./dom.js";

const TOAST_MS = 5000;
const ANNOUNCEMENTS_KEPT = 4;

const toasts = h("div", { role: "alert" });
const announcements = h("div", { class: "unseen announcements", "aria-live": "polite" });

export const notices = h("div", { class: "notices" }, toasts, announcements);

/** @param {string} text */
export function toast(text) {
  const element = h("p", { class: "toast" }, text);
  fill(toasts, element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** @param {string} text */
export function announce(text) {
  announcements.append(h("p", {}, text));
  if (announcements.childElementCount > ANNOUNCEMENTS_KEPT) announcements.firstChild?.remove();
}
