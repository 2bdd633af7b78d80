// Leads through the steps of an opening rule, and tells what the other side chose.

/** @import { Choice, Point, RoomView } from "wuzi-protocol" */
/** @import { Picking } from "../board/board.js" */
/** @import { Scene } from "../board/scene.js" */
/** @import { Prompt } from "../table/table.js" */
/** @import { Room } from "./room.js" */
import { colourOfPly } from "../board/scene.js";
import { Emitter } from "../emitter.js";
import { hasPhrase, t } from "../i18n.js";
import { toast } from "../ui/notices.js";
import { seatName } from "./seats.js";

/** The longest opening ends with this move, so a swap is no news after it. */
const LAST_OPENING_MOVE = 6;

export class OpeningGuide {
  /** The player has marked or unmarked a fifth move. */
  changed = new Emitter();
  #room;
  /**
   * The fifth moves marked so far.
   * @type {Point[]}
   */
  #marked = [];
  /** What became of the colours, until the viewer has acted on it. */
  #news = "";

  /**
   * @param {Room} room
   * @param {RoomView} view
   * @param {AbortSignal} signal
   */
  constructor(room, view, signal) {
    this.#room = room;
    if (view.colours[0] === "white") this.#news = withOwnColour(view, t("swap.done"));
    room.changed.on(({ before }) => {
      if (!before || !room.view || room.view.seq === before.seq) return;
      this.#marked = [];
      this.#news = newsOf(before, room.view) ?? this.#news;
    }, signal);
  }

  /**
   * What the viewer should know before the next step.
   * @param {RoomView} view
   */
  facts(view) {
    const isOpen = view.fifths && view.step === "choose_colour";
    if (isOpen) return t("step.fifths", { count: view.fifths ?? 0 });
    return view.moves.length <= LAST_OPENING_MOVE ? this.#news : "";
  }

  /**
   * The step that the player is to take, unless the opening is over.
   * @param {RoomView} view
   * @returns {Prompt | null}
   */
  step({ step, expects, moves, proposals, settings }) {
    const room = this.#room;
    const hasNoSwap = settings.opening === "pro" || settings.opening === "long_pro";
    const key = `step.${step === "place_opening" && hasNoSwap ? "place_anywhere" : step}`;
    if (!hasPhrase(key)) return null;
    const count = expects?.action === "propose" ? expects.count : 0;
    const stone = t(`stone.${colourOfPly(moves.length)}`);
    // Proposed points are picked on the board.
    const options = expects?.action === "choose" && proposals.length === 0 ? expects.options : [];
    const points = this.#marked;
    return {
      title: t(key, { stone, number: moves.length + 1, count }),
      tone: "question",
      actions: [
        ...options.map((option) => ({
          label: choiceName(option),
          run: () => this.#choose(option),
        })),
        count > 0 && {
          label: t("step.offer", { picked: points.length, count }),
          style: "primary",
          disabled: points.length !== count,
          run: () => room.command({ type: "propose", room: room.id, points }),
        },
      ],
    };
  }

  /**
   * The fifth moves as lettered stones, and the points that would only repeat one of them.
   * @param {RoomView} view
   * @returns {Pick<Scene, "stones" | "twins">}
   */
  marks(view) {
    const colour = colourOfPly(view.moves.length);
    const stones = [...view.proposals, ...this.#marked].map((at, index) => ({
      at,
      colour,
      faint: true,
      label: letter(index),
    }));
    return { stones, twins: this.#twins(view) };
  }

  /**
   * @param {RoomView} view
   * @returns {Picking | null}
   */
  picking(view) {
    const { expects, moves, proposals } = view;
    const colour = colourOfPly(moves.length);
    if (expects?.action === "propose")
      return { colour, isRevocable: true, pick: (at) => this.#toggle(view, at, expects.count) };
    if (proposals.length === 0) return null;
    return { colour, only: proposals, pick: (at) => this.#choose(at) };
  }

  /** @param {Choice} option */
  #choose(option) {
    this.#room.command({ type: "choose", room: this.#room.id, option });
  }

  /**
   * The letter of the marked move that each point is symmetric to.
   * @param {RoomView} view
   * @returns {Partial<Record<Point, string>>}
   */
  #twins({ symmetric = [] }) {
    const twins = this.#marked.flatMap((point, index) => {
      const group = symmetric.find((points) => points.includes(point)) ?? [];
      return group.filter((twin) => twin !== point).map((twin) => [twin, letter(index)]);
    });
    return Object.fromEntries(twins);
  }

  /**
   * @param {RoomView} view
   * @param {Point} point
   * @param {number} count How many are wanted; one too many replaces the newest.
   */
  #toggle(view, point, count) {
    const twin = this.#twins(view)[point];
    if (twin) return toast(t("step.symmetric", { point, letter: twin }));
    const others = this.#marked.filter((marked) => marked !== point);
    this.#marked =
      others.length < this.#marked.length ? others : [...others.slice(0, count - 1), point];
    this.changed.emit();
  }
}

/**
 * What a step did to the colours. Null leaves the earlier news standing.
 * @param {RoomView} before
 * @param {RoomView} view
 */
function newsOf(before, view) {
  const { turn, step } = before;
  if (turn === null || turn === view.you || view.both) return "";
  const name = seatName(view, turn);
  if (view.colours[0] !== before.colours[0]) return withOwnColour(view, t("swap.by", { name }));
  if (!step?.startsWith("choose_colour")) return view.you === null ? "" : null;
  const addsTwo = step === "choose_colour_or_add_two" && view.step;
  return addsTwo ? t("swap.addsTwo", { name }) : withOwnColour(view, t("swap.not", { name }));
}

/**
 * @param {RoomView} view
 * @param {string} news
 */
function withOwnColour({ you, both, colours }, news) {
  return you === null || both ? news : t(`swap.youPlay.${colours[you]}`, { news });
}

/** @param {Choice} option */
function choiceName(option) {
  const key = `choice.${option}`;
  return hasPhrase(key) ? t(key) : option;
}

/** @param {number} index */
function letter(index) {
  return String.fromCharCode(65 + index);
}
