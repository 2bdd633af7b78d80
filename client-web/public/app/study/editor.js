// Every change to a study, each of which can be undone.

/** @import { Colour, Move, Point, Settings, Setup } from "wuzi-protocol" */
/** @import { Study } from "./study.js" */
/** @import { TreeNode } from "./tree.js" */
import { mirrored, turned } from "../board/symmetry.js";
import { Emitter } from "../emitter.js";
import { setupAfter } from "../table/diagram.js";
import { RULED_ENDINGS } from "./sheet.js";
import { isAlternative, movePoints, pathTo } from "./tree.js";

/**
 * @typedef {object} Edit
 * @property {() => void} apply
 * @property {() => void} revert
 * @property {TreeNode} before The node on show.
 * @property {TreeNode} after
 */

const UNDO_STEPS = 1000;

export class Editor {
  edited = new Emitter();
  #study;
  /** @type {Edit[]} */
  #done = [];
  /** @type {Edit[]} */
  #undone = [];
  /**
   * The comment that is being typed, which is undone as a whole.
   * @type {{ edit: Edit | undefined, changes: { comment?: string } } | undefined}
   */
  #typing;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
  }

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  undo() {
    const edit = this.#done.pop();
    if (!edit) return;
    this.#undone.push(edit);
    edit.revert();
    this.#tell(edit.before);
  }

  redo() {
    const edit = this.#undone.pop();
    if (!edit) return;
    this.#done.push(edit);
    edit.apply();
    this.#tell(edit.after);
  }

  /**
   * Plays on from the position on show, and adds the moves that the tree lacks.
   * @param {Move[]} moves
   */
  play(moves) {
    let [fork, known] = [this.#study.node, 0];
    for (let next; (next = fork.children.find(({ at }) => at && at === moves[known])); known++)
      fork = next;
    if (known === moves.length) return this.#study.show(fork);
    /** @type {TreeNode} */
    const first = { parent: fork, children: [], at: moves[known] };
    let last = first;
    for (const at of moves.slice(known + 1))
      [last] = last.children = [{ parent: last, children: [], at }];
    this.#assign(fork, { children: [...fork.children, first] }, last);
  }

  /** Makes the variation on show the main line of the move that it starts at. */
  promote() {
    const start = pathTo(this.#study.node).findLast(isAlternative);
    if (!start?.parent) return;
    const others = start.parent.children.filter((other) => other !== start);
    this.#assign(start.parent, { children: [start, ...others] });
  }

  /** Deletes the move on show, with all that follows it. */
  remove() {
    const { node } = this.#study;
    if (!node.parent) return;
    const children = node.parent.children.filter((other) => other !== node);
    this.#assign(node.parent, { children }, node.parent);
  }

  /**
   * @param {TreeNode} node
   * @param {string} text
   */
  comment(node, text) {
    const changes = { comment: text || undefined };
    const last = this.#done.at(-1);
    if (last && last === this.#typing?.edit && last.after === node) {
      Object.assign(this.#typing.changes, changes);
      last.apply();
      return this.#tell(node);
    }
    this.#assign(node, changes, node);
    this.#typing = { edit: this.#done.at(-1), changes };
  }

  /**
   * Takes a label off a point, or else puts one there.
   * @param {Point} point
   * @param {string} text Empty for the first free letter.
   */
  toggleLabel(point, text) {
    const { node } = this.#study;
    const { [point]: old, ...labels } = node.labels ?? {};
    const letter = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find(
      (one) => !Object.values(labels).includes(one),
    );
    if (!old) labels[point] = text || letter || "?";
    this.#assign(node, { labels: Object.keys(labels).length > 0 ? labels : undefined });
  }

  /**
   * Takes a stone of that colour off a point, or else puts one there.
   * @param {Point} point
   * @param {Colour} colour
   */
  toggleStone(point, colour) {
    const old = setupAfter(this.#study.line);
    const without = (/** @type {Point[]} */ stones) => stones.filter((at) => at !== point);
    const setup = { ...old, black: without(old.black), white: without(old.white) };
    if (!old[colour].includes(point)) setup[colour].push(point);
    this.#setUp(setup);
  }

  switchSide() {
    const setup = setupAfter(this.#study.line);
    this.#setUp({ ...setup, to_move: setup.to_move === "black" ? "white" : "black" });
  }

  turn() {
    this.#transform(turned, 3);
  }

  mirror() {
    this.#transform(mirrored, 1);
  }

  /** @param {Pick<Settings, "rule" | "size">} board */
  changeBoard(board) {
    const { about } = this.#study;
    const settings = { ...about.settings, ...board, opening: /** @type {const} */ ("none") };
    const verdict = RULED_ENDINGS.includes(about.verdict?.reason) ? null : about.verdict;
    this.#assign(about, { settings, verdict, swaps: [], fifths: [] });
  }

  /**
   * Moves that follow from a position may not fit another, so that one starts a variation.
   * @param {Setup} setup
   */
  #setUp(setup) {
    const { node } = this.#study;
    if (!node.at && node.children.length === 0) return this.#assign(node, { setup });
    const child = { parent: node, children: [], setup };
    this.#assign(node, { children: [...node.children, child] }, child);
  }

  /**
   * @param {(move: Move, size: number) => Move} symmetry
   * @param {number} timesToRevert
   */
  #transform(symmetry, timesToRevert) {
    const { about, root, node } = this.#study;
    const moved = (/** @type {Move} */ at) => symmetry(at, about.settings.size);
    const apply = () => {
      movePoints(root, moved);
      about.fifths = about.fifths?.map(moved);
      about.verdict &&= { ...about.verdict, line: about.verdict.line.map(moved) };
    };
    const revert = () => Array.from({ length: timesToRevert }, apply);
    this.#make({ apply, revert, before: node, after: node });
  }

  /**
   * @template {object} Target
   * @param {Target} target
   * @param {Partial<Target>} changes
   */
  #assign(target, changes, after = this.#study.node) {
    const names = /** @type {(keyof Target)[]} */ (Object.keys(changes));
    const old = Object.fromEntries(names.map((name) => [name, target[name]]));
    const [apply, revert] = [changes, old].map((values) => () => Object.assign(target, values));
    this.#make({ apply, revert, before: this.#study.node, after });
  }

  /** @param {Edit} edit */
  #make(edit) {
    this.#done = [...this.#done.slice(1 - UNDO_STEPS), edit];
    this.#undone = [];
    edit.apply();
    this.#tell(edit.after);
  }

  /** @param {TreeNode} shown */
  #tell(shown) {
    Object.assign(this.#study.about, { isEdited: true, editedAt: Date.now() });
    this.#study.show(shown);
    this.edited.emit();
  }
}
