// A study as a tree: editing it, keeping it, and passing it on.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PHONE, useSite } from "./site.js";
import { choose, drop, paste, press } from "./study.js";
import { eventually } from "./visitor.js";

const site = useSite();

const TREE = "(;GM[4]RU[Renju];B[hh]C[The centre](;W[hg];B[ig]LB[aa:A])(;W[ig]C[Indirect];B[ii]))";

async function download(visitor, format) {
  await choose(visitor, "Share and download");
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.click(format)]);
  await visitor.click("Close");
  return readFile(await file.path(), "utf8");
}

async function link(visitor, label) {
  await choose(visitor, "Share and download");
  const url = new URL(await visitor.page.getByLabel(label).inputValue());
  await visitor.click("Close");
  return url.pathname + url.search;
}

async function save(visitor, button = "Save") {
  await choose(visitor, "Save");
  await visitor.page.getByLabel("Title").fill("Mine");
  await visitor.page.getByRole("dialog").getByRole("button", { name: button, exact: true }).click();
}

/** A library in which every move has ten answers, to a depth of five. */
function library(depth = 0) {
  if (depth === 5) return "";
  const rest = library(depth + 1);
  const move = (column) => `(;${"BW"[depth % 2]}[${column}${"acegi"[depth]}]${rest})`;
  return [..."abcdefghij"].map(move).join("");
}

test("a tree gains a variation, a comment and the best move, and all survives a download", async () => {
  const student = await site.visit("/study");
  await paste(student, TREE);
  await press(student, "ArrowRight");
  await student.sees("The centre");
  await student.point("j10").click();
  await student.click("Edit");
  await student.page.getByLabel("Comment on this position").fill("Far ] away");
  await student.click("Analyse");
  const best = student.page.locator('[data-point][aria-label*="best move"]');
  await best.waitFor();
  await press(student, "b");
  await eventually(async () => assert.equal(Object.keys(await student.stones()).length, 3));
  const withBestMove = await student.stones();

  const reader = await site.visit("/study");
  await paste(reader, await download(student, "SGF"));
  await press(reader, "End");
  await reader.seesMoves(["h8", "h9", "i9"]);
  await reader.seesAt("a15", "A");
  await reader.sees("Kagetsu (D4)");
  await press(reader, "ArrowDown");
  await reader.sees("Indirect");
  await press(reader, "ArrowDown");
  await reader.sees("Far ] away");
  await press(reader, "End");
  assert.deepEqual(await reader.stones(), withBestMove);
});

test("variations are promoted and deleted, the board is turned, and each step is undone", async () => {
  const student = await site.visit("/study");
  await paste(student, TREE);
  const opened = await download(student, "SGF");
  await press(student, "End", "ArrowDown", "p");
  assert.equal(await download(student, "Move list"), "h8i9i7\n");
  await press(student, "r");
  await student.seesMoves(["h8", "i7"]);
  await press(student, "m");
  await student.seesMoves(["h8", "g7"]);
  await press(student, "Delete");
  assert.equal(await download(student, "Move list"), "h8g8g7\n");
  await press(student, ...Array(4).fill("Control+z"));
  assert.equal(await download(student, "SGF"), opened);
  await press(student, "Control+y");
  assert.equal(await download(student, "Move list"), "h8i9i7\n");
});

test("a half-typed comment stays with its move, also when the tab is closed at once", async () => {
  const student = await site.visit("/study", PHONE);
  await paste(student, "h8 i9");
  await student.click("Edit");
  await student.page.getByLabel("Comment on this position").pressSequentially("half");
  await student.click("Back");
  assert.equal(await student.page.getByLabel("Comment on this position").inputValue(), "");
  await student.page.goto("/rules");
  const later = await student.newTab("/study");
  await later.seesMoves(["h8"]);
  await later.click("Next");
  await later.sees("half");

  await choose(later, "New board");
  await later.click("Done");
  await later.seesMoves([]);
  await choose(later, "My studies");
  await later.page.getByRole("button", { name: /^h8 i9/ }).click();
  await later.click("Next");
  await later.sees("half");
});

test("a link holds a position that was set up", async () => {
  const student = await site.visit("/study");
  await student.sees("Black to move");
  await press(student, "3");
  for (const at of ["a1", "b1", "c1", "b1"]) await student.point(at).click();
  await press(student, "s", "1");
  await student.point("h8").click();
  const friend = await site.visit(await link(student, "Link to this position"));
  await friend.sees("Black to move");
  assert.deepEqual(await friend.stones(), { a1: "White", c1: "White", h8: "White" });
});

test("a saved study is shared read-only, and a second tab cannot overwrite it unawares", async () => {
  const owner = await site.member("Keeper");
  owner.expectInConsole(/status of 4\d\d/);
  await owner.page.goto("/study");
  await paste(owner, TREE);
  await save(owner);
  await owner.isTold("Saved");
  const path = await link(owner, "Link to the whole study");

  const friend = await site.visit(path);
  await friend.sees("Mine");
  await press(friend, "ArrowRight", "Delete");
  const tab = await owner.newTab(path);
  await tab.sees("Mine");
  await press(tab, "End");
  await tab.seesMoves(["h8", "h9", "i9"]);
  await tab.point("a1").click();
  await tab.sees("Mine (not saved)");
  await save(tab);
  await tab.isTold("Saved");

  await owner.point("b2").click();
  await save(owner);
  await owner.sees("saved elsewhere", "dialog");
  await owner.click("Save as a copy");
  await owner.page.getByRole("dialog").waitFor({ state: "detached" });
  await choose(owner, "My studies");
  await eventually(async () => assert.equal(await owner.page.locator(".library li").count(), 2));
});

test("a library of 111,110 moves is walked and edited, and the guest is told that it is too large to keep", async () => {
  const student = await site.visit("/study");
  await drop(student, "large.sgf", `(;GM[4]C[${"x".repeat(400_000)}]${library()})`);
  await student.seesAt("j15", "has a continuation");
  await press(student, "End", "ArrowDown");
  await student.seesMoves(["a15", "a13", "a11", "a9", "b7"]);
  await student.point("h8").click();
  await student.sees("this device holds 2 MB");
  assert.equal((await download(student, "SGF")).match(/;[BW]\[/g).length, 111_111);
  await choose(student, "New board");
  await student.click("Done");
  await student.sees("kept nowhere", "dialog");
});

test("what was guessed and skipped is told, and the size can be chosen", async () => {
  const student = await site.visit("/study");
  await paste(student, "j10s19\nh8h8");
  await student.click("3 notes");
  await student.sees("Its moves fit 19×19", "dialog");
  await student.sees("that point is taken", "dialog");
  await student.click("Close");
  await student.click("Freestyle 19×19");
  await student.page.getByRole("combobox").selectOption("20×20");
  await student.click("Done");
  await student.point("t20").waitFor();
});

test("a file that was mended can be chosen again", async () => {
  const student = await site.visit("/study");
  student.expectInConsole(/status of 4\d\d/);
  await student.click("Import");
  const chooser = student.page.locator("input[type=file]");
  await chooser.setInputFiles({
    name: "a.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("h8h8"),
  });
  await student.sees("that point is taken", "dialog");
  assert.equal(await chooser.inputValue(), "");
});

test("a game from a set-up opens at its end, and keeps its result", async () => {
  const student = await site.visit("/study");
  await paste(student, "(;GM[4]RE[B+R]AB[hh][hi]AW[ii][ij];B[hj];W[hk];B[hg])");
  await student.sees("Black wins");
  assert.match(await download(student, "SGF"), /RE\[B\+R\]/);
});

test("two tabs that edit one draft each keep their own", async () => {
  const student = await site.visit("/study");
  await student.point("h8").click();
  await student.page.reload();
  await student.seesMoves(["h8"]);
  const tab = await student.newTab("/study");
  await tab.seesMoves(["h8"]);
  for (const [editor, at] of [
    [student, "a1"],
    [tab, "b2"],
  ]) {
    await editor.point(at).click();
    await editor.page.reload();
  }
  await student.page.reload();
  await student.seesMoves(["h8", "a1"]);
  await tab.seesMoves(["h8", "b2"]);
});

test("a look beyond a resignation keeps the result, and another main line does not claim it", async () => {
  const student = await site.visit("/study");
  await paste(student, "(;GM[4]RE[B+R];B[hh];W[hg];B[ii])");
  await student.point("a1").click();
  await student.page.reload();
  await student.sees("Black to move");
  assert.match(await download(student, "SGF"), /RE\[B\+R\]/);
  await press(student, "ArrowLeft");
  await student.sees("Black wins");
  await press(student, "ArrowLeft");
  await student.point("b2").click();
  await press(student, "p");
  assert.doesNotMatch(await download(student, "SGF"), /RE\[/);
});

test("deleting much is asked about", async () => {
  const student = await site.visit("/study?moves=h8h9i8i9j8j9&move=1");
  await student.seesMoves(["h8"]);
  await press(student, "Backspace");
  await student.sees("takes 6 moves", "dialog");
  await student.click("Delete");
  await student.seesMoves([]);
});
