// Ratings as pages show them: the figure, and its graph.

/** @import { RatingPoint, RuleRating } from "wuzi-protocol" */
import { language, t } from "../i18n.js";
import { h, svg } from "../ui/dom.js";

const GRID_STEP = 50;

/** @param {RuleRating} rating */
export function ratingText({ rating, provisional }) {
  return `${Math.round(rating)}${provisional ? "?" : ""}`;
}

/** @param {number} time Milliseconds since 1970. */
export function dateText(time) {
  return new Date(time).toLocaleDateString(language, { dateStyle: "medium" });
}

/**
 * One step to the right for each game.
 * @param {RatingPoint[]} points
 */
export function ratingGraph(points) {
  if (points.length === 0) return h("p", { class: "placeholder" }, t("profile.noRating"));
  const ratings = [points[0].rating - points[0].change, ...points.map(({ rating }) => rating)];
  const low = (Math.ceil(Math.min(...ratings) / GRID_STEP) - 1) * GRID_STEP;
  const high = (Math.floor(Math.max(...ratings) / GRID_STEP) + 1) * GRID_STEP;
  const [width, height] = [points.length, high - low];
  const curve = ratings.map((rating, game) => `${game},${high - rating}`).join(" ");
  const label = t("profile.graph", { from: ratings[0], to: ratings[width] });
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": label,
    },
    [0, height / 2, height].map((y) => svg("line", { x1: 0, x2: width, y1: y, y2: y })),
    svg("polygon", { points: `0,${height} ${curve} ${width},${height}` }),
    svg("polyline", { points: curve }),
    svg("path", { d: `M${width} ${high - ratings[width]}h0` }),
  );
  const scale = (/** @type {string} */ axis, /** @type {(string | number)[]} */ marks) =>
    h(
      "div",
      { class: axis },
      marks.map((mark) => h("span", {}, mark)),
    );
  return h(
    "div",
    { class: "card rating-graph" },
    scale("scale-y", [high, (high + low) / 2, low]),
    picture,
    scale("scale-x", [points[0].at, points[width - 1].at].map(dateText)),
  );
}
