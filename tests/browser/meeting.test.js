// People who want a game find each other, and the AI when there is nobody.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, useSite } from "./site.js";
import { BLACK_WINS, alternate, eventually } from "./visitor.js";

const site = useSite("--ai-after", "600");
const BLITZ = { initial: 300, increment: 3 };

const roomOf = async (id) => (await fetch(`${site.url}/api/rooms/${id}`)).json();

test("two strangers who tap Play and 5+3 meet, and play to five", async () => {
  const players = [await site.visit(), await site.visit()];
  await players[0].sees("Any clock", ".terms-button");
  await players[0].click("Play");
  await players[0].sees("Any clock", ".seek");
  await players[1].click("5+3 Blitz");
  const [id, other] = await Promise.all(players.map((player) => player.roomId()));
  assert.equal(id, other);

  const { settings, seats } = await roomOf(id);
  assert.deepEqual(settings.clock, BLITZ);
  const { player } = await (await players[0].page.request.get("/api/me")).json();
  if (seats[0].id !== player.id) players.reverse();
  await alternate(...players, BLACK_WINS);
  await players[0].sees("You won");
  assert.equal((await roomOf(id)).result.reason, "five");
});

test("one who insists on no clock is offered the others who wait, and takes one in a tap", async () => {
  const [rival, member] = [await site.script(), await site.account("Member")];
  member.send({ type: "seek", settings: { clock: BLITZ, rated: true } });
  await member.next("seeking");
  rival.send({ type: "seek", settings: { clock: BLITZ } });
  const player = await site.visit("/", PHONE);
  await player.page.getByRole("button", { name: "Game settings" }).click();
  await player.page.getByRole("switch", { name: "With no clock set" }).uncheck();
  await player.click("Done");
  await player.click("Play");
  await player.sees("No clock", ".seek");
  await player.page.getByRole("link", { name: "Learn", exact: true }).click();

  const offers = player.page.locator(".seek .row");
  await player.sees(rival.name, ".seek");
  assert.equal(await offers.count(), 1, "neither one's own seek, nor a rated one for a guest");
  await offers.tap();
  assert.equal(await player.roomId(), (await rival.next("room")).room);
  assert.ok(await player.page.locator(".seek").isHidden());
});

test("the AI that is asked for at once has the level shown in the lobby", async () => {
  const player = await site.visit();
  await player.page.getByLabel("Level of the AI").selectOption("Level 5");
  await player.click("Play");
  await player.click("Play the AI now");
  await player.sees("AI level 5", ".seats");
});

test("one who got the AI hears of a person, even after a reload, and joins them in a tap", async () => {
  const player = await site.visit("/", PHONE);
  await player.click("15+10 Rapid");
  await player.click("Play the AI now");
  await player.awaitTurn();
  const standIn = await player.roomId();
  await player.page.reload();

  const rival = await site.script();
  const card = player.page.locator(".arrival");
  rival.send({ type: "seek", settings: { rule: "renju", clock: BLITZ } });
  await player.sees("Renju · 15×15 · 5+3", ".arrival");
  rival.send({ type: "cancel_seek" });
  await card.waitFor({ state: "detached" });

  rival.send({ type: "seek", settings: { clock: BLITZ } });
  await card.getByRole("button", { name: "Accept" }).tap();
  await player.sees(rival.name, ".seats");
  const room = await rival.next("room");
  assert.deepEqual([room.status, !!room.postponed], ["playing", false]);
  await card.waitFor({ state: "detached" });
  await eventually(async () => assert.equal((await roomOf(standIn)).result?.reason, "aborted"));
});

test("a player in a timed game is asked before a second one, and can go back", async () => {
  const [player, rival] = await site.game({ settings: { clock: BLITZ } });
  await alternate(player, rival, ["h8", "h9"]);
  await player.page.getByRole("link", { name: "Wuzi" }).click();
  await player.click("15+10 Rapid");
  await player.sees("You are in a game", "dialog");
  await player.page.getByRole("dialog").getByRole("link", { name: "Back to the game" }).click();
  assert.equal(await player.roomId(), rival.room);
  assert.ok(await player.page.locator(".seek").isHidden());

  await player.page.getByRole("link", { name: "Wuzi" }).click();
  await player.click("15+10 Rapid");
  await player.click("Start another anyway");
  await player.sees("15+10", ".seek");
});

test("going back to a game that is already on show closes the question", async () => {
  const player = await site.member("Busy");
  const [, rival] = await site.game({ visitor: player, settings: { clock: BLITZ } });
  await alternate(player, rival, ["h8", "h9"]);
  (await site.script()).send({ type: "challenge", name: "Busy", settings: { clock: BLITZ } });
  await player.click("Accept challenge");
  await player.page.getByRole("dialog").getByRole("link", { name: "Back to the game" }).click();
  await player.page.getByRole("dialog").waitFor({ state: "detached" });
});

test("one who chose the AI, or has closed the card, is left in peace", async () => {
  const [chooser, seeker] = [await site.visit(), await site.visit()];
  await chooser.page.getByRole("button", { name: "Play the AI" }).click();
  await chooser.roomId();
  await seeker.click("Play");
  await seeker.click("Play the AI now");
  await seeker.roomId();
  (await site.script()).send({ type: "seek" });
  await seeker.page.locator(".arrival").getByRole("button", { name: "Close" }).click();
  for (const { page } of [chooser, seeker]) assert.equal(await page.locator(".arrival").count(), 0);
});

test("invitations and challenges are patient, unless they have a clock", async () => {
  const friend = await site.account("Friend");
  const host = await site.visit();
  const invite = async () => {
    await host.page.getByRole("button", { name: "Invite a friend" }).click();
    return roomOf(await host.roomId());
  };
  assert.equal((await invite()).patient, true);

  await host.page.goto("/player/Friend");
  for (const [clock, isPatient] of [
    ["No clock", true],
    ["5+3", false],
  ]) {
    await host.click("Challenge");
    await host.page.getByRole("radio", { name: clock }).check();
    await host.page.getByRole("dialog").getByRole("button", { name: "Challenge" }).click();
    assert.equal(!!(await friend.next("challenged")).patient, isPatient);
    await host.roomId();
    await host.page.goto(isPatient ? "/player/Friend" : "/");
  }
  assert.ok(!(await invite()).patient);
});
