// Puzzles, and the AI as a ladder.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NETWORK_FAILURE, PHONE, useSite } from "./site.js";

const site = useSite();

async function ask(path, body) {
  const response = await fetch(
    site.url + path,
    body && { method: "POST", body: JSON.stringify(body) },
  );
  return response.json();
}

/** The puzzle on show, with its solution. Nobody asks for it, so it counts against nobody. */
async function puzzleOn({ page }) {
  await page.locator(".prompt.turn").waitFor();
  const path = `/api${new URL(page.url()).pathname}`;
  const [puzzle, { moves }] = [await ask(path), await ask(`${path}/solution`, {})];
  const taken = [...puzzle.position.black, ...puzzle.position.white];
  const corner = ["a1", "o1", "a15", "o15"].find((at) => !taken.includes(at));
  return { ...puzzle, moves, corner };
}

/** Plays the solver's moves of a line, each once its reply has come. */
async function solve(visitor, moves, place) {
  for (let ply = 0; ply < moves.length; ply += 2) {
    await place(moves[ply]);
    if (moves[ply + 1]) await visitor.seesAt(moves[ply + 1], "last move");
  }
}

const click = (visitor) => (at) => visitor.point(at).click();

test("the puzzle of the day is solved by touch, and the lobby and the streak show it", async () => {
  const visitor = await site.visit("/", PHONE);
  await visitor.page.getByRole("link", { name: /Puzzle of the day.*to move and win/ }).tap();
  const { moves } = await puzzleOn(visitor);
  await solve(visitor, moves, async (at) => {
    await visitor.point(at).tap();
    await visitor.button(`Place at ${at}`).tap();
  });
  await visitor.sees("Solved!");
  await visitor.sees(/\+\d+/, ".seats");
  await visitor.seesAt(moves.at(-1), "winning line");

  await visitor.page.goto("/");
  await visitor.sees("Solved", ".daily");
  await visitor.page.getByRole("link", { name: "Puzzles" }).tap();
  await visitor.sees("Best: 1", ".scores");
});

test("a puzzle is solved by keyboard, and leads on to another of its theme", async () => {
  const visitor = await site.visit("/puzzles");
  const { keyboard } = visitor.page;
  const tabTo = async (selector) => {
    while (
      !(await visitor.page.evaluate((wanted) => document.activeElement.matches(wanted), selector))
    )
      await keyboard.press("Tab");
  };
  await visitor.sees("Wins by threes");
  await tabTo('[href$="threes"]');
  await keyboard.press("Enter");
  const { id, moves } = await puzzleOn(visitor);
  await tabTo("[data-point]");
  await solve(visitor, moves, async (at) => {
    const from = await visitor.page.evaluate(() => document.activeElement.dataset.point);
    for (const [steps, more, less] of [
      [at.charCodeAt(0) - from.charCodeAt(0), "ArrowRight", "ArrowLeft"],
      [at.slice(1) - from.slice(1), "ArrowUp", "ArrowDown"],
    ])
      for (let step = 0; step < Math.abs(steps); step++)
        await keyboard.press(steps > 0 ? more : less);
    await keyboard.press("Enter");
  });
  await visitor.sees("Solved!", ".prompt");
  await tabTo(".prompt .primary");
  await keyboard.press("Enter");
  await visitor.sees("Win by threes", ".prompt");
  assert.notEqual((await puzzleOn(visitor)).id, id);
});

test("a wrong move is refuted on the board; a hint follows, which outlasts a reload", async () => {
  const visitor = await site.visit("/puzzles/next?theme=defence");
  const { id, moves, corner } = await puzzleOn(visitor);
  await visitor.point(corner).click();
  await visitor.sees("That loses", ".prompt");
  await visitor.page.locator('[aria-label*="winning line"]').first().waitFor();
  await visitor.sees(/−\d+/, ".seats");

  await visitor.click("Hint");
  await visitor.seesAt(moves[0], "Hint");
  assert.equal((await visitor.stones())[corner], undefined);
  await visitor.page.reload();
  await visitor.sees(new RegExp(`^${moves[0]} `), ".prompt");
  await visitor.sees(/No\schange/, ".seats");
  await visitor.point(moves[0]).click();
  await visitor.sees("Solved!", ".prompt");

  await visitor.click("Puzzles");
  await visitor.page.getByRole("link", { name: /Second chances.* 1$/ }).click();
  assert.equal((await puzzleOn(visitor)).id, id);
  await visitor.point(moves[0]).click();
  visitor.expectInConsole(/status of 404/);
  await visitor.click("Next puzzle");
  await visitor.sees("No failed puzzle is waiting");
  await visitor.page.getByRole("link", { name: "Try another kind" }).click();
  await puzzleOn(visitor);
});

test("a trap's solution is played out, and ends at the forbidden point", async () => {
  const visitor = await site.visit("/puzzles/next?theme=trap");
  const { moves } = await puzzleOn(visitor);
  await visitor.click("Solution");
  await visitor.click("Help me anyway");
  await visitor.sees("that point is forbidden", ".prompt");
  await visitor.seesAt(moves.at(-1), "last move");
  await visitor.page
    .getByLabel(/Double three|Double four|Overline/)
    .first()
    .waitFor();
  await visitor.click("Study");
  await visitor.page.waitForURL(/study/);
  await visitor.seesAt(moves.at(-1), "White");
});

test("a winning move whose answer is lost is sent again, and rated once", async () => {
  const visitor = await site.visit("/puzzles/next?theme=defence");
  const { moves } = await puzzleOn(visitor);
  visitor.expectInConsole(NETWORK_FAILURE);
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await visitor.page.route("**/moves", loseAnswer, { times: 1 });
  await visitor.point(moves[0]).click();
  await visitor.sees("Solved!", ".prompt");
  const change = await visitor.page.getByText(/\+\d+/).textContent();
  const { rating, tried } = await (await visitor.page.request.get("/api/me/puzzles")).json();
  assert.deepEqual([rating.value, tried], [900 + Number(change.match(/\+\d+/)), 1]);
});

test("a puzzle goes on where it was after a reload and a restart of the server", async () => {
  const visitor = await site.visit("/puzzles/next?theme=long");
  const { moves } = await puzzleOn(visitor);
  await solve(visitor, moves.slice(0, 4), click(visitor));
  await site.restart();
  await visitor.page.reload();
  await visitor.sees("Keep going");
  await solve(visitor, moves.slice(4), click(visitor));
  await visitor.sees("Solved!", ".prompt");
});

test("a hint says why, threats are marked on request, and a beaten level is ticked", async () => {
  const visitor = await site.visit();
  await visitor.sees("Sees one move ahead");
  await visitor.page.getByLabel("Level of the AI").selectOption("Level 1");
  await visitor.sees("Often looks away");
  const { page } = visitor;
  await page.evaluate(() => localStorage.setItem("wuzi.seat", "0"));
  await page.reload();
  await page.getByRole("button", { name: "Play the AI" }).click();
  await visitor.click("Threats");
  await visitor.play("h8");
  while (
    (await page.locator(".prompt.turn, .prompt.victory").getAttribute("class")).includes("turn")
  ) {
    await visitor.click("Hint");
    const at = await page.locator('[aria-label$="Hint"][data-point]').getAttribute("data-point");
    await visitor.sees(
      new RegExp(`^${at} (makes|blocks|stops|takes|prepares|threatens)`),
      ".prompt",
    );
    await visitor.play(at);
  }
  await page.locator(".brand").click();
  await page.getByRole("option", { name: "Level 1 ✓" }).waitFor({ state: "attached" });
  assert.equal(await page.locator(".rungs .beaten").count(), 1);

  await page.evaluate(async () => {
    const { createRoom } = await import("/app/lobby/start.js");
    const position = { black: ["a1"], white: ["g8", "h8", "i8"], to_move: "black" };
    await createRoom({ position, seat: 0, ai: 1 });
  });
  await visitor.sees("the marked stones are an open three", ".prompt");
  await visitor.seesAt("h8", "marked");
});
