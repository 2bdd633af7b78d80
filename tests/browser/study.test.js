// Game files in and out, trying other moves, reviews and hints.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { english } from "./phrases.js";
import { PASSWORD, useSite } from "./site.js";
import { drop, paste } from "./study.js";
import { BLACK_WINS, alternate } from "./visitor.js";

const site = useSite();

/** Black has an open four after k8, plays c3 in place of the five, and white wins. */
const THROWN_AWAY = "h8 a1 i8 b1 j8 c1 k8 d1 c3 e1".split(" ");

test("a pasted game is stepped through, and other moves are tried and judged", async () => {
  const student = await site.visit("/study");
  await paste(student, "1. H8 H9 2. I8 I9 3. J8 J9 4. K8 A1 5. L8");
  await student.sees("Black wins");
  await student.page.keyboard.press("ArrowLeft");
  await student.point("c3").click();
  await student.sees("White to move");
  await student.seesMoves([...BLACK_WINS.slice(0, -1), "c3"]);
  await student.click("Main line");
  await student.point("g8").click();
  await student.seesAt("g8", "winning line");
});

test("a line keeps its moves under another rule, unless that rule forbids one", async () => {
  const moves = "h8 a1 i8 a3 j9 a5 j10 a7 j8".split(" ");
  const student = await site.visit("/study");
  student.expectInConsole(/status of 4\d\d/);
  const chooseRenju = async () => {
    await student.click("Freestyle 15×15");
    await student.page.getByRole("radio", { name: "Renju" }).check();
    await student.click("Done");
  };
  await paste(student, [...moves, "a9"].join(" "));
  await student.seesMoves([...moves, "a9"]);
  await chooseRenju();
  await student.sees("two open threes", "dialog");
  await student.click("Close");
  await student.seesMoves([...moves, "a9"]);

  await paste(student, moves.join(" "));
  await student.sees("White to move");
  await chooseRenju();
  await student.sees("Black played a forbidden point");
  await student.page.reload();
  await student.sees("Black played a forbidden point");
  await student.seesMoves(moves);
});

test("the study says why a blocked five does not win in Caro", async () => {
  const student = await site.visit("/study");
  const moves = "b1 a1 c1 g1 d1 a9 e1 c9 f1".split(" ");
  await paste(student, JSON.stringify({ settings: { rule: "caro" }, moves }));
  await student.sees(english["turn.blockedFive"]);
});

test("the name of a REC file decides which player is black", async () => {
  const student = await site.visit();
  await drop(student, "0107AINo02.rec", "Alpha\nBeta\n7,12,0\n8,11,0\n");
  await student.seesMoves(["h8", "i9"]);
  await student.page.locator(".seat", { hasText: "Beta" }).locator(".black").waitFor();
});

test("a reload keeps the stones of a free board, and an imported game", async () => {
  const student = await site.visit("/study");
  await student.point("h8").click();
  await student.seesMoves(["h8"]);
  await student.page.reload();
  await student.seesMoves(["h8"]);
  await paste(student, "a1 b2 c3");
  await student.seesMoves(["a1", "b2", "c3"]);
  await student.page.reload();
  await student.seesMoves(["a1", "b2", "c3"]);
});

test("a file that holds no game gets a clear error, and the page still works", async () => {
  const student = await site.visit();
  student.expectInConsole(/status of 4\d\d/);
  await drop(student, "broken.sgf", "aaa");
  await student.isTold("That game cannot be read");

  await drop(
    student,
    "two.sgf",
    "(;GM[4]SZ[15]PB[<b>Li</b>];B[hh];W[ih])(;GM[4]SZ[19]PB[Wu];B[aa])",
  );
  await student.seesMoves(["h8", "i8"]);
  await student.page.getByLabel("Game in the file").selectOption({ label: "2. Wu – ?" });
  await student.seesMoves(["a19"]);
});

test("a finished game is downloaded, reviewed and taken to the study", async () => {
  const [player, rival] = await site.game();
  await alternate(player, rival, THROWN_AWAY.slice(0, -2));
  assert.equal(await player.button("Review").count(), 0);
  await alternate(player, rival, THROWN_AWAY.slice(-2));

  await player.click("Share and download");
  const [download] = await Promise.all([
    player.page.waitForEvent("download"),
    player.page.getByRole("link", { name: "Move list" }).click(),
  ]);
  assert.equal(await readFile(await download.path(), "utf8"), `${THROWN_AWAY.join("")}\n`);
  await player.click("Close");

  await player.click("Review");
  await player.page.getByRole("img", { name: "Who stood better" }).waitFor();
  const missed = player.page.getByRole("button", { name: /9\. Black c3/ });
  assert.match(await missed.textContent(), /decisive mistake.*You had this four/);
  await missed.click();
  await player.seesAt("k8", "marked");
  await missed.locator("..").getByRole("button", { name: "Show the win" }).click();
  await player.seesMoves([
    ...THROWN_AWAY.slice(0, 8),
    (await missed.textContent()).match(/[gl]8/)[0],
  ]);

  await player.click("Study");
  await player.sees("try another move");
  await player.seesMoves(THROWN_AWAY.slice(0, 8));
});

test("an imported game is reviewed, with its progress shown", async () => {
  const student = await site.visit("/study");
  await paste(student, THROWN_AWAY.join(""));
  await student.sees("White wins");
  const progress = await student.button("Review").evaluate((button) => {
    button.click();
    return document.querySelector("progress").checkVisibility();
  });
  assert.ok(progress);
  await student.sees("The decisive mistake");
});

test("the AI gives a hint in a casual game, and agrees to a takeback", async () => {
  const player = await site.visit();
  await player.page.getByLabel("Level of the AI").selectOption("Level 1");
  await player.page.getByRole("button", { name: "Play the AI" }).click();
  await player.sees("AI level 1", ".seats");
  await player.awaitTurn();
  const before = Object.keys(await player.stones());
  await player.click("Hint");
  await player.play(
    await player.page.locator('[data-point][aria-label$="Hint"]').getAttribute("data-point"),
  );
  await player.click("Takeback");
  await player.seesMoves(before);
});

test("the letter keys work on a Russian layout", async () => {
  const student = await site.visit("/study");
  await student.sees("Place stones freely");
  await student.page.dispatchEvent("main", "keydown", { key: "ш", code: "KeyI" });
  await student.page.getByLabel("Paste a game").waitFor();
});

test("a linked position is still there after logging in to save it", async () => {
  await site.account("Saver");
  const student = await site.visit("/study?moves=h8i9");
  await student.seesMoves(["h8", "i9"]);
  await student.page.keyboard.press("Control+s");
  await student.page.getByRole("link", { name: "Log in or register" }).click();
  await student.page.getByLabel("Name").fill("Saver");
  await student.page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await student.page.keyboard.press("Enter");
  await student.seesMoves(["h8", "i9"]);
});
