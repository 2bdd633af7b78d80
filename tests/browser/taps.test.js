// The second tap of a double tap does not land on what the first one brought up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, useSite } from "./site.js";
import { BLACK_WINS, alternate, eventually } from "./visitor.js";

const site = useSite();

/** A visitor on a phone, whose time a test can stop. */
async function phoneVisitor() {
  const visitor = await site.visitor(PHONE);
  await visitor.page.clock.install();
  return visitor;
}

/**
 * Taps a control, and again once `next` has come up in the same place. The page's time stands
 * meanwhile, so the two are a double tap however busy the machine is.
 */
async function doubleTap({ page }, control, next) {
  await control.tap({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  const spot = [x + width / 2, y + height / 2];
  await eventually(async () => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1500));
  await page.touchscreen.tap(...spot);
  await next.waitFor();
  // Wherever the layout has put it, it is now exactly under the finger.
  await next.evaluate((element, [left, top]) => {
    element.style.cssText = `position: fixed; inset: ${top - 10}px auto auto ${left - 10}px; margin: 0`;
  }, spot);
  await page.touchscreen.tap(...spot);
  await page.clock.resume();
}

test("a double tap on the winning move offers no rematch, and a later tap does", async () => {
  const [player, rival] = await site.game({ visitor: await phoneVisitor() });
  await alternate(player, rival, BLACK_WINS.slice(0, -1));
  await player.awaitTurn();
  await player.point("l8").tap();
  await doubleTap(player, player.button("Place at l8"), player.button("Rematch"));
  assert.ok(await player.button("Rematch").isEnabled());
  await player.page.clock.runFor(1000);
  assert.ok(!(await rival.drain()).some(({ type }) => type === "offered"));

  await player.button("Rematch").tap();
  await rival.next("offered");
});

test("a double tap does not close the dialog that it opened, and a key does at once", async () => {
  const visitor = await phoneVisitor();
  await visitor.page.goto("/");
  await doubleTap(visitor, visitor.button("Preferences"), visitor.button("Close"));
  assert.ok(await visitor.page.getByRole("dialog").isVisible());
  await visitor.button("Close").press("Enter");
  await visitor.page.getByRole("dialog").waitFor({ state: "detached" });
});

test("quick taps on a control that stays as it is all count", async () => {
  const [player, rival] = await site.game();
  await alternate(player, rival, BLACK_WINS.slice(0, 4));
  await player.awaitTurn();
  await player.button("Previous move").click({ clickCount: 3 });
  await player.seesMoves(["h8"]);
});

test("a second tap before the server's answer is not sent", async () => {
  const [player, rival] = await site.game();
  await player.button("Hello!").evaluate((button) => [button.click(), button.click()]);
  await player.click("Oops");
  assert.equal((await rival.next("said")).text, "Hello!");
  assert.equal((await rival.next("said")).text, "Oops");
});
