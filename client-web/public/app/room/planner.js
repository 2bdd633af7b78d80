// Leaving replies in advance in a slow game: lines are played out on the board, and then saved.

/** @import { Move, RoomView } from "wuzi-protocol" */
/** @import { Picking } from "../board/board.js" */
/** @import { Replay } from "../table/replay.js" */
/** @import { Prompt } from "../table/table.js" */
/** @import { Action } from "../ui/buttons.js" */
/** @import { Room } from "./room.js" */
import { colourOfPly } from "../board/scene.js";
import { loadPhrases, t } from "../i18n.js";

await loadPhrases("slow");

export class Planner {
  #room;
  #replay;
  /** The `seq` for which it is open. */
  #openAt = -1;

  /**
   * @param {Room} room
   * @param {Replay} replay
   */
  constructor(room, replay) {
    this.#room = room;
    this.#replay = replay;
  }

  get isOpen() {
    return this.#openAt === this.#room.view?.seq;
  }

  get #saved() {
    const { plan, view } = this.#room;
    return plan?.after === view?.seq ? (plan?.lines ?? []) : [];
  }

  get #draft() {
    return this.#replay.variation?.moves ?? [];
  }

  /** @returns {Action | false} */
  tool() {
    const { view, isMyRunningGame, isMyTurn, hasHumanOpponent } = this.#room;
    if (!view?.settings.per_move || !isMyRunningGame || isMyTurn || !hasHumanOpponent || view.step)
      return false;
    const style = this.#saved.length > 0 ? "news" : "";
    return {
      label: t("plan.tool"),
      icon: "edit",
      style,
      expanded: this.isOpen,
      run: () => this.#open(!this.isOpen),
    };
  }

  /** @returns {Prompt} */
  prompt() {
    const [draft, saved] = [this.#draft, this.#saved];
    const isReply = draft.length % 2 === 1;
    const lines = saved.map((line) => line.join(" ")).join(" · ");
    const isDrafting = draft.length > 0;
    return {
      title: t(isReply ? "plan.reply" : "plan.theirs"),
      detail: lines ? t("plan.saved", { lines }) : t("plan.about"),
      actions: [
        !isDrafting && saved.length > 0 && { label: t("plan.clear"), run: () => this.#send([]) },
        !isDrafting && { label: t("done"), run: () => this.#open(false) },
        isDrafting && { label: t("tool.undo"), run: () => this.#show(draft.slice(0, -1)) },
        isDrafting && {
          label: t("plan.save"),
          style: "primary",
          disabled: isReply,
          run: () => this.#save(draft),
        },
      ],
    };
  }

  /**
   * @param {RoomView} view
   * @returns {Picking | null}
   */
  picking({ moves, setup }) {
    const draft = this.#draft;
    if (this.#replay.ply !== moves.length + draft.length) return null;
    const pick = (/** @type {Move} */ at) => this.#show([...draft, at]);
    return { colour: colourOfPly(this.#replay.ply, setup), isRevocable: true, pick };
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    this.#openAt = isOpen ? (this.#room.view?.seq ?? -1) : -1;
    this.#show([]);
  }

  /** @param {Move[]} draft */
  #show(draft) {
    const replay = this.#replay;
    replay.variation = draft.length > 0 ? { from: replay.game.length, moves: draft } : null;
    replay.go(Infinity);
  }

  /**
   * It takes the place of the lines that it continues, or gives another reply in.
   * @param {Move[]} line
   */
  #save(line) {
    const partsAtTheirMove = (/** @type {Move[]} */ other) => {
      const ply = other.findIndex((at, index) => at !== line[index]);
      return ply >= 0 && ply < line.length && ply % 2 === 0;
    };
    // A line that is refused stays on the board, to be mended.
    const [before, answered] = [this.#room.plan, new AbortController()];
    this.#room.changed.on(() => {
      if (this.#room.plan === before && this.#draft === line) return;
      answered.abort();
      if (this.#draft === line) this.#show([]);
    }, answered.signal);
    this.#send([...this.#saved.filter(partsAtTheirMove), line]);
  }

  /** @param {Move[][]} lines */
  #send(lines) {
    return this.#room.command({ type: "plan", room: this.#room.id, lines, after: this.#openAt });
  }
}
