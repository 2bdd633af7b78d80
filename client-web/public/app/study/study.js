// One study, and which of its positions is on the board. `editor.js` changes it.

/** @import { Line } from "wuzi-protocol" */
/** @import { Entry } from "../table/moves.js" */
/** @import { Marks } from "../table/replay.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { TreeNode } from "./tree.js" */
import { colourOfPly } from "../board/scene.js";
import { Emitter } from "../emitter.js";
import { depthFirst, flatten, gameOf, growTree, isAlternative, movesTo, pathTo } from "./tree.js";

export class Study {
  changed = new Emitter();
  /** @type {Marks | undefined} */
  marks;
  /** The last move of the game as it was opened, which its result and its times belong to. */
  #end;

  /** @param {Sheet} sheet */
  constructor({ tree, cursor, end, ...about }) {
    const nodes = growTree(
      tree ?? [{ setup: about.setup ?? undefined }, ...about.moves.map((at) => ({ at }))],
    );
    const game = gameOf(nodes[0]);
    /** All but the tree. Its `moves` are those that it was opened with. */
    this.about = about;
    this.root = nodes[0];
    // After a set-up, `moves` also holds some that were made up to lead to it.
    const last = game[game[0].setup ? game.length - 1 : about.moves.length];
    this.#end = nodes[end ?? -1] ?? last ?? nodes[0];
    // A library opens at its start, and a plain game at its end.
    const isLibrary = nodes.some(isAlternative) && !about.verdict;
    this.node = nodes[cursor ?? -1] ?? (isLibrary ? game[0] : this.#end);
    this.show(this.node);
  }

  /** @returns {Sheet} */
  toSheet() {
    const nodes = [...depthFirst(this.root)];
    const { settings, moves } = this.game;
    const [tree, cursor, end] = [
      flatten(nodes),
      nodes.indexOf(this.node),
      nodes.indexOf(this.#end),
    ];
    const lost = end < 0 && { verdict: null, times_ms: [], swaps: [], fifths: [] };
    return { ...this.about, ...lost, settings, moves, tree, cursor, end };
  }

  /**
   * The position on show.
   * @returns {Line}
   */
  get line() {
    return { settings: this.about.settings, ...movesTo(this.node) };
  }

  /**
   * The main line. Once it is another game, it need not follow the opening rule.
   * @returns {Line}
   */
  get game() {
    const { settings } = this.about;
    const opening = this.#isSameGame ? settings.opening : "none";
    return {
      settings: { ...settings, opening },
      ...movesTo(gameOf(this.root).at(-1) ?? this.root),
    };
  }

  /** How the main line ended, by its record. */
  get result() {
    return this.#isSameGame ? this.about.verdict : null;
  }

  /** Whether the position on show is the one where the record ends. */
  get isAtResult() {
    return this.node === this.#end;
  }

  /** Whether the position on show is one of the game as it was opened. */
  get isInRecord() {
    return pathTo(this.#end).includes(this.node);
  }

  /** Moves after its end, as when one looks why the loser resigned, leave it the same. */
  get #isSameGame() {
    return gameOf(this.root).includes(this.#end);
  }

  /** The first move of the position on show that leaves the main line. */
  get departure() {
    return pathTo(this.node).find(isAlternative);
  }

  get ply() {
    return pathTo(this.node).length - 1;
  }

  /** Where the position on show is in the main line, or left it. */
  get gamePly() {
    return Math.max(0, gameOf(this.root).indexOf(this.departure?.parent ?? this.node));
  }

  /** @returns {Entry[]} */
  get entries() {
    let [{ setup }, number, isAside] = [this.root, 0, false];
    return this.#followedLine()
      .slice(1)
      .map((node) => {
        [setup, number] = node.at ? [setup, number + 1] : [node.setup, 0];
        isAside ||= isAlternative(node);
        const isFork = node.parent?.children.length !== 1;
        const styles = [isAside && "aside", isFork && "fork", node.comment && "commented"];
        const colour = colourOfPly(number + 1, setup);
        return { at: node.at, number, colour, style: styles.filter(Boolean).join(" ") };
      });
  }

  /**
   * @param {TreeNode} node
   * @param {Marks} [marks]
   */
  show(node, marks) {
    for (let step = node; step.parent; step = step.parent) step.parent.followed = step;
    this.node = node;
    this.marks = marks;
    this.changed.emit();
  }

  /** @param {number} ply */
  go(ply) {
    const line = this.#followedLine();
    this.show(line[Math.max(0, Math.min(ply, line.length - 1))]);
  }

  /**
   * @param {number} ply
   * @param {Marks} [marks]
   */
  goInGame(ply, marks) {
    const game = gameOf(this.root);
    for (const node of game) node.followed = undefined;
    this.show(game[Math.max(0, Math.min(ply, game.length - 1))], marks);
  }

  /**
   * Goes to another variation of the latest move that has any.
   * @param {1 | -1} by
   */
  switchVariation(by) {
    const fork = pathTo(this.node).findLast(({ parent }) => parent && parent.children.length > 1);
    if (!fork?.parent) return;
    const { children } = fork.parent;
    this.show(children[(children.indexOf(fork) + by + children.length) % children.length]);
  }

  #followedLine() {
    const line = [this.root];
    for (let node = this.root; node.children.length > 0; line.push(node))
      node = node.children.find((child) => child === node.followed) ?? node.children[0];
    return line;
  }
}
