// A game with its variations. Nothing here recurses, since a library's lines can be long.

/** @import { Move, Node as FlatNode, Point, Setup } from "wuzi-protocol" */

/**
 * @typedef {object} TreeNode
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children The main line first.
 * @property {TreeNode} [followed] The child that was last visited, where "next" leads.
 * @property {Move} [at]
 * @property {Setup} [setup] In place of a move, all the stones that are now on the board.
 * @property {string} [comment]
 * @property {Record<Point, string>} [labels]
 */

/**
 * @param {FlatNode[]} flat Depth first.
 * @returns {TreeNode[]} In the same order, so the root is the first.
 */
export function growTree(flat) {
  /** @type {TreeNode[]} */
  const nodes = [];
  for (const { parent: index = nodes.length - 1, at, setup, comment, labels } of flat) {
    const parent = nodes[index] ?? null;
    const node = { parent, children: [], at, setup, comment, labels };
    parent?.children.push(node);
    nodes.push(node);
  }
  return nodes;
}

/**
 * @param {TreeNode} root
 * @returns {Generator<TreeNode>}
 */
export function* depthFirst(root) {
  const waiting = [root];
  for (let node; (node = waiting.pop());) {
    yield node;
    for (let index = node.children.length; index-- > 0;) waiting.push(node.children[index]);
  }
}

/**
 * @param {TreeNode[]} nodes Depth first.
 * @returns {FlatNode[]}
 */
export function flatten(nodes) {
  /** @type {Map<TreeNode | null, number>} */
  const forks = new Map();
  return nodes.map((node, index) => {
    if (node.children.length > 1) forks.set(node, index);
    const { at, setup, comment, labels } = node;
    const parent = node.parent === nodes[index - 1] ? undefined : forks.get(node.parent);
    return { parent, at, setup, comment, labels };
  });
}

/**
 * From the root to the node.
 * @param {TreeNode} node
 */
export function pathTo(node) {
  const path = [node];
  for (let step = node.parent; step; step = step.parent) path.push(step);
  return path.reverse();
}

/**
 * The moves that lead to a node, from the last set-up on.
 * @param {TreeNode} node
 */
export function movesTo(node) {
  const path = pathTo(node);
  const start = path.findLastIndex(({ at }) => !at);
  return { setup: path[start].setup, moves: path.slice(start + 1).flatMap(({ at }) => at ?? []) };
}

/**
 * The game itself: the main line from where its first move is made, as far as it has only moves.
 * @param {TreeNode} root
 */
export function gameOf(root) {
  let node = root;
  while (node.children[0]?.setup) node = node.children[0];
  const game = [node];
  while (node.children[0]?.at) game.push((node = node.children[0]));
  return game;
}

/**
 * Whether a node starts a variation.
 * @param {TreeNode} node
 */
export function isAlternative(node) {
  return !!node.parent && node.parent.children[0] !== node;
}

/**
 * Every point that a node names.
 * @param {TreeNode} node
 */
export function pointsOf({ at, setup, labels = {} }) {
  const stones = setup ? [...setup.black, ...setup.white] : at && at !== "pass" ? [at] : [];
  return [...stones, ...Object.keys(labels)];
}

/**
 * Moves every point of a tree.
 * @param {TreeNode} root
 * @param {(move: Move) => Move} moved
 */
export function movePoints(root, moved) {
  for (const node of depthFirst(root)) {
    const { at, setup, labels } = node;
    node.at = at && moved(at);
    node.setup = setup && {
      ...setup,
      black: setup.black.map(moved),
      white: setup.white.map(moved),
    };
    node.labels =
      labels &&
      Object.fromEntries(Object.entries(labels).map(([point, text]) => [moved(point), text]));
  }
}
