// From guest to account, and what an account can do.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { REFUSED, link, saveRecoveryCode, submit } from "./forms.js";
import { PASSWORD, PHONE, useSite } from "./site.js";
import { BLACK_WINS, alternate, eventually } from "./visitor.js";

const site = useSite();

async function download(visitor, name) {
  const [file] = await Promise.all([
    visitor.page.waitForEvent("download"),
    link(visitor, name).click(),
  ]);
  return readFile(await file.path(), "utf8");
}

test("a guest registers in mid-game, plays a rated game, and finds both in their history", async () => {
  const [player, guest] = await site.game();
  await alternate(player, guest, ["h8", "h9"]);
  await link(player, "Log in").click();
  await link(player, "Create an account").click();
  await player.sees("2 to 20 characters");
  await submit(player, "Register", { Name: "你好你好", Password: PASSWORD });
  await saveRecoveryCode(player);
  await player.sees("你好你好", ".seats");
  await player.play("i8");
  await player.click("Resign");
  await player.click("Yes, resign");
  await guest.next("ended");

  await link(player, "Play").click();
  await player.page.getByRole("button", { name: "Game settings" }).click();
  await player.page.getByRole("switch", { name: "Rated" }).check();
  await player.click("Done");
  await player.click("5+3 Blitz");
  const rival = await site.account("Rival");
  rival.send({ type: "seek", settings: { clock: { initial: 300, increment: 3 }, rated: true } });
  await rival.next("room");
  await player.sees("Rated", ".terms");
  assert.equal(await player.button("Takeback").count(), 0);
  await alternate(
    ...(rival.movesFirst ? [rival, player] : [player, rival]),
    BLACK_WINS.slice(0, 4),
  );
  rival.send({ type: "resign" });
  const change = Math.max(...(await rival.next("ended")).rating_changes);
  await player.sees(`+${change}`, ".seats");
  const isCutOff = (part) => part.scrollWidth > part.clientWidth;
  for (const part of await player.page.locator(".seat-who, .seat-facts").all())
    assert.ok(!(await part.evaluate(isCutOff)));

  await link(player, "你好你好").click();
  await player.page.getByRole("img", { name: `from 1500 to ${1500 + change}` }).waitFor();
  const outcomes = () => player.page.locator(".outcome").allTextContents();
  await eventually(async () => assert.deepEqual(await outcomes(), [`Won +${change}`, "Lost "]));
  assert.equal((await download(player, "Download all")).match(/GM\[4\]/g).length, 2);
  await player.page.getByLabel("Games by result").selectOption("Lost");
  await eventually(async () => assert.deepEqual(await outcomes(), ["Lost "]));
  await player.page.locator(".history .row").click();
  await player.seesMoves(["h8", "h9", "i8"]);
  await player.page.goBack();
  await eventually(async () => assert.deepEqual(await outcomes(), ["Lost "]));
  assert.equal(await player.page.getByLabel("Games by result").inputValue(), "Lost");

  await link(player, "Rankings").click();
  await player.sees("Rival", ".leaders");
  assert.deepEqual(await player.page.locator(".leaders .player").allTextContents(), [
    "你好你好",
    "Rival",
  ]);
});

test("only settled ratings get a rank and a medal, and the others are told why", async () => {
  const reader = await site.visitor();
  const leaders = [
    { name: "Settled", rating: 1318, deviation: 60, games: 90, provisional: false },
    { name: "Newcomer", rating: 2000, deviation: 200, games: 3, provisional: true },
  ];
  await reader.page.route("/api/leaderboards/renju*", (route) =>
    route.fulfill({ json: { leaders } }),
  );
  await reader.page.goto("/leaderboard");
  await reader.page.getByRole("radio", { name: "Renju" }).check();
  await reader.page.reload();
  await reader.sees("too few recent games", ".unranked");
  await reader.sees("Newcomer", ".unranked");
  assert.deepEqual(await reader.page.locator(".rank").allTextContents(), ["1"]);
});

test("a long history comes a page at a time", async () => {
  const [veteran, rival] = [await site.account("Veteran"), await site.account("Sparring")];
  for (let game = 0; game < 21; game++) await veteran.beat(rival);
  const reader = await site.visit("/player/veteran");
  const rows = reader.page.locator(".history .row");
  await reader.button("Older games").waitFor();
  assert.equal(await rows.count(), 20);
  await reader.click("Older games");
  await reader.button("Older games").waitFor({ state: "hidden" });
  assert.equal(await rows.count(), 21);
});

test("a password is changed, forgotten and recovered, and the account is deleted", async () => {
  await site.account("Mei");
  const player = await site.visit("/login");
  player.expectInConsole(REFUSED);
  await submit(player, "Log in", { Name: "Mei", Password: "not the password" });
  await player.sees("The name, password or code is wrong.");
  await submit(player, "Log in", { Password: PASSWORD });
  await link(player, "Mei").click();
  await link(player, "Account").click();
  assert.equal(JSON.parse(await download(player, "Export")).me.player.name, "Mei");
  await player.click("Change the password");
  await submit(player, "Change the password", {
    Password: PASSWORD,
    "New password": "soon forgotten",
  });
  const code = await saveRecoveryCode(player);

  const tab = await player.newTab("/account");
  await tab.click("Log out");
  await link(player, "Log in").click();
  await link(player, "Forgot the password?").click();
  await submit(player, "Set the password", {
    "Recovery code": code,
    Name: "Mei",
    "New password": "a third password",
  });
  assert.notEqual(await saveRecoveryCode(player), code);

  await player.page.goto("/account");
  await player.click("Delete the account");
  await submit(player, "Delete it for good", { Password: PASSWORD });
  await player.sees("Your current password is wrong.", "dialog");
  await submit(player, "Delete it for good", { Password: "a third password" });
  await link(player, "Log in").waitFor();
  await player.page.goto("/player/Mei");
  await player.sees("Nothing by that name");
});

test("a challenge outlasts a reload; one is declined, and another accepted", async () => {
  const target = await site.member("Lin");
  const challenger = await site.visitor();
  for (const answer of ["Decline", "Accept challenge"]) {
    await challenger.page.goto("/player/Lin");
    await challenger.click("Challenge");
    await challenger.page.getByRole("dialog").getByRole("button", { name: "Challenge" }).click();
    await target.sees("challenges you", ".challenge");
    await target.page.reload();
    await target.page.locator(".challenge").getByRole("button", { name: answer }).click();
    await challenger.sees(answer !== "Decline" ? /Your turn|is thinking/ : "was declined");
    if (answer !== "Decline") break;
    assert.ok(await challenger.page.getByText("Free seat").isHidden());
    await challenger.click("To the lobby");
    await challenger.sees("Quick game");
  }
  assert.equal(await target.roomId(), await challenger.roomId());
});

test("a withdrawn challenge leaves the screen", async () => {
  const target = await site.member("Kai");
  const challenger = await site.script();
  challenger.send({ type: "challenge", name: "Kai" });
  const decline = target.button("Decline").first();
  await Promise.all([challenger.next("room"), decline.waitFor()]);
  challenger.send({ type: "abort" });
  await decline.waitFor({ state: "detached" });
});

test("blocking someone, in any tab, takes their challenge and their seek off the screen", async () => {
  const [target, pest] = [await site.member("Quiet"), await site.account("Pest")];
  pest.send({ type: "challenge", name: "Quiet" });
  await pest.next("room");
  pest.send({ type: "seek", settings: { size: 9 }, ai: false });
  await target.sees("Pest", ".challenge");
  await target.sees("Pest", ".seeks");

  const tab = await target.newTab("/player/Pest");
  await tab.click("Block or report");
  await tab.page.getByRole("switch").check();
  await target.page.locator(".challenge").waitFor({ state: "detached" });
  await target.page.locator(".seeks").waitFor({ state: "hidden" });
  await target.page.reload();
  (await site.script()).send({ type: "seek", settings: { size: 11 }, ai: false });
  await target.sees("11×11", ".seeks");
  await target.page.locator(".seeks").getByText("Pest").waitFor({ state: "detached" });
});

test("a guest is told that a rated seek needs an account", async () => {
  const host = await site.account("Host");
  const settings = { rated: true, clock: { initial: 300, increment: 3 } };
  host.send({ type: "seek", settings });
  const guest = await site.visit("/", { locale: "zh-CN" });
  await guest.page.locator(".seeks button").click();
  await guest.isTold("需要账号");
});

test("a guest logs in from a rated invitation and sits down; a login elsewhere finds the game", async () => {
  const [host] = [await site.account("Inviter"), await site.account("Invitee")];
  await host.create({ settings: { rated: true, clock: { initial: 300, increment: 3 } } });
  const phone = await site.visit(`/room/${host.room}`, PHONE);
  await phone.click("Log in to play");
  await submit(phone, "Log in", { Name: "Invitee", Password: PASSWORD });
  await phone.click("Take the seat");
  await phone.sees("Invitee", ".seats");

  const desktop = await site.visit("/login");
  await submit(desktop, "Log in", { Name: "Invitee", Password: PASSWORD });
  assert.equal(await desktop.roomId(), host.room);
});

test("an opponent is blocked, reported and unblocked", async () => {
  const [player, rival] = await site.game();
  await player.click("Block or report");
  await Promise.all([
    player.page.waitForResponse(/blocks/),
    player.page.getByRole("switch").check(),
  ]);
  await submit(player, "Send the report", { "Report to the operator: what happened?": "Rude." });
  await player.isTold("The report has been sent");

  await player.page.goto("/account");
  await player.sees(rival.name, ".blocked");
  const [report] = JSON.parse(await download(player, "Export")).reports;
  assert.deepEqual([report.text, report.room], ["Rude.", rival.room]);
  await player.click("Unblock");
  await player.sees("You have blocked nobody");
});

test("a bot's token is shown once, and can be revoked", async () => {
  const owner = await site.member("Stonebot");
  await owner.page.goto("/account");
  await owner.click("Make a token");
  await submit(owner, "Make a token", { Password: PASSWORD });
  const token = await owner.page.getByLabel("The bot’s token").inputValue();
  const status = async () =>
    (await fetch(`${site.url}/api/me`, { headers: { Authorization: `Bearer ${token}` } })).status;
  assert.equal(await status(), 200);
  await owner.click("Close");
  await owner.button("Revoke the token").waitFor();
  for (const step of ["Change the password", "Log out everywhere"]) {
    await owner.click(step);
    await owner.sees("The bot stops", "dialog");
    await owner.click("Close");
  }
  assert.equal(await status(), 200);
  await owner.click("Revoke the token");
  await owner.button("Revoke the token").waitFor({ state: "hidden" });
  assert.equal(await status(), 401);
});

test("a site without chat and registration offers neither", async () => {
  await site.restart("--no-chat", "--no-registration");
  const [player] = await site.game();
  assert.ok(await player.page.locator(".chat").isHidden());
  await link(player, "Log in").click();
  await player.button("Log in").waitFor();
  assert.equal(await link(player, "Create an account").count(), 0);
});
