// A puzzle on the screen.

/** @import { Puzzle, PuzzleMistake } from "wuzi-protocol" */
/** @import { Scene } from "../board/scene.js" */
/** @import { Prompt } from "../table/table.js" */
/** @import { Child } from "../ui/dom.js" */
import { colourOfPly, sceneOf } from "../board/scene.js";
import { t } from "../i18n.js";
import { navigate } from "../router.js";
import { playSound } from "../sound.js";
import { onDevice } from "../storage.js";
import { linkTo } from "../study/link.js";
import { describeMove } from "../table/moves.js";
import { Table } from "../table/table.js";
import { confirm } from "../ui/confirm.js";
import { fill, h, stoneIcon } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { dotted, purposeOf, signed } from "../words.js";
import { Attempt } from "./attempt.js";
import { fetchProgress, ratingIn } from "./progress.js";

/** From so many on, the moves that are left are counted. */
const FEW_MOVES = 5;

const isDaily = () => location.search === "?daily";

/**
 * @param {HTMLElement} root
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
export function showPuzzle(root, puzzle, signal) {
  const { position } = puzzle;
  const [table, attempt] = [new Table(signal), new Attempt(puzzle, signal)];
  let [rating, told] = ["", ""];
  /** Whether `rating` was asked for after the first attempt. @type {boolean | undefined} */
  let isRatingFinal;

  const render = () => {
    if (signal.aborted) return;
    const picking = {
      colour: position.to_move,
      pick: (/** @type {string} */ at) => attempt.play(at),
    };
    table.board.show(sceneIn(attempt), attempt.state === "solving" ? picking : null);
    fill(table.seats, taskCard(attempt), ratingCard(attempt, rating));
    const prompt = promptIn(attempt);
    table.show(table.aimPrompt() ?? prompt, toolsIn(attempt));
    const text = `${prompt.title} ${prompt.detail ?? ""}`;
    if (text !== told && attempt.state !== "waiting") {
      announce((told = text));
      if (attempt.state === "solved") playSound("win");
    }
    if (isRatingFinal === !!attempt.first) return;
    isRatingFinal = !!attempt.first;
    fetchProgress().then(
      (progress) => {
        rating = ratingIn(progress);
        render();
      },
      () => {},
    );
  };
  attempt.placed.on((ply) => {
    playSound("stone");
    announce(describeMove(colourOfPly(ply, position), attempt.line[ply]));
  }, signal);
  for (const source of [attempt.changed, table.board.aimed]) source.on(render, signal);

  const origin = puzzle.room ? t("puzzle.own") : t("puzzle.rated", { rating: puzzle.rating });
  fill(
    table.heading,
    h(
      "span",
      {},
      dotted([t(isDaily() ? "daily.title" : "puzzle.title"), t(`rule.${position.rule}`), origin]),
    ),
  );
  table.element.classList.add("task");
  fill(root, table.element);
  render();
}

/**
 * @param {Attempt} attempt
 * @returns {Scene}
 */
function sceneIn({ puzzle, line, state, turningPoint, five, fouls, hint }) {
  const { position, last } = puzzle;
  const numberFrom = state === "failed" ? turningPoint : 0;
  const scene = sceneOf(position.size, line, position, numberFrom);
  return { ...scene, last: scene.last ?? last ?? undefined, line: five, fouls, hint: hint?.at };
}

/**
 * @param {Attempt} attempt
 * @returns {Prompt}
 */
function promptIn(attempt) {
  const { puzzle, state, mistake, hint, line } = attempt;
  const next = {
    label: t("puzzle.next"),
    style: "primary",
    run() {
      attempt.forget();
      navigate(`/puzzles/next${isDaily() ? "" : location.search}`);
    },
  };
  if (state === "unsent") return { title: t("move.unsent"), detail: t("move.sendingLater") };
  if (mistake) {
    const retry = { label: t("puzzle.retry"), style: "primary", run: () => attempt.retry() };
    return {
      ...whyWrong(attempt, mistake),
      tone: "result",
      actions: [retry, { ...next, style: "" }],
    };
  }
  if (attempt.isOver) {
    const isTrap = puzzle.goal !== "defend" && attempt.five.length === 0;
    const why =
      puzzle.goal === "defend" ? t("puzzle.solved.defence") : isTrap && t("puzzle.solved.trap");
    const returns = attempt.isAided && !attempt.first?.solved && t("puzzle.solved.aided");
    return {
      title: t(state === "solved" ? "puzzle.solved" : "puzzle.shown"),
      detail: attempt.isPlaying
        ? ""
        : why || returns || (isDaily() ? t("puzzle.solved.daily") : ""),
      tone: state === "solved" ? "victory" : "result",
      actions: [next],
    };
  }
  return {
    title: t(line.length > 1 ? "puzzle.goOn" : `goal.${puzzle.goal}`),
    detail: hint ? purposeOf(hint) : t(`goal.${puzzle.goal}.how`),
    notice: puzzle.attempt?.solved && line.length === 0 ? t("puzzle.solvedBefore") : "",
    isCalm: true,
    tone: state === "solving" ? "turn" : "plain",
  };
}

/**
 * @param {Attempt} attempt
 * @param {PuzzleMistake} mistake
 */
function whyWrong({ puzzle, turningPoint }, { fault, sound }) {
  const goal = puzzle.goal === "vct" ? "vct" : "vcf";
  return {
    title: t(fault === "not_forcing" ? `puzzle.fault.${fault}.${goal}` : `puzzle.fault.${fault}`),
    detail: t(sound < turningPoint ? "puzzle.earlier" : `puzzle.fault.${fault}.how`),
  };
}

/**
 * The first time that it would cost something, it says so.
 * @param {Attempt} attempt
 * @param {"hint" | "solution"} kind
 */
async function askForHelp(attempt, kind) {
  if (!attempt.first && !attempt.puzzle.room && !onDevice.get("knowsHelpCosts")) {
    const title = t(kind === "hint" ? "tool.hint" : "puzzle.solution");
    if (!(await confirm(title, [t("puzzle.helpCosts")], t("puzzle.helpAnyway")))) return;
    onDevice.set("knowsHelpCosts", true);
  }
  await attempt.askFor(kind);
}

/** @param {Attempt} attempt */
function toolsIn(attempt) {
  const { state, isOver, puzzle, line } = attempt;
  const disabled = state === "waiting" || state === "unsent";
  const { rule, size, ...setup } = puzzle.position;
  const settings = {
    rule,
    size,
    opening: /** @type {const} */ ("none"),
    clock: null,
    rated: false,
  };
  const study = () => navigate(linkTo({ settings, moves: line, setup }));
  return [
    { label: t("nav.puzzles"), icon: "puzzle", run: () => navigate("/puzzles") },
    !isOver && {
      label: t("tool.hint"),
      icon: "hint",
      disabled,
      run: () => askForHelp(attempt, "hint"),
    },
    !isOver && {
      label: t("puzzle.solution"),
      icon: "eye",
      disabled,
      run: () => askForHelp(attempt, "solution"),
    },
    state === "solving" &&
      line.length > 0 && { label: t("tool.restart"), icon: "again", run: () => attempt.restart() },
    isOver && { label: t("nav.study"), icon: "study", run: study },
    isOver &&
      !!puzzle.room && {
        label: t("puzzle.game"),
        icon: "list",
        run: () => navigate(`/room/${puzzle.room}`),
      },
  ];
}

/** @param {Attempt} attempt */
function taskCard({ puzzle, line, state, isOver, turningPoint }) {
  const { position, most_moves: most } = puzzle;
  const ply = state === "failed" ? turningPoint : line.length - Number(isOver);
  const played = Math.floor(ply / 2);
  const isShort = most - played <= FEW_MOVES && !isOver;
  const progress = isShort
    ? t("puzzle.left", { count: most - played })
    : t("puzzle.count", { number: played + 1 });
  const count = most > 1 ? progress : t("puzzle.oneMove");
  return card(
    state === "solving",
    [stoneIcon(position.to_move), t(`puzzle.plays.${position.to_move}`)],
    count,
  );
}

/**
 * @param {Attempt} attempt
 * @param {string} rating
 */
function ratingCard({ puzzle, first }, rating) {
  const isRated = !puzzle.room && !puzzle.attempt;
  const change = isRated
    ? typeof first?.change === "number" && signed(first.change)
    : t("puzzle.unrated");
  return card(false, [t("puzzle.yourRating")], dotted([rating, change || ""].filter(Boolean)));
}

/**
 * @param {boolean} isActive
 * @param {Child[]} title
 * @param {string} facts
 */
function card(isActive, title, facts) {
  return h(
    "div",
    { class: isActive ? "seat to-move" : "seat" },
    h("div", { class: "seat-who" }, title),
    h("div", { class: "seat-state" }, h("span", { class: "seat-facts" }, facts)),
  );
}
