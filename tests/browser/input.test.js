// A whole game by thumb, and a whole game by keyboard and screen reader.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, useSite } from "./site.js";
import { BLACK_WINS, eventually } from "./visitor.js";

const site = useSite();

async function assertFits({ page }) {
  const { width, height } = page.viewportSize();
  for (const part of [".board", ".seats", ".prompt", ".tools"]) {
    const box = await page.locator(part).boundingBox();
    const isInside =
      box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
    assert.ok(isInside, `${part} is at ${JSON.stringify(box)}`);
  }
  const measure = () => [
    document.documentElement.scrollWidth,
    document.documentElement.scrollHeight,
    visualViewport.scale,
  ];
  assert.deepEqual(await page.evaluate(measure), [width, height, 1]);
  const margin = Math.min(width, height) - (await page.locator(".board").boundingBox()).width;
  assert.ok(margin <= 8, `the board leaves ${margin} pixels unused`);
}

test("a touch game at 360×640: a tap aims, a second places, and nothing scrolls or zooms", async () => {
  const [player, rival] = await site.game({ visitor: await site.visitor(PHONE) });
  await player.point("c3").tap();
  await player.sees("Place at c3");
  for (const [ply, at] of BLACK_WINS.entries()) {
    if (ply % 2) {
      await rival.play(at);
      continue;
    }
    await player.awaitTurn();
    await player.point(at).tap();
    await player.sees(`Place at ${at}`);
    await player.seesMoves(BLACK_WINS.slice(0, ply));
    await player.point(at).tap();
  }
  await player.sees("You won!");
  await player.seesMoves(BLACK_WINS);
  await assertFits(player);
  await player.page.setViewportSize({ width: 640, height: 360 });
  await assertFits(player);
});

test("tap, a wait of two seconds and a tap place one stone; a drag places none", async () => {
  const [player] = await site.game({ visitor: await site.visitor(PHONE) });
  await player.page.clock.install();
  await player.point("h8").tap();
  await player.page.clock.fastForward(2000);

  const finger = await player.page.context().newCDPSession(player.page);
  const touch = async (type, at) => {
    const box = at && (await player.point(at).boundingBox());
    const touchPoints = box ? [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
    await finger.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", "h8");
  for (const at of ["i7", "k5", "m3"]) await touch("touchMove", at);
  await touch("touchEnd");
  await player.sees("Place at h8");
  await player.seesMoves([]);
  await assertFits(player);

  await player.point("h8").tap();
  await player.seesMoves(["h8"]);
});

test("the second tap can be switched off", async () => {
  const [player] = await site.game({ visitor: await site.visitor(PHONE) });
  await player.button("Preferences").tap();
  await player.page.getByRole("switch", { name: "Tap twice" }).tap();
  await player.page.reload();
  await player.awaitTurn();
  await player.point("h8").tap();
  await player.seesMoves(["h8"]);
});

test("a whole game by keyboard alone, with every move announced", async () => {
  const player = await site.visit();
  const { keyboard } = player.page;
  const focused = () =>
    player.page.evaluate(
      () => document.activeElement.ariaLabel ?? document.activeElement.textContent,
    );
  const tabTo = async (name) => {
    for (let presses = 0; !name.test(await focused()); presses++) {
      assert.ok(presses < 40, `Tab does not reach ${name}`);
      await keyboard.press("Tab");
    }
  };
  const hears = (text) =>
    player.page.locator("[aria-live]").getByText(text).last().waitFor({ state: "attached" });

  await player.button("Play").waitFor();
  await tabTo(/^Play the AI/);
  await keyboard.press("Shift+Tab");
  await keyboard.press("Shift+Tab");
  await keyboard.press("Enter");
  await tabTo(/^Keep waiting$/);
  await keyboard.press("Enter");
  const rival = await site.script();
  rival.send({ type: "seek" });
  await rival.next("room");
  await player.roomId();
  await tabTo(/^h8$/);

  const replies = ["a1", "c1", "e1", "g1", "i1"];
  if (rival.movesFirst) await rival.play(replies.pop());
  for (const at of ["h8", "i8", "j8", "k8"]) {
    await player.awaitTurn();
    await keyboard.press(at === "h8" ? "Space" : "Enter");
    await hears(at);
    const reply = replies.pop();
    await rival.play(reply);
    await hears(reply);
    await hears("Your turn");
    assert.match(await focused(), new RegExp(`^${at}, (Black|White)$`));
    await keyboard.press("ArrowRight");
  }
  await keyboard.press("Enter");
  await hears("You won!");

  await tabTo(/^Rematch$/);
  await keyboard.press("Enter");
  await rival.next("offered");
  await eventually(async () =>
    assert.match(await focused(), /^l8/, "the keyboard is back on the board"),
  );
});
