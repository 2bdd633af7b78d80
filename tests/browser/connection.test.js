// A game outlasts reloads, dead sockets, restarts and a move to another node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PASSWORD, useSite } from "./site.js";
import { alternate, eventually } from "./visitor.js";
import { cutAt, isNode, redirectedGame, refuseWatches, reply, tap } from "./wire.js";

const site = useSite("--ai-after", "600");
const CLOCK = { clock: { initial: 600, increment: 0 } };

/** A filter by which the server seems to have other files. */
function newVersion(message, socket) {
  if (message.type !== "welcome") return true;
  return reply(socket, { ...message, site: { ...message.site, page_version: "newer" } });
}

async function tappedGame() {
  const visitor = await site.visitor();
  const wire = await tap(visitor);
  const [player, rival] = await site.game({ visitor, settings: CLOCK });
  await alternate(player, rival, ["h8", "h9"]);
  await player.awaitTurn();
  return { player, rival, wire };
}

test("a game goes on across a restart, with the move that was made meanwhile", async () => {
  const [player, rival] = await site.game({ settings: CLOCK });
  await alternate(player, rival, ["h8", "h9"]);
  await player.awaitTurn();
  await site.kill();
  await player.sees("Reconnecting", "header");
  await player.point("i8").click();
  await player.sees("as soon as you are back online");

  await site.start();
  const returned = await site.script(rival.token);
  returned.send({ type: "watch", room: rival.room });
  await returned.next("room");
  await returned.play("i9");
  await player.seesMoves(["h8", "h9", "i8", "i9"]);
  await player.play("j8");
  assert.equal(await player.page.getByText("Reconnecting").count(), 0);
});

test("a player with two seconds left lives through a restart, and is back before those who browse", async () => {
  const browser = await site.visit();
  await browser.sees("online");
  const [player, rival] = await site.game({ settings: { clock: { initial: 2, increment: 0 } } });
  const attempts = new Map();
  for (const visitor of [player, browser]) {
    attempts.set(visitor, 0);
    visitor.page.on("requestfailed", () => attempts.set(visitor, attempts.get(visitor) + 1));
  }
  await player.play("h8");
  await rival.play("h9");
  await rival.drain();
  await site.kill();
  await player.sees("Reconnecting", "header");
  await player.seesMoves(["h8", "h9"]);
  await player.point("i8").click();
  // Enough for the waits to have grown to their longest.
  await eventually(() => assert.ok(attempts.get(player) >= 8));
  assert.ok(attempts.get(browser) < attempts.get(player));

  await site.start();
  await eventually(async () => {
    const { moves } = await (await fetch(`${site.url}/api/rooms/${rival.room}`)).json();
    assert.deepEqual(moves, ["h8", "h9", "i8"]);
  });
});

for (const [when, direction, type] of [
  ["before the move arrives", "up", "play"],
  ["before the confirmation arrives", "down", "moved"],
]) {
  test(`a socket dies ${when}, and the move lands once`, async () => {
    const { player, rival, wire } = await tappedGame();
    wire[direction] = cutAt(type);
    await player.play("i8");
    await rival.play("i9");
    await player.seesMoves(["h8", "h9", "i8", "i9"]);
    assert.equal(wire.sockets.length, 2);
    assert.equal(await player.page.locator(".move-list li").count(), 4);
    assert.equal(await player.page.locator(".seat.to-move").getByText("You").count(), 1);
    assert.equal(await player.page.locator(".toast").count(), 0);
  });
}

test("a move that the game has overtaken fails visibly", async () => {
  const { player, rival, wire } = await tappedGame();
  wire.up = cutAt("play", () => rival.send({ type: "resign" }));
  await player.point("i8").click();
  await player.isTold("Your move was not played");
  await player.seesMoves(["h8", "h9"]);
});

test("a socket that has silently died is noticed and replaced", async () => {
  const { player, rival, wire } = await tappedGame();
  await player.page.clock.install();
  wire.up = wire.down = (_, socket) => socket !== wire.sockets[0];
  await player.point("i8").click();
  await eventually(async () => {
    if (wire.sockets.length === 1) await player.page.clock.fastForward(5000);
    assert.ok(wire.sockets.length > 1);
  });
  await rival.play("i9");
  await player.seesMoves(["h8", "h9", "i8", "i9"]);
});

test("a reload regains the seat while the old socket still looks open", async () => {
  const { player, rival } = await tappedGame();
  const [cookie] = await player.page.context().cookies();
  const oldSocket = await site.script(cookie.value);
  oldSocket.send({ type: "watch", room: rival.room });
  await oldSocket.next("room", ({ you }) => you === 0);
  await player.page.reload();
  await player.play("i8");
  await player.seesMoves(["h8", "h9", "i8"]);
});

test("a seek is made again after its connection has died", async () => {
  const player = await site.visitor();
  const wire = await tap(player);
  await player.page.goto("/");
  await player.click("Play");
  wire.down = cutAt("seeking");
  await player.click("Keep waiting");
  await eventually(() => assert.equal(wire.sockets.length, 2));
  const rival = await site.script();
  rival.send({ type: "seek", ai: false });
  await player.sees(rival.name, ".seats");
});

for (const [how, sitDown] of Object.entries({
  "on another device": async (self) => (await self.create({ ai: 1 })).room,
  "as a friend took their invitation": async (self, invitation) => {
    self.send({ type: "watch", room: invitation });
    await self.next("room");
    const friend = await site.script();
    friend.send({ type: "join", room: invitation });
    return (await friend.next("room")).room;
  },
})) {
  test(`a seek is not made again if its player has sat down meanwhile, ${how}`, async () => {
    const player = await site.visitor();
    const wire = await tap(player);
    await player.page.goto("/");
    await player.page.getByRole("button", { name: "Invite a friend" }).click();
    const invitation = await player.roomId();
    await player.page.goBack();
    const [cookie] = await player.page.context().cookies();
    const self = await site.script(cookie.value);

    let room;
    let seeks = 0;
    const cut = cutAt("seek", async () => (room = await sitDown(self, invitation)));
    wire.up = (message, socket) => {
      if (message.type === "seek") seeks++;
      return cut(message, socket);
    };
    await player.click("Play");
    assert.equal(await player.roomId(), room);
    assert.ok(await player.page.locator(".seek").isHidden());
    await player.page.reload();
    await player.roomId();
    assert.equal(seeks, 1);
  });
}

test("a first watch that is refused for the moment is repeated", async () => {
  const visitor = await site.visitor();
  const wire = await tap(visitor);
  wire.up = refuseWatches({ code: "busy" }, { code: "rate_limited", room: undefined });
  const [player] = await site.game({ visitor });
  await player.play("h8");
});

test("a watch that is refused after a reconnection is repeated, and a move survives it", async () => {
  const { player, rival, wire } = await tappedGame();
  const cut = cutAt("play");
  const refuse = refuseWatches({ code: "unavailable" }, { code: "rate_limited" });
  wire.up = (message, socket) => cut(message, socket) && refuse(message, socket);
  await player.play("i8");
  await rival.play("i9");
  await player.seesMoves(["h8", "h9", "i8", "i9"]);
  assert.equal(await player.page.getByText("Reconnecting").count(), 0);
});

test("a redirect is followed unseen, and the site's own address takes over when it dies", async () => {
  const player = await site.visitor();
  const { rival, wire } = await redirectedGame(site, player);
  const movesVia = [];
  let isRoomBack = false;
  wire.up = (message, socket) => {
    if (message.type === "play") movesVia.push(isNode(socket) ? "node" : "site");
    return isRoomBack || refuseWatches({ code: "unavailable" })(message, socket);
  };
  await alternate(player, rival, ["h8", "h9"]);
  await wire.sockets.find(isNode).cut();
  await player.sees("Reconnecting", "header");
  isRoomBack = true;
  await player.page.getByText("Reconnecting").waitFor({ state: "detached" });
  await alternate(player, rival, ["i8", "i9"]);
  await player.seesMoves(["h8", "h9", "i8", "i9"]);
  assert.deepEqual(movesVia, ["node", "site"]);
});

test("a refused change to a seek cancels the seek that it would have replaced", async () => {
  const player = await site.visitor();
  const wire = await tap(player);
  let isCancelled = false;
  wire.up = ({ type, now }, socket) => {
    isCancelled ||= type === "cancel_seek";
    return !now || reply(socket, { type: "error", code: "busy", message: "not now" });
  };
  await player.page.goto("/");
  await player.click("Play");
  await player.click("Play the AI now");
  await eventually(() => assert.ok(isCancelled));
});

test("games on the same node share one link to it", async () => {
  const player = await site.visitor();
  const wire = await tap(player);
  const rooms = [];
  for (let games = 0; games < 3; games++)
    rooms.push((await site.game({ visitor: player }))[1].room);
  const watchedThere = new Set();
  wire.up = ({ type, room }, socket) => {
    if (type !== "watch") return true;
    if (isNode(socket)) return watchedThere.add(room);
    return reply(socket, { type: "redirect", room, url: `${socket.page.url()}?node` });
  };
  await player.page.reload();
  await eventually(() => assert.deepEqual(watchedThere, new Set(rooms)));
  await player.play("h8");
  assert.equal(wire.sockets.filter(isNode).length, 1);
});

test("the page reloads when the server comes back with other files", async () => {
  const { player, wire } = await tappedGame();
  wire.down = newVersion;
  await Promise.all([player.page.waitForEvent("load"), wire.sockets[0].cut()]);
  await player.seesMoves(["h8", "h9"]);
});

test("that reload waits for a move to land", async () => {
  const { player, wire } = await tappedGame();
  wire.up = cutAt("play");
  wire.down = newVersion;
  await Promise.all([player.page.waitForEvent("load"), player.point("i8").click()]);
  await player.seesMoves(["h8", "h9", "i8"]);
});

test("that reload waits for a recovery code to be saved", async () => {
  const player = await site.visitor();
  const wire = await tap(player);
  await player.page.goto("/login?register");
  await player.page.getByLabel("Name", { exact: true }).fill("Noor");
  await player.page.getByLabel("Password").fill(PASSWORD);
  wire.down = newVersion;
  await player.click("Register");
  await player.sees("Noor", "header");
  await player.sees("shown only now");
  await Promise.all([player.page.waitForEvent("load"), player.click("I have saved it")]);
  await player.button("Play").waitFor();
});

test("a new password closes the socket, and the page comes back logged in", async () => {
  const player = await site.visitor();
  const wire = await tap(player);
  await player.register(site.url, "Ines", PASSWORD);
  await player.page.route("/api/me/password", async (route) => {
    const response = await route.fetch();
    await wire.sockets.at(-1).page.close({ code: 4001 });
    await route.fulfill({ response });
  });
  await player.page.goto("/account");
  await player.click("Change the password");
  await player.page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await player.page.getByLabel("New password").fill("another password");
  await player.page.keyboard.press("Enter");
  await player.click("I have saved it");
  await player.page.getByRole("button", { name: "Play the AI" }).click();
  await player.sees("Ines", ".seats");
});

test("a reconnection adds to the chat only what was missed", async () => {
  const { player, rival, wire } = await tappedGame();
  rival.send({ type: "chat", text: "first" });
  const line = await player.page.locator(".said").elementHandle();
  wire.down = cutAt("said");
  rival.send({ type: "chat", text: "second" });
  await player.sees("second");
  assert.ok(await line.evaluate((element) => element.isConnected));
});

test("a review outlasts an error about something else", async () => {
  const { player, rival, wire } = await tappedGame();
  rival.send({ type: "resign" });
  wire.down = (message, socket) => {
    if (message.type === "reviewed")
      reply(socket, { type: "error", code: "rate_limited", message: "slow", room: rival.room });
    return true;
  };
  await player.click("Review");
  await player.page.locator(".graph").waitFor();
});
