// The page leads a newcomer through the opening rules, and marks Renju's forbidden points.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./site.js";
import { alternate } from "./visitor.js";

const site = useSite();
const shaded = ({ page }) => page.locator('[aria-label$="allowed"]').count();

async function twoVisitors(settings) {
  const first = await site.visitor();
  await first.page.addInitScript((chosen) => {
    localStorage.setItem(
      "wuzi.settings",
      JSON.stringify({ size: 15, clock: null, rated: false, ...chosen }),
    );
    localStorage.setItem("wuzi.seat", "0");
  }, settings);
  await first.page.goto("/");
  await first.page.getByRole("button", { name: "Invite a friend" }).click();
  const second = await site.visit(`/room/${await first.roomId()}`);
  await second.takeSeat();
  return [first, second];
}

test("Swap2, with two stones added and the colours swapped", async () => {
  const [first, second] = await twoVisitors({ rule: "standard", opening: "swap2" });
  await first.sees("Move 1: place a black stone");
  await first.play("h8");
  await first.sees("Move 2: place a white stone");
  await first.play("h9", "f6");
  await second.click("Add two");
  await first.sees("chose to add two stones");
  await second.sees("Move 4: place a white stone");
  await second.play("i9", "j10");
  await first.click("Play white");
  await second.sees("swapped colours. You play black.");
  await second.page.reload();
  await second.sees("The colours were swapped. You play black.");
  await alternate(first, second, ["g9", "f9"]);
  await first.seesMoves(["h8", "h9", "f6", "i9", "j10", "g9", "f9"]);
  assert.equal(await first.page.locator(".seat:first-child .stone.white").count(), 1);
});

test("Taraguchi-10, with ten fifth moves of which none may mirror another", async () => {
  const [first, second] = await twoVisitors({ rule: "renju", opening: "taraguchi10" });
  await first.sees("on the centre point");
  await first.point("a1").click();
  await first.isTold("Choose one of the marked points");
  await first.play("h8");
  for (const [player, colour, at, points] of [
    [second, "white", "h9", 3 * 3 - 1],
    [first, "black", "h10", 5 * 5 - 2],
    [second, "white", "h7", 7 * 7 - 3],
  ]) {
    await player.click(`Play ${colour}`);
    await player.sees("on a shaded point");
    assert.equal(await shaded(player), points);
    await player.play(at);
  }

  await first.click("Offer ten");
  await first.sees("Mark 10 fifth moves");
  for (const at of "g6 g7 g8 g9 g10 g11 f7 f8 f9 i9".split(" ")) await first.point(at).click();
  await first.seesAt("i9", "symmetric to D");
  await first.isTold("i9 is symmetric to D");
  await first.point("f10").click();
  await first.click("Offer (10 of 10)");

  await second.sees("Pick the lettered stone");
  await second.seesAt("f10", "proposed");
  await second.play("f10", "i8");
  await first.seesMoves(["h8", "h9", "h10", "h7", "f10", "i8"]);
  await first.sees("Your turn");
});

test("Soosyrv-8, where white names the number of fifth moves", async () => {
  const [player, rival] = await site.game({
    seat: 1,
    settings: { rule: "renju", opening: "soosyrv8" },
  });
  await rival.play("h8", "h9", "j10");
  await player.click("Play white");
  await player.play("i9");
  await player.click("2");
  await rival.choose("black");
  rival.send({ type: "propose", points: ["g9", "j9"] });
  await player.play("j9");
  await player.seesMoves(["h8", "h9", "j10", "i9", "j9"]);
});

test("Soosyrv-8 tells the player who decides the swap how many fifth moves were named", async () => {
  const [player, rival] = await site.game({ settings: { rule: "renju", opening: "soosyrv8" } });
  await player.play("h8", "h9", "j10");
  await rival.choose("white");
  await player.sees("did not swap. You play black.");
  await rival.play("i9");
  await rival.choose("5");
  await player.button("Play black").waitFor();
  await player.sees("Black will have to offer 5 fifth moves.");
});

test("Pro speaks of no swap", async () => {
  const [player, rival] = await site.game({ seat: 1, settings: { opening: "pro" } });
  await rival.play("h8");
  await player.sees(/^Move 2: place a white stone anywhere\.$/);
});

for (const [rule, moves, why] of [
  ["caro", "h8 g8 i8 m8 j8 a1 k8 a3 l8", "blocked at both ends"],
  ["standard", "h8 a1 i8 a3 j8 a5 l8 a7 m8 a9 k8", "it takes exactly five"],
]) {
  test(`a row that does not win under ${rule} is explained until its maker moves again`, async () => {
    const [player, rival] = await site.game({ settings: { rule } });
    await alternate(player, rival, [...moves.split(" "), "o15"]);
    await player.sees("Your turn");
    await player.sees(why);
    await player.play("c3");
    assert.equal(await player.page.locator("main").getByText(why).count(), 0);
  });
}

test("a forbidden point is marked and explained, and two passes draw", async () => {
  const [player, rival] = await site.game({ settings: { rule: "renju" } });
  await alternate(player, rival, "f8 a1 g8 c1 h9 e1 h10 g1".split(" "));
  await player.seesAt("h8", "Double three");
  await player.point("h8").click();
  await player.isTold("black may not make two open threes");
  assert.deepEqual(await player.colourAt("h8"), [0xd2, 0x40, 0x2c]);

  await player.click("Pass");
  await rival.play("pass");
  await player.sees("Both players passed");
});
