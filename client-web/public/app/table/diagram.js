// A position as its stones, which is how the AI and the explorer are asked about it.

/** @import { Colour, Diagram, Line, Setup } from "wuzi-protocol" */
import { colourOfPly, sceneOf } from "../board/scene.js";

/**
 * @param {Line} line
 * @returns {Setup}
 */
export function setupAfter({ settings, moves, setup }) {
  const { stones } = sceneOf(settings.size, moves, setup);
  const of = (/** @type {Colour} */ colour) =>
    stones.filter((stone) => stone.colour === colour).map(({ at }) => at);
  return { black: of("black"), white: of("white"), to_move: colourOfPly(moves.length, setup) };
}

/**
 * @param {Line} line
 * @returns {Diagram}
 */
export function diagramAfter(line) {
  return { rule: line.settings.rule, size: line.settings.size, ...setupAfter(line) };
}
