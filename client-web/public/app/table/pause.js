// The pause before a stone that the page plays, so that the eye can follow.

import { reducedMotion } from "../board/canvas.js";

export function pause() {
  return new Promise((resolve) => setTimeout(resolve, reducedMotion.matches ? 100 : 450));
}
