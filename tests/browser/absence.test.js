// People come and go, and so does the server. The screen tells each of them the truth.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./site.js";
import { BLACK_WINS, alternate, eventually } from "./visitor.js";

const site = useSite();
const CLOCK = { initial: 600, increment: 0 };

const noticeOf = ({ page }) => page.locator(".prompt-notice").textContent();

/** Waits until a screen reader has been told, which lasts longer than a countdown on show. */
const hears = ({ page }, text) =>
  page.locator("[aria-live]").getByText(text).last().waitFor({ state: "attached" });

async function restartWith(t, ...flags) {
  await site.restart(...flags);
  t.after(() => site.restart());
}

/** A visitor who has invited a friend, and will move first. */
async function inviting(clock) {
  const host = await site.visitor();
  await host.page.addInitScript((chosen) => {
    const settings = { rule: "freestyle", size: 15, opening: "none", clock: chosen, rated: false };
    localStorage.setItem("wuzi.settings", JSON.stringify(settings));
    localStorage.setItem("wuzi.seat", "0");
  }, clock);
  await host.page.goto("/");
  await host.page.getByRole("button", { name: "Invite a friend" }).click();
  await host.sees("You may leave this page");
  return [host, await host.roomId()];
}

/** Returns once the server has given up on someone who left just now. */
async function outlastAbsence() {
  const [leaver, stayer] = [await site.script(), await site.script()];
  await leaver.create({ seat: 0 });
  stayer.send({ type: "join", room: leaver.room });
  await stayer.next("room");
  leaver.close();
  await stayer.next("ended");
}

function setHidden({ page }, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** A game after two moves, whose player's messages pass through `up` and the server's through `down`. */
async function filteredGame({ up = (message) => message, down = (message) => message }) {
  const visitor = await site.visitor();
  await visitor.page.clock.install();
  await visitor.page.routeWebSocket(/\/ws/, (page) => {
    const server = page.connectToServer();
    const pass = (filter, to) => (text) => {
      const message = filter(JSON.parse(text));
      if (message) to.send(JSON.stringify(message));
    };
    page.onMessage(pass(up, server));
    server.onMessage(pass(down, page));
  });
  const [player, rival] = await site.game({ visitor, settings: { clock: CLOCK } });
  await alternate(player, rival, ["h8", "h9"]);
  await player.awaitTurn();
  return [player, rival];
}

/** Checks that a clock shows the same after the page has lived through some seconds. */
async function assertStands(player, seat) {
  const before = await player.clockSeconds(seat);
  await player.page.clock.runFor(3000);
  assert.equal(await player.clockSeconds(seat), before);
}

for (const [kind, clock] of [
  ["an untimed", null],
  ["a timed", CLOCK],
]) {
  test(`the host of ${kind} game closes the tab, returns long after the friend, and they play to five`, async (t) => {
    await restartWith(t, "--abandon-after", "1");
    const [away, room] = await inviting(clock);
    const host = await away.newTab("about:blank");
    await away.page.close();

    const friend = await site.visit(`/room/${room}`);
    await friend.sees("invites you");
    assert.equal((await (await fetch(`${site.url}/api/rooms/${room}`)).json()).status, "waiting");
    await friend.click("Take the seat");
    await friend.sees("is not here just now. The game waits up to a day", ".prompt-notice.calm");
    await outlastAbsence();
    assert.doesNotMatch(await friend.page.locator(".prompt").textContent(), /\d s|called off/);

    // The first move of a timed game cannot wait, so the front page leads straight there.
    await host.page.goto(clock ? "/" : `/room/${room}`);
    await host.awaitTurn();
    await friend.sees("is thinking");
    for (const { page } of [host, friend])
      assert.doesNotMatch(
        await page.locator(".announcements").textContent(),
        /both players are free/,
      );
    await alternate(host, friend, BLACK_WINS);
    await host.sees("You won!");
    await friend.sees("You lost");
  });
}

test("a host who is in another app is waited for, and the game starts when they look again", async () => {
  const [host, room] = await inviting(CLOCK);
  const friend = await site.script();
  friend.send({ type: "watch", room });
  await friend.next("room");
  await setHidden(host, true);
  await friend.next("presence", ({ away }) => away[0]);
  friend.send({ type: "join", room });
  assert.ok((await friend.next("room")).postponed);

  await setHidden(host, false);
  assert.ok(!(await friend.next("room")).postponed);
  await host.sees("s to make a first move");
});

test("an absence is counted down only on the absent seat's turn, until they return", async () => {
  const [player, rival] = await site.game();
  await alternate(player, rival, ["h8", "h9"]);
  rival.close();
  await player.sees(/has left$/);
  await player.play("i8");
  await player.sees(/has left: \d+ s to return/);
  (await site.script(rival.token)).send({ type: "watch", room: rival.room });
  await player.sees("is thinking");
  assert.equal(await noticeOf(player), "");
});

test("a patient game says so, and counts nobody down", async () => {
  const host = await site.script();
  await host.create({ patient: true, seat: 1 });
  const player = await site.visit(`/room/${host.room}`);
  await player.sees("nobody loses by stepping away");
  await player.takeSeat();
  await host.next("room");
  await alternate(player, host, ["h8", "h9", "i8"]);
  host.close();
  await player.sees(/is away\. The game waits\.$/);
});

test("both players see a claim coming, and the one who waits can make it", async (t) => {
  await restartWith(t, "--claim-after", "3");
  const [player, rival] = await site.game();
  await alternate(player, rival, ["h8", "h9"]);
  await hears(player, /Move within \d s, or .* may claim the win/);
  await player.sees("Move now");
  assert.equal(await player.button("Claim the win").count(), 0);
  await player.play("i8");
  await hears(player, /You can claim the win in \d s/);
  await player.click("Claim the win");
  await player.sees("You won!");
  assert.equal((await rival.next("ended")).reason, "abandoned");
});

test("in an outage no clock runs on a guess, and whoever it cut off is waited for", async () => {
  const visitor = await site.visitor();
  await visitor.page.clock.install();
  const [player, rival] = await site.game({ visitor, settings: { clock: CLOCK } });
  await alternate(player, rival, ["h8", "h9", "i8"]);
  await site.kill();
  await player.sees("No connection");
  await player.sees(/you have about \d+ s to reconnect/);
  await assertStands(player, 1);

  await site.start();
  await player.sees(/was cut off by an outage: \d+ s to return/);
  await assertStands(player, 1);
  const stood = await player.clockSeconds(1);
  (await site.script(rival.token)).send({ type: "watch", room: rival.room });
  await eventually(async () => assert.ok((await player.clockSeconds(1)) < stood - 1));
});

test("offline on one's own turn, the lost connection comes first", async () => {
  const visitor = await site.visitor();
  await visitor.page.clock.install();
  const [player, rival] = await site.game({ visitor, settings: { clock: CLOCK } });
  await alternate(player, rival, ["h8", "h9"]);
  await player.awaitTurn();
  await site.kill();
  await player.sees("No connection", ".prompt-title");
  await player.page.clock.fastForward(600_000);
  await player.sees("Still trying", ".prompt-notice.calm");
  await site.start();
});

test("a game that the server has paused says so, and its clock stands", async () => {
  let paused = false;
  const [player] = await filteredGame({ down: (message) => ({ ...message, paused }) });
  paused = true;
  await setHidden(player, false);
  await player.sees("Paused");
  await assertStands(player, 0);
});

/** The player's page closes with a move that never reached the server. */
async function closedWithUnsentMove() {
  const [player, rival] = await filteredGame({ up: (message) => message.at !== "i8" && message });
  await player.point("i8").click();
  await player.sees("Sending");
  const reopened = await player.newTab("about:blank");
  await player.page.close();
  return [reopened, rival];
}

test("a move that waited when the page was closed lands when it is opened again", async () => {
  const [player, rival] = await closedWithUnsentMove();
  await player.page.goto("/");
  await rival.next("moved", ({ at }) => at === "i8");
});

test("if the game has ended meanwhile, that move fails visibly", async () => {
  const [player, rival] = await closedWithUnsentMove();
  rival.send({ type: "resign" });
  await rival.next("ended");
  await player.page.goto("/");
  await player.isTold("Your move was not played");
});

test("a rematch offer goes with its maker, and an agreed one is linked from the old room", async () => {
  const [player, rival] = await site.game();
  const { room } = rival;
  await alternate(player, rival, BLACK_WINS);
  await rival.next("ended");
  rival.send({ type: "offer", what: "rematch" });
  await player.button("Accept").waitFor();
  rival.send({ type: "unwatch" });
  await player.isTold("The offer was withdrawn");
  await player.button("Accept").waitFor({ state: "detached" });

  rival.send({ type: "watch" });
  await rival.next("room", ({ status }) => status === "ended");
  await player.click("Rematch");
  await rival.next("offered", ({ seat }) => seat === 0);
  rival.send({ type: "answer", what: "rematch", accept: true });
  const { next } = await rival.next("rematched");
  await player.page.waitForURL(`/room/${next}`);

  await site.restart();
  await player.page.goto(`/room/${room}`);
  await player.click("Go to the rematch");
  await player.page.waitForURL(`/room/${next}`);
});
