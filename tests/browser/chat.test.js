// Chat: text stays text, and reaches only those it is meant for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PASSWORD, useSite } from "./site.js";
import { alternate, eventually } from "./visitor.js";

const site = useSite();
const lines = ({ page }) => page.locator(".said p").allTextContents();
const input = ({ page }) => page.getByRole("textbox", { name: "Say something" });

test("HTML, direction marks and emoji show as typed and disturb nothing", async () => {
  const [player, rival] = await site.game();
  await player.click("Hello!");
  await player.sees("Hello!", ".chat-log");
  const surroundings = () =>
    Promise.all(
      [".board", ".seats", ".chat", ".chat-form"].map((part) =>
        player.page.locator(part).boundingBox(),
      ),
    );
  const before = await surroundings();

  const typed = [
    '<img src=x onerror="alert(1)"><b>bold</b> &amp; {name}',
    "\u2069\u202c\u202eesrever \u200fשלום",
    "👨‍👩‍👧‍👦 🇻🇳  two  spaces",
    `z${"\u0301".repeat(80)}${"w".repeat(400)}`,
    "the end",
  ];
  for (const text of typed) {
    await input(player).fill(text);
    await input(player).press("Enter");
    assert.equal((await rival.next("said", (said) => said.text !== "Hello!")).text, text);
  }
  await player.sees("the end", ".chat-log");
  assert.deepEqual(await lines(player), ["Hello!", ...typed]);
  assert.equal(await player.page.locator(".said p *").count(), 0);
  assert.deepEqual(await surroundings(), before);
  const spills = (log) => log.scrollWidth > log.clientWidth;
  assert.equal(await player.page.locator(".chat-log").evaluate(spills), false);
});

test("the Enter that ends an input method's word does not send it", async () => {
  const [player, rival] = await site.game();
  const keyboard = await player.page.context().newCDPSession(player.page);
  await input(player).focus();
  await keyboard.send("Input.imeSetComposition", {
    text: "nihao",
    selectionStart: 5,
    selectionEnd: 5,
  });
  await keyboard.send("Input.dispatchKeyEvent", {
    type: "keyDown",
    key: "Enter",
    text: "\r",
    windowsVirtualKeyCode: 229,
  });
  await keyboard.send("Input.insertText", { text: "你好" });
  await player.page.keyboard.press("Enter");
  assert.equal((await rival.next("said")).text, "你好");
});

test("players read the spectators only after the game, and can mute everyone", async () => {
  const [player, rival] = await site.game();
  await alternate(player, rival, ["h8", "h9"]);
  const spectator = await site.visit(`/room/${rival.room}`);
  await input(spectator).fill("try i8");
  await input(spectator).press("Enter");
  await spectator.sees("try i8");
  rival.send({ type: "chat", text: "hurry up" });
  await player.sees("hurry up");
  assert.deepEqual(await lines(player), ["hurry up"]);

  rival.send({ type: "resign" });
  await player.sees("try i8");
  await player.click("Mute the chat");
  assert.deepEqual(await lines(player), []);
});

test("what a player has said leaves the screen when they are blocked", async () => {
  const [player, rival] = await site.game();
  await player.click("Hello!");
  rival.send({ type: "chat", text: "something rude" });
  await player.sees("something rude");
  await player.click(rival.name);
  await player.page.getByRole("switch").check();
  await eventually(async () => assert.deepEqual(await lines(player), ["Hello!"]));
});

test("a deleted account's name leaves the chat", async () => {
  const [player, rival] = await site.game();
  const speaker = await site.account("Leaver");
  await alternate(player, rival, ["h8", "h9"]);
  speaker.send({ type: "watch", room: rival.room });
  await speaker.next("room");
  speaker.send({ type: "chat", text: "farewell" });
  await speaker.next("said");
  rival.send({ type: "resign" });
  await player.sees("Leaver", ".chat-log");

  await fetch(`${site.url}/api/me/delete`, {
    method: "POST",
    headers: { Authorization: `Bearer ${speaker.token}`, "Content-Type": "application/json" },
    body: JSON.stringify({ password: PASSWORD }),
  });
  await player.sees("Former player", ".chat-log");
  assert.deepEqual(await lines(player), ["farewell"]);
  assert.equal(await player.page.getByText("Leaver").count(), 0);
});
