// Loads a style sheet that a first visit does not need.

import { h } from "./dom.js";

/**
 * A module awaits this, as it does its phrases.
 * @param {"review" | "study"} name
 */
export function loadStyle(name) {
  return new Promise((onload, onerror) => {
    const href = `/style/${name}.css`;
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
