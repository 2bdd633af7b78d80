// The lessons: that they teach the truth, and can be played through.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS, SIZE, setupOf } from "../../client-web/public/app/lesson/lessons.js";
import { english } from "./phrases.js";
import { PHONE, useSite } from "./site.js";

const site = useSite();
const POINTS = [..."abcdefghi"].flatMap((column) => [..."123456789"].map((row) => column + row));

const OTHER = { black: "white", white: "black" };
const passed = (setup) => ({ ...setup, to_move: OTHER[setup.to_move] });
const after = (setup, at) => passed({ ...setup, [setup.to_move]: [...setup[setup.to_move], at] });
const points = (moves) => moves.map(({ at }) => at);

const known = {};

function judge(rule, setup, moves = []) {
  const body = JSON.stringify({ settings: { rule, size: SIZE }, setup, moves });
  known[body] ??= fetch(`${site.url}/api/position`, { method: "POST", body }).then((answer) =>
    answer.json(),
  );
  return known[body];
}

/** Each legal move, with the position that it leads to. */
async function options(rule, setup) {
  const all = await Promise.all(POINTS.map((at) => judge(rule, setup, [at])));
  const judged = POINTS.map((at, index) => ({ at, ...all[index] }));
  return judged.filter(({ code, verdict }) => !code && verdict?.reason !== "forbidden");
}

/** The moves that make five, or that win with at most so many fours. */
async function winningMoves(rule, setup, fours) {
  const all = await options(rule, setup);
  const winning = points(all.filter(({ verdict }) => verdict));
  if (winning.length > 0 || fours === 0) return winning;
  for (const { at, fouls } of all.filter(({ threat }) => threat?.kind === "four")) {
    const next = after(setup, at);
    if ((await winningMoves(rule, next, 0)).length > 0) continue;
    const [block] = await winningMoves(rule, passed(next), 0);
    if (fouls[block] || (await winningMoves(rule, after(next, block), fours - 1)).length > 0)
      winning.push(at);
  }
  return winning;
}

/** The steps that ask only for a threat. */
const THREATS = { "four.1": "four", "three.1": "open_three" };

async function rightMoves(rule, setup, key, fours) {
  const all = await options(rule, setup);
  if (THREATS[key]) return points(all.filter(({ threat }) => threat?.kind === THREATS[key]));
  const wins = await winningMoves(rule, setup, fours);
  if (wins.length > 0) return wins;
  const left = await Promise.all(all.map(({ at }) => judge(rule, passed(after(setup, at)))));
  return points(all.filter((_, index) => !left[index].threat));
}

for (const { name, rule, steps } of LESSONS) {
  test(`the lesson "${name}" accepts exactly the moves that are right`, async () => {
    for (const [index, step] of steps.entries()) {
      const [key, lines] = [`${name}.${index + 1}`, step.lines?.map((line) => line.split(" "))];
      const { fouls } = await judge(rule, setupOf(step));
      assert.ok(english[`lesson.${key}`] && english[`lesson.${key}.done`], key);
      if (step.forbidden) assert.deepEqual(Object.keys(fouls), [step.forbidden], key);
      for (const line of lines ?? []) {
        // A double three is no four, so that step is checked from its second move.
        for (let ply = key === "three.2" ? 2 : 0; ply < line.length; ply += 2) {
          const before = line.slice(0, ply);
          const alike = lines.filter((other) => `${other.slice(0, ply)}` === `${before}`);
          const accepted = [...new Set(alike.map((other) => other[ply]))].sort();
          const [setup, fours] = [before.reduce(after, setupOf(step)), (line.length - ply - 1) / 2];
          assert.deepEqual(accepted, await rightMoves(rule, setup, key, fours || 1), key);
        }
      }
    }
  });
}

test("every lesson is played through by touch, and is then ticked", async () => {
  const visitor = await site.visit("/", PHONE);
  await visitor.page.getByRole("link", { name: "Learn" }).tap();
  await visitor.page.getByRole("link", { name: /Five in a row/ }).tap();
  for (const { name, steps } of LESSONS) {
    for (const [index, { lines, forbidden, free, choose }] of steps.entries()) {
      await visitor.sees(english[`lesson.${name}.${index + 1}`], ".prompt");
      const line = (lines?.at(-1) ?? forbidden)?.split(" ") ?? [];
      for (const [ply, at] of line.entries())
        await (ply % 2 ? visitor.seesAt(at, "last move") : visitor.point(at).tap());
      for (const at of ["c3", "c4", "d3"].slice(0, free ?? 0)) await visitor.point(at).tap();
      if (choose) await visitor.button(`Play ${choose}`).tap();
      await visitor.sees(english[`lesson.${name}.${index + 1}.done`], ".prompt");
      await visitor.page.locator(".prompt .primary").tap();
    }
  }
  await visitor.sees("Solve a puzzle");
  await visitor.page.getByRole("link", { name: "Learn" }).tap();
  await visitor.page
    .locator(".lesson-number.done")
    .nth(LESSONS.length - 1)
    .waitFor();
});

test("a wrong point is not played, and a second one brings a hint", async () => {
  const visitor = await site.visit("/learn/doubleThree");
  await visitor.point("a1").click();
  await visitor.sees("a1 is not it");
  await visitor.point("a9").click();
  await visitor.seesAt("f5", "Hint");
  await visitor.point("f5").click();
  await visitor.seesAt("f5", "Double three");
  assert.equal(Object.keys(await visitor.stones()).length, 8);
});
