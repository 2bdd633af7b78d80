// Everything around the moves: clocks, offers, presence and replay.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, useSite } from "./site.js";
import { BLACK_WINS, alternate, eventually } from "./visitor.js";

const site = useSite();

test("the player to move closes the tab, and the other sees the flag fall", async () => {
  const [player, rival] = await site.game({
    seat: 1,
    settings: { clock: { initial: 2, increment: 0 } },
  });
  await player.sees("s to make a first move");
  await alternate(rival, player, ["h8", "h9"]);
  rival.close();
  await player.sees("You won!");
  await player.sees("On time");
  assert.equal(await player.clockSeconds(0), 0);
});

test("the clock agrees with the server on a device whose own time is wrong and jumps", async () => {
  const visitor = await site.visitor();
  await visitor.page.addInitScript(() => {
    let calls = 0;
    Date.now = () => 1e12 + 3_600_000 * calls++;
  });
  const [player, rival] = await site.game({
    visitor,
    settings: { clock: { initial: 600, increment: 0 } },
  });
  await alternate(player, rival, ["h8", "h9"]);
  await eventually(async () => assert.ok((await player.clockSeconds(0)) < 599));
  const onServer = async () => {
    const { clocks } = await (await fetch(`${site.url}/api/rooms/${rival.room}`)).json();
    return clocks.remaining_ms[0] / 1000;
  };
  const [before, shown, after] = [await onServer(), await player.clockSeconds(0), await onServer()];
  assert.ok(
    shown <= before + 3 && shown >= after - 3,
    `${shown} is not near ${before} to ${after}`,
  );
});

test("a tab that comes back after a minute of sleep reads the clocks afresh", async () => {
  const [player, rival] = await site.game({ settings: { clock: { initial: 600, increment: 0 } } });
  await alternate(player, rival, ["h8", "h9"]);
  await player.awaitTurn();
  // The page's own time stands still in sleep, so it wakes a minute behind the server's.
  await player.page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() - 60_000;
  });
  await eventually(async () => assert.ok((await player.clockSeconds(0)) > 600));
  await player.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await eventually(async () => assert.ok((await player.clockSeconds(0)) <= 600));
});

test("a takeback after the reply removes both stones, and is gone after the end", async () => {
  const [player, rival] = await site.game();
  await alternate(player, rival, BLACK_WINS.slice(0, 8));
  await player.click("Takeback");
  await player.sees("You have asked for a takeback");
  rival.send({ type: "answer", what: "takeback", accept: true });
  await player.seesMoves(BLACK_WINS.slice(0, 6));

  // With k8 gone, l8 is no five.
  await alternate(player, rival, ["l8", "a2"]);
  await player.play("k8");
  await player.sees("You won!");
  assert.equal(await player.button("Takeback").count(), 0);
});

test("an offer never covers the board, and can be declined, lapse or be accepted", async () => {
  const [player, rival] = await site.game({
    visitor: await site.visitor({ viewport: PHONE.viewport }),
  });
  await alternate(player, rival, ["h8", "h9"]);
  const board = await player.page.locator(".board").boundingBox();
  rival.send({ type: "offer", what: "takeback" });
  await player.sees("asks to take a move back");
  assert.deepEqual(await player.page.locator(".board").boundingBox(), board);
  assert.ok((await player.page.locator(".prompt").boundingBox()).y >= board.y + board.height);
  await player.click("Decline");
  await rival.next("declined");

  rival.send({ type: "offer", what: "draw" });
  await player.sees("offers a draw");
  await player.play("i8");
  await player.sees("is thinking");

  await player.click("Draw");
  await rival.next("offered", ({ what, seat }) => what === "draw" && seat === 0);
  rival.send({ type: "answer", what: "draw", accept: true });
  await player.sees("By agreement");
});

test("a rematch swaps the seats and keeps the score, and a spectator follows", async () => {
  const [player, rival] = await site.game();
  const spectator = await site.visit(`/room/${rival.room}`);
  await alternate(player, rival, ["h8", "h9"]);
  // Only those who watched an unlisted game are led to its rematch.
  await spectator.seesMoves(["h8", "h9"]);
  await player.click("Resign");
  await player.click("Yes, resign");
  await spectator.sees(`${rival.name} wins`);

  await player.click("Rematch");
  await rival.next("offered");
  rival.send({ type: "answer", what: "rematch", accept: true });
  const { next } = await rival.next("rematched");
  await rival.next("room", ({ room }) => room === next);
  await rival.play("c3");
  for (const viewer of [player, spectator]) {
    await viewer.seesMoves(["c3"]);
    assert.equal(await viewer.roomId(), next);
    assert.match(
      await viewer.page.locator(".seat").first().textContent(),
      new RegExp(`${rival.name}.*1 pt`),
    );
  }
});

test("at one screen Undo is instant, Restart asks, and each score keeps its side", async () => {
  const pair = await site.visit();
  const left = pair.page.locator(".seat.left");
  await pair.page.getByRole("button", { name: "Two at one screen" }).click();
  await pair.play(...BLACK_WINS);
  await pair.sees("1 pt", ".seat.left");
  await pair.click("Play again");
  await pair.play("h8", "h9", "i8");
  assert.match(await left.textContent(), /Player 1.*1 pt.*White/);
  await pair.click("Undo");
  await pair.seesMoves(["h8", "h9"]);
  await pair.sees("Black to move");

  await pair.click("Restart");
  await pair.click("Play on");
  await pair.seesMoves(["h8", "h9"]);
  await pair.click("Restart");
  await pair.click("Yes, restart");
  await pair.sees("0 pts");
  await pair.seesMoves([]);
  await pair.page.reload();
  assert.match(await left.textContent(), /Player 1.*1 pt.*Black/);
});

test("closing one of two tabs, or going Back and Forward, is not leaving", async () => {
  const player = await site.visit();
  await player.page.getByRole("button", { name: "Invite a friend" }).click();
  const rival = await site.script();
  rival.send({ type: "join", room: await player.roomId() });
  await rival.next("room");

  const tab = await player.newTab(player.page.url());
  await tab.sees("You", ".seats");
  await tab.page.close();
  await player.page.goBack();
  await player.sees(rival.name, ".own-games");
  await player.page.goForward();
  await alternate(...(rival.movesFirst ? [rival, player] : [player, rival]), ["h8", "h9"]);
  const absences = (await rival.drain()).filter(({ away }) => away?.some(Boolean));
  assert.deepEqual(absences, []);
});

test("a live or finished game is stepped through by keys, buttons and the list", async () => {
  const [player, rival] = await site.game();
  await alternate(player, rival, BLACK_WINS.slice(0, 4));
  await player.awaitTurn();
  await player.page.keyboard.press("ArrowLeft");
  await player.seesMoves(BLACK_WINS.slice(0, 3));
  await player.point("c3").click();
  await player.click("Back to the game");
  await player.seesMoves(BLACK_WINS.slice(0, 4));
  await alternate(player, rival, BLACK_WINS.slice(4));

  const reader = await site.visit(`/room/${rival.room}`);
  await reader.seesMoves(BLACK_WINS);
  await reader.click("Empty board");
  await reader.click("Next move");
  await reader.seesMoves(["h8"]);
  await reader.page.locator(".move-list").getByText("j9").click();
  await reader.seesMoves(BLACK_WINS.slice(0, 6));
  await reader.page.keyboard.press("End");
  await reader.seesAt("l8", "winning line");
});

test("an address with no game says so", async () => {
  const visitor = await site.visit("/room/nothinghere");
  await visitor.sees("There is no such game.");
});

test("an old invitation that is taken up does not pull a player from their game", async () => {
  const player = await site.visit();
  await player.page.getByRole("button", { name: "Invite a friend" }).click();
  const invitation = await player.roomId();
  const [, rival] = await site.game({ visitor: player });
  await alternate(player, rival, ["h8", "h9"]);

  const friend = await site.script();
  friend.send({ type: "join", room: invitation });
  await player.isTold("Another game of yours has begun");
  assert.equal(await player.roomId(), rival.room);
  await player.page.getByRole("link", { name: "A game awaits you" }).click();
  await player.sees(friend.name, ".seats");
});

test("a spectator who looks back follows the game again once a takeback reaches them", async () => {
  const [first, second] = [await site.script(), await site.script()];
  await first.create({ seat: 0 });
  second.send({ type: "join", room: first.room });
  await second.next("room");
  await alternate(first, second, ["h8", "h9", "i8"]);
  const spectator = await site.visit(`/room/${first.room}`);
  await spectator.seesMoves(["h8", "h9", "i8"]);
  await spectator.page.keyboard.press("PageUp");
  await spectator.seesMoves(["h8", "h9"]);

  first.send({ type: "offer", what: "takeback" });
  await second.next("offered");
  second.send({ type: "answer", what: "takeback", accept: true });
  await first.play("j8");
  await spectator.seesMoves(["h8", "h9", "j8"]);
});
