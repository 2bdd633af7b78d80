// A position in an address: `/study?rule=renju&size=15&moves=h8i9`.

/** @import { Imported, Line } from "wuzi-protocol" */
import { request } from "../net/http.js";

/** @param {Line} line */
export function linkTo({ settings: { rule, size }, moves, setup }) {
  const stones = setup && {
    black: setup.black.join(""),
    white: setup.white.join(""),
    to_move: setup.to_move,
  };
  return `/study?${new URLSearchParams({ rule, size: `${size}`, ...stones, moves: moves.join("") })}`;
}

/**
 * The server reads it as a game file, and so says what is wrong with it.
 * @param {URLSearchParams} query
 */
export async function sheetInLink(query) {
  const list = (/** @type {string} */ name) =>
    query
      .get(name)
      ?.toLowerCase()
      .match(/pass|[a-z]\d+|\w+/g) ?? [];
  const setup = (query.has("black") || query.has("white")) && {
    setup: { black: list("black"), white: list("white"), to_move: query.get("to_move") ?? "black" },
  };
  const record = {
    settings: { rule: query.get("rule"), size: Number(query.get("size")) || null },
    moves: [],
    tree: [setup || {}, ...list("moves").map((at) => ({ at }))],
  };
  /** @type {Imported} */
  const { games } = await request("POST", "/api/records", new Blob([JSON.stringify(record)]));
  return games[0];
}
