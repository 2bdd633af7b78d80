// Who the page takes the visitor to be: logins, logouts, lost answers, bans, and what they cost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { REFUSED, link, saveRecoveryCode, submit } from "./forms.js";
import { NETWORK_FAILURE, PASSWORD, useSite } from "./site.js";
import { alternate } from "./visitor.js";

const site = useSite();

async function post(path, body, token) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  return fetch(site.url + path, { method: "POST", headers, body: JSON.stringify(body) });
}

async function logOutEverywhere(name) {
  const { token } = await (await post("/api/login", { name, password: PASSWORD })).json();
  assert.ok((await post("/api/logout", { everywhere: true }, token)).ok);
}

/** The server carries out the next request to `path`, but neither its answer nor its cookie comes. */
async function loseNextAnswer(visitor, path) {
  visitor.expectInConsole(NETWORK_FAILURE);
  visitor.expectInConsole(REFUSED);
  const lose = async (route) => {
    const [cookie] = await visitor.page.context().cookies();
    assert.ok((await post(path, route.request().postDataJSON(), cookie.value)).ok);
    await route.abort();
  };
  await visitor.page.route(path, lose, { times: 1 });
}

async function unsavedCode(name) {
  const visitor = await site.visit("/login?register");
  await submit(visitor, "Register", { Name: name, Password: PASSWORD });
  await visitor.sees("shown only now");
  return [visitor, await visitor.page.getByLabel("Recovery code").inputValue()];
}

const stored = ({ page }) => page.evaluate(() => JSON.stringify([sessionStorage, localStorage]));

test("an unsaved recovery code outlasts a reload, but not its owner's logout", async () => {
  const [owner, code] = await unsavedCode("Ada");
  await link(owner, "Play").click();
  await owner.page.reload();
  await link(owner, "Save your code").click();
  assert.equal(await owner.page.getByLabel("Recovery code").inputValue(), code);

  await link(owner, "Ada").click();
  await link(owner, "Account").click();
  await owner.click("Log out");
  await owner.sees("You have not saved your recovery code", "dialog");
  await owner.click("Log out anyway");
  await link(owner, "Log in").click();
  await owner.button("Log in").waitFor();
  assert.ok(!(await stored(owner)).includes(code));
});

test("a recovery code on show goes when its owner is logged out from elsewhere", async () => {
  const [owner, code] = await unsavedCode("Bea");
  await logOutEverywhere("Bea");
  await owner.button("Log in").waitFor();
  assert.ok(!(await stored(owner)).includes(code));
});

test("lost answers to Register and to a recovery cost neither the game nor the code", async () => {
  const [player, rival] = await site.game();
  await alternate(player, rival, ["h8", "h9"]);
  await link(player, "Log in").click();
  await link(player, "Create an account").click();
  await loseNextAnswer(player, "/api/register");
  await submit(player, "Register", { Name: "Cai", Password: PASSWORD });
  await player.sees("cannot be reached");
  await player.click("Register");
  const code = await saveRecoveryCode(player);
  await player.play("i8");

  const elsewhere = await site.visit("/login?recover");
  await loseNextAnswer(elsewhere, "/api/recover");
  const fields = { Name: "Cai", "Recovery code": code, "New password": "another password" };
  await submit(elsewhere, "Set the password", fields);
  await elsewhere.sees("cannot be reached");
  await elsewhere.click("Set the password");
  const recovery = { name: "Cai", recovery_code: await saveRecoveryCode(elsewhere) };
  assert.ok((await post("/api/recover", { ...recovery, new_password: PASSWORD })).ok);
});

test("a name that is taken is said to be, unless the password shows it to be one's own", async () => {
  await site.account("Dov");
  const visitor = await site.visit("/login?register");
  visitor.expectInConsole(REFUSED);
  await submit(visitor, "Register", { Name: "Dov", Password: "some other password" });
  await visitor.sees("is taken");
  await submit(visitor, "Register", { Password: PASSWORD });
  await visitor.isTold("yours already");
  await visitor.sees("Dov", "header");
});

test("a guest in a game is warned before logging in, and can go back to it", async () => {
  await site.account("Eun");
  const [player, rival] = await site.game();
  await alternate(player, rival, ["h8", "h9"]);
  const logIn = async () => {
    await link(player, "Log in").click();
    await submit(player, "Log in", { Name: "Eun", Password: PASSWORD });
    await player.sees("cannot return to it", "dialog");
  };
  await logIn();
  await link(player, "Back to the game").click();
  await player.play("i8");
  await logIn();
  await player.click("Log in anyway");
  await player.sees("Eun", "header");
});

test("logging out of a rated game asks first", async () => {
  const [player, rival] = [await site.member("Fay"), await site.account("Gus")];
  await rival.create({ settings: { rated: true, clock: { initial: 600, increment: 0 } }, seat: 1 });
  await player.page.goto(`/room/${rival.room}`);
  await player.takeSeat();
  await alternate(player, rival, ["h8", "h9"]);
  await link(player, "Fay").click();
  await link(player, "Account").click();
  await player.click("Log out");
  await player.sees("You are in a rated game", "dialog");
  await player.click("Log out anyway");
  await player.sees("Log in", "header");
});

test("an account page says so when its session ends", async () => {
  const player = await site.member("Hal");
  await player.page.goto("/account");
  await player.sees("You are logged in");
  await logOutEverywhere("Hal");
  await player.sees("You play as a guest");
  await player.isTold("You have been logged out");
});

test("an account page does nothing in the name of another, though its socket has heard nothing", async () => {
  const player = await site.member("Ivy");
  await player.page.goto("/account");
  await player.sees("You are logged in");
  const requests = [];
  player.page.on("request", (request) => requests.push(new URL(request.url()).pathname));
  await player.page.context().clearCookies();
  await player.page.request.post("/api/guest");
  await player.click("Log out everywhere");
  await player.sees("You play as a guest");
  assert.ok(!requests.includes("/api/logout"));
});

test("a banned player is told so on any view, and is let in again once the ban is lifted", async () => {
  const player = await site.member("Jon");
  player.expectInConsole(REFUSED);
  await player.click("Play");
  await site.operate("ban", "Jon");
  await player.sees("barred from this site");
  assert.ok(await player.page.locator(".seek").isHidden());
  for (const path of ["/account", "/login", "/tv"]) {
    await player.page.goto(path);
    await player.sees("barred from this site");
    assert.equal(await player.page.getByText("Reconnecting").count(), 0);
  }
  await site.operate("unban", "Jon");
  await player.page.evaluate(() => dispatchEvent(new Event("online")));
  await player.page.getByText("barred from this site").waitFor({ state: "detached" });
  await player.sees("Jon", "header");
});
