// How soon a page leaves a node that is dead, frozen or not ready, and when it stays.
// The page's time stands still unless a test moves it, however busy the machine is.

import assert from "node:assert/strict";
import { test } from "node:test";
import { backoffMs } from "../../client-web/public/app/net/backoff.js";
import { Timeouts } from "../../client-web/public/app/net/timeouts.js";
import { useSite } from "./site.js";
import { eventually } from "./visitor.js";
import { isNode, redirectedGame, reply, tap } from "./wire.js";

const site = useSite();

const QUIET_MS = 3000;
const ANSWER_MS = 2000;
const OPENING_MS = 1000;
const FIRST_RETRY_MS = 600;
const PROMPT_RETRY_MS = 300;

async function pausedVisitor() {
  const visitor = await site.visitor();
  await visitor.page.clock.install({ time: 0 });
  await visitor.page.clock.pauseAt(3_600_000);
  return visitor;
}

/** A game in which the page waits for its rival. */
async function pausedGame({ isRedirected = false } = {}) {
  const player = await pausedVisitor();
  const { rival, wire } = isRedirected
    ? await redirectedGame(site, player)
    : { wire: await tap(player), rival: (await site.game({ visitor: player }))[1] };
  await player.play("h8");
  return { player, rival, wire, clock: player.page.clock };
}

/** Lets nothing more through a socket. */
function freeze(wire, frozen) {
  wire.up = wire.down = (_, socket) => socket !== frozen;
}

/** Collects the messages of a type that the page sends from now on, and passes none of them on. */
function swallow(wire, type) {
  const swallowed = [];
  wire.up = (message) => message.type !== type || !swallowed.push(message);
  return swallowed;
}

test("a game on a node that was killed is asked for again within 0.6 seconds", async () => {
  const { player, rival, wire, clock } = await pausedGame({ isRedirected: true });
  await wire.sockets.find(isNode).cut();
  await player.sees("Reconnecting", "header");
  await rival.play("h9");
  await clock.runFor(FIRST_RETRY_MS);
  await player.seesMoves(["h8", "h9"]);
});

for (const isRedirected of [false, true]) {
  const which = isRedirected ? "the game's node" : "the page's own node";
  test(`a player is back 5.6 seconds after ${which} froze`, async () => {
    const { player, rival, wire, clock } = await pausedGame({ isRedirected });
    freeze(wire, wire.sockets.at(-1));
    await rival.play("h9");
    await clock.runFor(QUIET_MS + ANSWER_MS + FIRST_RETRY_MS);
    await player.seesMoves(["h8", "h9"]);
  });
}

test("an attempt that the proxy hands to the frozen node costs 1.3 seconds", async () => {
  const { player, rival, wire, clock } = await pausedGame();
  let attempts = 0;
  wire.admit = () => attempts++ > 0 || new Promise(() => {});
  await player.page.route("/api/guest", () => {});
  await wire.sockets[0].cut();
  await player.sees("Reconnecting", "header");
  await rival.play("h9");
  await clock.runFor(FIRST_RETRY_MS + OPENING_MS + PROMPT_RETRY_MS);
  await player.seesMoves(["h8", "h9"]);
  assert.equal(attempts, 2);
});

for (const [how, turnAway] of Object.entries({
  "refuses the socket": (wire, done) => {
    wire.admit = (page) => {
      wire.admit = () => true;
      return page.close({ code: 1006 }).then(done);
    };
  },
  "refuses the greeting": (wire, done) => {
    wire.up = (_, socket) => {
      wire.up = () => true;
      socket.page.onClose(done);
      return reply(socket, { type: "error", code: "unavailable", message: "not ready" });
    };
  },
})) {
  test(`a node that ${how} is passed over promptly, and without a word`, async () => {
    const { player, rival, wire, clock } = await pausedGame();
    await wire.sockets[0].cut();
    await player.sees("Reconnecting", "header");
    await rival.play("h9");
    const turnedAway = new Promise((resolve) => turnAway(wire, () => resolve()));
    await clock.runFor(FIRST_RETRY_MS);
    await turnedAway;
    await clock.runFor(PROMPT_RETRY_MS);
    await player.seesMoves(["h8", "h9"]);
    assert.equal(await player.page.locator(".toast").count(), 0);
  });
}

test("a page whose cookie has gone gets a new one when it reconnects", async () => {
  const { player, wire, clock } = await pausedGame();
  await player.page.context().clearCookies();
  await wire.sockets[0].cut();
  await player.sees("Reconnecting", "header");
  await clock.runFor(FIRST_RETRY_MS);
  await player.page.getByText("Reconnecting").first().waitFor({ state: "detached" });
  assert.equal((await player.page.context().cookies()).length, 1);
});

test("a player's page pings only after three silent seconds, and a slow answer buys time", async () => {
  const { player, rival, wire, clock } = await pausedGame();
  const pings = swallow(wire, "ping");
  const hear = async (text) => {
    rival.send({ type: "chat", text });
    await player.sees(text);
  };
  for (const text of ["one", "two", "three"]) {
    await clock.runFor(QUIET_MS - 1);
    await hear(text);
  }
  assert.equal(pings.length, 0);

  for (const delayMs of [1500, 4500]) {
    await clock.runFor(QUIET_MS + delayMs);
    await hear(`after ${delayMs}`);
  }
  assert.deepEqual([pings.length, wire.sockets.length], [2, 1]);
});

test("a spectator's page pings after 21 silent seconds, and waits five for the answer", async () => {
  const [host, guest] = [await site.script(), await site.script()];
  await host.create({ seat: 0 });
  guest.send({ type: "join", room: host.room });
  await host.next("room");
  const spectator = await pausedVisitor();
  const wire = await tap(spectator);
  const pings = swallow(wire, "ping");
  await spectator.page.goto(`/room/${host.room}`);
  await spectator.roomId();
  await host.play("h8");
  await spectator.seesMoves(["h8"]);

  await spectator.page.clock.runFor(21_000 + 4900);
  await guest.play("h9");
  await spectator.seesMoves(["h8", "h9"]);
  await eventually(() => assert.deepEqual([pings.length, wire.sockets.length], [1, 1]));
});

test("a slow network, or an attempt that ran out of time, lengthens the timeouts up to a limit", () => {
  const timeouts = new Timeouts();
  const both = () => [timeouts.answerMs, timeouts.openingMs];
  assert.deepEqual(both(), [5000, 10_000], "nothing is known of the network yet");
  timeouts.noteAnswer(50);
  assert.deepEqual(both(), [2150, 1300]);
  timeouts.noteOpening(false);
  assert.deepEqual(both(), [2150, 2600]);
  timeouts.noteOpening(true);
  timeouts.noteAnswer(800);
  assert.deepEqual(both(), [4400, 5800]);
  timeouts.noteAnswer(0);
  assert.deepEqual(both(), [3800, 4600], "one quick answer undoes only a part");
  timeouts.noteAnswer(60_000);
  assert.deepEqual(both(), [5000, 10_000]);
});

test("a crowd is spread out, players come first, and a busy server is left in peace", () => {
  const [player, browser] = [{ isPressing: true }, {}];
  for (const [situation, failures, least, most] of [
    [player, 0, 200, 600],
    [browser, 0, 1000, 3000],
    [player, 3, 100, 300],
    [browser, 1, 100, 300],
    [browser, 4, 1600, 4800],
    [player, 2000, 333, 1000],
    [browser, 2000, 4000, 12_000],
    [{ ...player, isOverloaded: true }, 1, 1000, 3000],
  ]) {
    const waits = Array.from({ length: 500 }, () => backoffMs(failures, situation));
    const [shortest, longest] = [Math.min(...waits), Math.max(...waits)];
    assert.ok(shortest >= least && longest <= most, `${shortest} to ${longest} after ${failures}`);
    assert.ok(longest > 2 * shortest);
  }
});
