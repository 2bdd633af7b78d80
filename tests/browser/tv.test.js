// The TV shows games that are moving, people first.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, useSite } from "./site.js";

const site = useSite("--ai-after", "600");

async function gameBetweenPeople(size) {
  const players = [await site.script(), await site.script()];
  for (const player of players) player.send({ type: "seek", settings: { size } });
  for (const player of players) await player.next("room");
  return players[0];
}

async function gameAgainstAi() {
  const player = await site.script();
  player.send({ type: "seek", now: true, level: 1 });
  await player.next("room");
  return player;
}

test("the TV passes over an abandoned game against the AI", async () => {
  const leaver = await gameAgainstAi();
  const viewer = await site.visit("/tv");
  await viewer.sees("AI level 1", ".seats");
  leaver.close();
  await viewer.sees("No game is being played");
  const stayer = await gameAgainstAi();
  await viewer.sees(stayer.name, ".seats");
  stayer.send({ type: "resign" });
  await stayer.next("ended");
});

test("people come before the AI, Next goes round all games, and a phone keeps its tabs", async () => {
  await gameAgainstAi();
  const viewer = await site.visit("/tv", PHONE);
  await viewer.sees("AI level 1", ".seats");
  await gameBetweenPeople(13);
  await viewer.sees("13×13");
  await gameBetweenPeople(19);
  const lobby = await site.script();
  lobby.send({ type: "watch_lobby" });
  await lobby.next("lobby", ({ rooms }) => rooms.length === 3);
  await viewer.page.reload();

  const seen = [];
  await viewer.button("Next game").and(viewer.page.locator(":enabled")).focus();
  for (let presses = 0; presses < 3; presses++) {
    const terms = await viewer.page.locator(".terms").elementHandle();
    await viewer.button("Next game").and(viewer.page.locator(":focus")).press("Enter");
    await terms.waitForElementState("hidden");
    seen.push((await viewer.page.locator(".terms").textContent()).match(/\d+(?=×)/)[0]);
  }
  assert.deepEqual(seen.sort(), ["13", "15", "19"]);
  await viewer.page.getByRole("link", { name: "Learn", exact: true }).tap();
  await viewer.sees("Learn to play");
});
