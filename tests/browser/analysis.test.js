// The AI and the explorer beside the study's board, and playing on from a position.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useSite } from "./site.js";
import { choose, paste, press } from "./study.js";
import { alternate, eventually } from "./visitor.js";

const site = useSite();

const WHITE_HAS_A_FOUR = "/study?black=g8a1a3a5&white=h8i8j8k8&to_move=white";

test("after ten quick steps the analysis is of the position on show", async () => {
  const student = await site.visit("/study");
  await paste(student, "h8 g8 i8 a1 j8 a3 c1 a5 e1 a7 k8 o15");
  await press(student, "Home", "a");
  await student.sees("chances, at depth");
  await press(student, ...Array(12).fill("ArrowRight"));
  await student.seesAt("l8", "best move: Wins in 1");
});

test("a forced win answers any defence", async () => {
  const student = await site.visit("/study?black=h8i8j9j10&white=a1a3a5o1&to_move=black");
  await student.sees("Black to move");
  await press(student, "w");
  await student.sees("Black wins by threats");
  await press(student, "b");
  await student.sees("Try any defence");
  await student.point("o15").click();
  await student.sees("Black wins by fours");
});

test("a position that holds a five gets a plain message", async () => {
  const student = await site.visit("/study?black=a1b1c1d1e1&white=a3b3c3d3e3");
  student.expectInConsole(/status of 4\d\d/);
  await student.click("Analyse");
  await student.sees("already decided", ".analysis");
  await choose(student, "Play from here");
  await student.isTold("already decided");
});

test("a game goes on from a position against the AI, and comes back to the study", async () => {
  const player = await site.visit(WHITE_HAS_A_FOUR);
  await choose(player, "Play from here");
  await player.click("Play the AI");
  await player.seesAt("k8", "White");
  await player.play("l8");
  await player.sees("You won");
  await player.click("Study");
  await player.sees("White wins");
  await player.seesAt("l8", "White");
});

test("a friend is invited to a position", async () => {
  const host = await site.visit(WHITE_HAS_A_FOUR);
  await choose(host, "Play from here");
  await host.page.getByRole("radio", { name: "Black" }).check();
  await host.click("Invite a friend");
  await host.page.waitForURL(/room/);
  const friend = await site.visit(host.page.url());
  await friend.takeSeat();
  await friend.play("l8");
  await host.sees("You lost");
});

test("a review marks the three that was missed, and the move is tried again", async () => {
  const student = await site.visit("/study?moves=h8h9i8i9j8a1k8l8g8");
  await student.click("Review");
  await student.page.getByRole("button", { name: /You missed this open three/ }).click();
  await student.seesAt("i8", "marked");
  await student.page.locator(".decisive").getByRole("button", { name: "Try again" }).click();
  await student.click("Play the AI");
  await student.sees("Your turn");
  await student.seesMoves("h8 h9 i8 i9 j8".split(" "));
});

test("a Renju game names its opening, replays its times, and enters the explorer", async () => {
  const settings = { rule: "renju", clock: { initial: 600, increment: 0 } };
  const [player, rival] = await site.game({ settings, visitor: await site.member("Opener") });
  await alternate(player, rival, "h8 g7 g9 a1".split(" "));
  await player.sees("Hogetsu (I7)");
  await player.click("Resign");
  await player.page.locator(".prompt .primary").click();
  await player.sees("You lost");
  await press(player, "PageUp");
  await player.sees("This move took");

  const path = "/study?rule=renju&moves=h8i9";
  const { page } = player;
  const explore = () =>
    page.request.post("/api/explorer", {
      headers: { Origin: site.url },
      data: { rule: "renju", black: [], white: [], to_move: "black" },
    });
  await eventually(async () => assert.equal((await (await explore()).json()).moves.length, 1));
  await page.goto(path);
  await player.click("Explorer");
  await page.getByRole("button", { name: /1 game, black won 0, 0 drawn, white won 1/ }).waitFor();
  await page.locator(".explored-game", { hasText: "Opener" }).click();
  await player.sees("Opener", ".seats");
  await player.seesMoves(["h8", "g7"]);
});
