// The moves that a study has from the position on show, where it has more than one.

/** @import { Study } from "./study.js" */
import { t } from "../i18n.js";
import { Buttons } from "../ui/buttons.js";
import { assign } from "../ui/dom.js";
import { moveName } from "../words.js";

export class Variations {
  #study;
  #buttons = new Buttons("variations", "chip");
  element = assign(this.#buttons.element, { role: "group", "aria-label": t("study.variations") });

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
  }

  render() {
    const { children } = this.#study.node;
    const choices = children.map((child, index) => ({
      label: child.at ? moveName(child.at) : `${t("moves.setUp")} ${index + 1}`,
      style: index === 0 ? "main" : "",
      run: () => this.#study.show(child),
    }));
    this.#buttons.show(children.length > 1 ? choices : []);
  }
}
