// The widest names on the smallest phone push nothing off the screen, and no card covers a clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SMALL_PHONE, useSite } from "./site.js";
import { alternate } from "./visitor.js";

const site = useSite("--ai-after", "600");
const [OWN, LATIN, CHINESE] = ["M", "W", "棋"].map((letter) => letter.repeat(20));
const TERMS = { rule: "renju", opening: "taraguchi10", clock: { initial: 900, increment: 10 } };

/** What can be read or tapped, and reaches beyond the screen's sides or out of its card. */
function spilled({ page }) {
  return page.locator("a, button, select, h1, h2, bdi, td").evaluateAll(
    (elements, width) =>
      elements.flatMap((element) => {
        const frame = element.parentElement.closest(".card, .row, dialog") ?? document.body;
        const [box, outer] = [element, frame].map((part) => part.getBoundingClientRect());
        const right = Math.min(outer.right, width);
        const isOut = box.width > 1 && (box.left < outer.left - 1 || box.right > right + 1);
        return isOut ? [`${element.tagName} ${element.textContent}`] : [];
      }),
    page.viewportSize().width,
  );
}

test("names of twenty wide letters fit in the header, the lobby, cards, profiles and rankings", async () => {
  const rivals = [await site.account(LATIN), await site.account(CHINESE)];
  await rivals[0].beat(rivals[1], { rated: true, clock: TERMS.clock });
  const visitor = await site.member(OWN, SMALL_PHONE);
  const { page } = visitor;
  const check = async (view) => assert.deepEqual(await spilled(visitor), [], view);

  await rivals[0].create({ seat: 0 });
  await page.goto(`/room/${rivals[0].room}`);
  await visitor.takeSeat();
  await rivals[0].play("h8");
  await page.goto("/");
  await visitor.sees(LATIN, ".own-games");
  rivals[0].send({ type: "seek", settings: TERMS });
  rivals[1].send({ type: "challenge", name: OWN, settings: TERMS });
  await visitor.sees(CHINESE, ".challenge");
  await visitor.sees("A game awaits you", "header");
  await visitor.click("Play");
  await visitor.sees(LATIN, ".seek");
  await check("the lobby");
  await page.locator(".challenge").getByRole("button", { name: "Decline" }).click();

  await page.goto("/leaderboard");
  await visitor.sees(CHINESE);
  await check("the rankings");
  await page.goto(`/player/${LATIN}`);
  await visitor.sees(CHINESE, ".history");
  await visitor.click("Challenge");
  await visitor.sees(LATIN, "dialog");
  await check("a profile and a challenge's terms");
  await visitor.click("Close");
  await visitor.click("Block or report");
  await Promise.all([page.waitForResponse(/blocks/), page.getByRole("switch").check()]);
  await check("a report");
  await page.goto("/account");
  await visitor.sees(LATIN, ".blocked");
  await check("the account");
  await page.setViewportSize({ width: 760, height: 600 });
  await check("the narrowest header with navigation");
});

test("in a game, a challenge covers neither the clocks nor the board, on any screen", async () => {
  const [visitor, challenger] = [await site.member("Busy"), await site.account("W".repeat(19))];
  const [player, rival] = await site.game({ visitor, settings: { clock: TERMS.clock } });
  await alternate(player, rival, ["h8", "h9"]);
  challenger.send({ type: "challenge", name: "Busy", settings: { ...TERMS, rated: true } });
  await player.sees("challenges you", ".challenge");

  for (const size of ["320x568", "390x844", "568x320", "760x540", "1280x720"]) {
    const [width, height] = size.split("x").map(Number);
    await player.page.setViewportSize({ width, height });
    const covered = await player.page.locator(".clock, .stage").evaluateAll((parts) => {
      const card = document.querySelector(".challenge").getBoundingClientRect();
      const isUnder = ({ left, right, top, bottom }) =>
        left < card.right && right > card.left && top < card.bottom && bottom > card.top;
      return parts.map((part) => isUnder(part.getBoundingClientRect()));
    });
    assert.deepEqual(covered, [false, false, false], size);
  }
});

test("a small phone shows a guest's number beside a name that is cut short", async () => {
  const [player, rival] = await site.game({
    visitor: await site.visitor(SMALL_PHONE),
    settings: { clock: TERMS.clock },
  });
  await player.sees(rival.name, ".seats");
  const overflows = await player.page
    .locator(".seat bdi")
    .evaluateAll((names) => names.map((name) => name.scrollWidth > name.clientWidth));
  assert.deepEqual(overflows, [false, false]);
});
