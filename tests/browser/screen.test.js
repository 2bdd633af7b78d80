// What the game screen shows, and that it fits the smallest phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, useSite } from "./site.js";
import { BLACK_WINS, alternate, eventually } from "./visitor.js";

const site = useSite();
const SMALLEST = { ...PHONE, viewport: { width: 320, height: 568 } };

/** Every button of the prompt and the tools is whole on the screen, and no word is cut off. */
async function assertWhole({ page }) {
  const faults = await page.evaluate(() => {
    const buttons = [...document.querySelectorAll(".prompt button, .tools button")];
    const covered = buttons.filter((button) => {
      const { left, right, top, bottom } = button.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      return [
        [left + 1, y],
        [right - 1, y],
        [x, top + 1],
        [x, bottom - 1],
      ].some((point) => !document.elementsFromPoint(...point).includes(button));
    });
    const text = document.querySelector(".prompt-text");
    const isCut = text.scrollHeight > text.clientHeight + 2 || text.scrollWidth > text.clientWidth;
    return [...covered, ...(isCut ? [text] : [])].map((element) => element.textContent);
  });
  assert.deepEqual(faults, []);
}

test("at 320×568 an opening and a result are whole, beside a name of 20 wide letters", async () => {
  const rival = await site.account("W".repeat(20));
  await rival.create({ seat: 0, settings: { rule: "renju", opening: "soosyrv8" } });
  const player = await site.visit(`/room/${rival.room}`, SMALLEST);
  const check = async (button) => {
    await player.button(button).waitFor();
    await assertWhole(player);
  };
  await check("Take the seat");
  await player.takeSeat();
  await rival.next("room");
  await rival.play("h8", "h9", "j10");
  await check("Play white");
  await player.click("Play white");
  await player.play("i9");
  await check("8");
  await player.click("8");
  await rival.choose("white");
  await check("Offer (0 of 8)");
  rival.send({ type: "resign" });
  await check("Rematch");
  rival.send({ type: "offer", what: "rematch" });
  await check("Accept");
});

test("a phone shows moves and chat under the prompt, and an open chat hides no news", async () => {
  const [player, rival] = await site.game({
    visitor: await site.visitor(PHONE),
    seat: 1,
    settings: { clock: { initial: 600, increment: 0 } },
  });
  await player.click("Chat");
  await player.sees("s to make a first move");
  await player.click("Chat");
  await alternate(rival, player, BLACK_WINS.slice(0, -1));
  rival.send({ type: "chat", text: "look out" });
  await player.sees("look out", ".chat-log");
  await player.sees("a1", ".move-list");

  await player.click("Chat");
  await player.page.getByRole("textbox").fill("half a sent");
  await rival.play("l8");
  await player.sees("You lost");
  await assertWhole(player);
  assert.equal(await player.page.getByRole("textbox").inputValue(), "half a sent");
  const tools = await player.page.locator(".tools :enabled").allTextContents();
  assert.deepEqual(tools, ["Review", "Study", "Moves", "Chat"]);
  assert.equal(await player.page.locator(".tools :disabled").count(), 0);
});

for (const seat of [0, 1]) {
  test(`one's own seat is on the left, as seat ${seat}`, async () => {
    const [player] = await site.game({ seat });
    const cards = player.page.locator(".seat");
    const [own, other] = [
      await cards.nth(seat).boundingBox(),
      await cards.nth(1 - seat).boundingBox(),
    ];
    assert.ok(own.x < other.x);
    await player.sees("You", ".seat.left");
  });
}

test("the coordinates stand clear of where a stone on the edge lies", async () => {
  const [player] = await site.game({ visitor: await site.visitor(PHONE) });
  const isLettering = async (shift) => (await player.colourAt("a10", shift))[0] < 200;
  await eventually(async () => assert.ok((await player.colourAt("a10"))[0] > 0));
  // A stone reaches just under half a cell from its point.
  const underStone = [-0.4, -0.43, -0.46, -0.49, -0.52];
  const beyond = [-0.6, -0.65, -0.7, -0.75, -0.8];
  assert.ok(!(await Promise.all(underStone.map(isLettering))).includes(true));
  assert.ok((await Promise.all(beyond.map(isLettering))).includes(true));
});

test("on a phone 19×19 zooms in under the first tap, and out again with the second", async () => {
  const [player] = await site.game({ visitor: await site.visitor(PHONE), settings: { size: 19 } });
  const whole = await player.point("p4").boundingBox();
  const spot = [whole.x + whole.width / 2, whole.y + whole.height / 2];
  await player.page.touchscreen.tap(...spot);
  await player.button("Place at p4").waitFor();
  assert.ok((await player.point("p4").boundingBox()).width > 32);
  await player.click("Zoom out");
  assert.deepEqual(await player.point("p4").boundingBox(), whole);

  await player.page.touchscreen.tap(...spot);
  await player.button("Place at p4").waitFor();
  await player.page.touchscreen.tap(...spot);
  await player.seesMoves(["p4"]);
  assert.deepEqual(await player.point("p4").boundingBox(), whole);
});

test("a loss to the AI offers an easier level", async () => {
  const player = await site.visit();
  await player.page.getByLabel("Level of the AI").selectOption("Level 2");
  await player.page.getByRole("button", { name: "Play the AI" }).click();
  await player.play("a1");
  await player.click("Resign");
  await player.click("Yes, resign");
  await player.click("Easier: level 1");
  await player.sees("AI level 1", ".seats");
});

test("an invitation at 127.0.0.1 says why it cannot work, or uses the site's address", async (t) => {
  const host = await site.visit();
  await host.page.getByRole("button", { name: "Invite a friend" }).click();
  await host.sees("works only on this computer");
  await host.sees(`--listen 0.0.0.0:${new URL(site.url).port}`);
  assert.equal(await host.page.getByAltText("QR code").count(), 0);

  await site.restart("--site-url", "https://wuzi.example");
  t.after(() => site.restart());
  await host.page.reload();
  const link = await host.page.getByLabel("Link to this game").inputValue();
  assert.equal(link, `https://wuzi.example/room/${await host.roomId()}`);
  const code = host.page.getByAltText("QR code");
  await code.evaluate((image) => image.decode());
  assert.match(await code.getAttribute("src"), /origin=https%3A%2F%2Fwuzi\.example$/);
});
