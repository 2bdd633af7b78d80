// A list that follows changing data without being built anew.

import { h } from "../ui/dom.js";

/**
 * @template Item
 * @typedef {{ element: HTMLElement, update?: (item: Item) => void }} Entry
 */

/**
 * A titled list whose entries keep their place, so that none moves away under a finger.
 * @template Item
 * @param {object} list
 * @param {string} list.name Its class.
 * @param {string} list.title
 * @param {string} [list.whenEmpty] Without this, an empty list is hidden.
 * @param {(item: Item) => string} list.keyOf
 * @param {(item: Item, signal: AbortSignal) => Entry<Item>} list.create
 * @param {AbortSignal} signal
 */
export function keyedList({ name, title, whenEmpty, keyOf, create }, signal) {
  /** @type {Map<string, Entry<Item> & { life: AbortController }>} */
  const entries = new Map();
  const list = h("ul");
  const empty = h("p", { class: "placeholder" }, whenEmpty);
  const element = h(
    "section",
    { class: name, hidden: !whenEmpty },
    h("h2", {}, title),
    list,
    empty,
  );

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
    empty.hidden = items.length > 0;
    element.hidden = items.length === 0 && !whenEmpty;
  }

  signal.addEventListener("abort", () => entries.forEach(({ life }) => life.abort()));
  return { element, show };
}
