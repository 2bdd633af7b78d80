// The tools that change a study, and the comment on the position on show.

/** @import { Colour } from "wuzi-protocol" */
/** @import { Picking } from "../board/board.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Study } from "./study.js" */
import { pointAt } from "../board/scene.js";
import { Emitter } from "../emitter.js";
import { t } from "../i18n.js";
import { Buttons } from "../ui/buttons.js";
import { confirm } from "../ui/confirm.js";
import { h, iconButton } from "../ui/dom.js";
import { textInput } from "../ui/fields.js";
import { depthFirst } from "./tree.js";

/** @typedef {"moves" | Colour | "label"} Pen What a tap on the board does. */

/** @type {Pen[]} */
export const PENS = ["moves", "black", "white", "label"];
const REMOVED_UNASKED = 5;
const LABEL_LENGTH = 4;
const COMMENT_LENGTH = 10_000;

export class EditPanel {
  changed = new Emitter();
  /** @type {Pen} */
  pen = "moves";
  #study;
  #editor;
  #pens = new Buttons("tabs", "tab");
  #label = textInput({
    maxlength: LABEL_LENGTH,
    placeholder: t("edit.labelText"),
    "aria-label": t("edit.labelText"),
  });
  #side = h(
    "button",
    { class: "button", onclick: () => this.#editor.switchSide() },
    t("edit.side"),
  );
  #comment = h("textarea", {
    rows: 2,
    maxlength: COMMENT_LENGTH,
    placeholder: t("edit.comment"),
    "aria-label": t("edit.comment"),
  });
  #buttons;

  /**
   * @param {Study} study
   * @param {Editor} editor
   */
  constructor(study, editor) {
    this.#study = study;
    this.#editor = editor;
    this.#buttons = {
      undo: iconButton("undo", t("edit.undo"), () => editor.undo()),
      redo: iconButton("redo", t("edit.redo"), () => editor.redo()),
      promote: iconButton("promote", t("edit.promote"), () => editor.promote()),
      remove: iconButton("bin", t("edit.remove"), () => this.remove()),
      turn: iconButton("again", t("edit.turn"), () => editor.turn()),
      mirror: iconButton("mirror", t("edit.mirror"), () => editor.mirror()),
    };
    // Each key is stored at once, so nothing is half typed when the position changes.
    this.#comment.addEventListener("input", () => editor.comment(study.node, this.#comment.value));
    for (const field of [this.#comment, this.#label])
      field.onkeydown = ({ key }) => void (key === "Escape" && field.blur());
    this.element = h(
      "section",
      { class: "panel edit", "aria-label": t("panel.edit") },
      this.#pens.element,
      h(
        "div",
        { class: "panel-body" },
        h("div", { class: "edit-buttons" }, Object.values(this.#buttons)),
        this.#side,
        this.#label,
        this.#comment,
      ),
    );
  }

  /**
   * Null while taps play moves.
   * @returns {Picking | null}
   */
  get picking() {
    const { pen } = this;
    if (pen === "moves") return null;
    const { size } = this.#study.about.settings;
    const only = Array.from({ length: size * size }, (_, index) =>
      pointAt(index % size, Math.floor(index / size)),
    );
    if (pen === "label") {
      return {
        only,
        isRevocable: true,
        pick: (at) => this.#editor.toggleLabel(at, this.#label.value.trim()),
      };
    }
    return {
      only,
      isRevocable: true,
      colour: pen,
      pick: (at) => this.#editor.toggleStone(at, pen),
    };
  }

  /** @param {Pen} pen */
  take(pen) {
    this.pen = pen;
    this.changed.emit();
  }

  /** Undo does not outlast the page, so the loss of much is asked about. */
  async remove() {
    const { node } = this.#study;
    const count = node.parent ? [...depthFirst(node)].length : 0;
    const mayRemove = () =>
      confirm(t("edit.remove"), [t("edit.removeCount", { count })], t("study.delete"));
    if (count <= REMOVED_UNASKED || (await mayRemove())) this.#editor.remove();
  }

  focusComment() {
    this.#comment.focus();
  }

  render() {
    const { node, departure } = this.#study;
    const { undo, redo, promote, remove } = this.#buttons;
    this.#pens.show(
      PENS.map((pen) => ({
        label: t(`edit.pen.${pen}`),
        pressed: pen === this.pen,
        run: () => this.take(pen),
      })),
    );
    undo.disabled = !this.#editor.canUndo;
    redo.disabled = !this.#editor.canRedo;
    promote.disabled = !departure;
    remove.disabled = !node.parent;
    this.#side.hidden = this.pen !== "black" && this.pen !== "white";
    this.#label.hidden = this.pen !== "label";
    this.#comment.hidden = this.pen !== "moves";
    if (this.#comment.value !== (node.comment ?? "")) this.#comment.value = node.comment ?? "";
  }
}
