// A list that follows changing data without being built anew.

import { h } from "../ui/dom.js";

/**
 * @template Item
 * @typedef {{ element: HTMLElement, update?: (item: Item) => void }} Entry
 */

/**
 * A titled list whose entries keep their place, so that none moves away under a finger. It is hidden
 * while it is empty.
 * @template Item
 * @param {object} list
 * @param {string} list.name Its class.
 * @param {string} list.title
 * @param {(item: Item) => string} list.keyOf
 * @param {(item: Item, signal: AbortSignal) => Entry<Item>} list.create
 * @param {AbortSignal} signal
 */
export function keyedList({ name, title, keyOf, create }, signal) {
  /** @type {Map<string, Entry<Item> & { life: AbortController }>} */
  const entries = new Map();
  const list = h("ul");
  const element = h("section", { class: name, hidden: true }, h("h2", {}, title), list);

  /** @param {Item[]} items */
  function show(items) {
    const keys = items.map(keyOf);
    for (const [key, entry] of entries) {
      if (keys.includes(key)) continue;
      entry.life.abort();
      entry.element.parentElement?.remove();
      entries.delete(key);
    }
    items.forEach((item, index) => {
      if (!entries.has(keys[index])) {
        const life = new AbortController();
        const entry = { ...create(item, life.signal), life };
        entries.set(keys[index], entry);
        list.append(h("li", {}, entry.element));
      }
      entries.get(keys[index])?.update?.(item);
    });
    element.hidden = items.length === 0;
  }

  signal.addEventListener("abort", () => entries.forEach(({ life }) => life.abort()));
  return { element, show };
}
