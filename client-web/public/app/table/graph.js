// Black's chance after each move of a reviewed game.

/** @import { Reviewed } from "wuzi-protocol" */
import { t } from "../i18n.js";
import { assign, h, stoneIcon, svg } from "../ui/dom.js";

const MOST_TICKS = 8;
const TICK_STEPS = [1, 2, 5, 10, 20, 50];

export class Graph {
  #cursor = svg("line", { class: "graph-cursor", y1: 0, y2: 1 });

  /**
   * @param {Reviewed} review
   * @param {(ply: number) => void} onPick
   */
  constructor({ chances, decisive, missed_wins }, onPick) {
    const plies = chances.length - 1;
    const curve = chances.map((chance, ply) => `${ply},${(1 - chance).toFixed(3)}`).join(" ");
    /** @type {(ply: number, kind: string) => SVGElement} */
    const marker = (ply, kind) =>
      svg("path", {
        class: `graph-dot ${kind}`,
        d: `M${ply + 1} ${0.1 + 0.8 * (1 - chances[ply + 1])}h0`,
      });
    const plot = svg(
      "svg",
      {
        class: "graph-plot",
        viewBox: `0 0 ${plies} 1`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": t("review.graph"),
      },
      svg("polygon", { class: "graph-black", points: `0,1 ${curve} ${plies},1` }),
      svg("line", { class: "graph-level", x1: 0, x2: plies, y1: 0.5, y2: 0.5 }),
      this.#cursor,
      missed_wins.map(({ ply }) => marker(ply, "missed")),
      decisive && marker(decisive.ply, "decisive"),
    );
    const scrub = (/** @type {PointerEvent} */ event) => {
      const { left, width } = plot.getBoundingClientRect();
      if (event.buttons) onPick(Math.round(((event.x - left) / width) * plies));
    };
    assign(plot, { onpointerdown: scrub, onpointermove: scrub });
    const sides = [stoneIcon("black"), "50%", stoneIcon("white")];
    const chanceAxis = h("div", { class: "graph-chances", "aria-hidden": "true" }, sides);
    this.element = h("div", { class: "graph" }, chanceAxis, plot, moveAxis(plies));
  }

  /** @param {number} ply */
  placeCursor(ply) {
    assign(this.#cursor, { x1: ply, x2: ply });
  }
}

/** @param {number} plies */
function moveAxis(plies) {
  const step = TICK_STEPS.find((each) => plies / each <= MOST_TICKS) ?? 100;
  const axis = h("div", { class: "graph-moves", "aria-hidden": "true" });
  for (let ply = step; ply <= plies; ply += step)
    axis.appendChild(h("span", {}, ply)).style.left = `${(100 * ply) / plies}%`;
  return axis;
}
