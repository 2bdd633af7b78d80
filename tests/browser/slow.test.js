// Games between people who are seldom online together.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PushService } from "./push-service.js";
import { PHONE, useSite } from "./site.js";
import { BLACK_WINS, alternate, eventually } from "./visitor.js";

const service = await new PushService().open();
const site = useSite("--push-service", service.url);
const DAILY = { per_move: 86_400 };

/** Closes the visitor's page, and opens another on the same device. */
async function leave(visitor) {
  const blank = await visitor.newTab("about:blank");
  await visitor.page.close();
  return blank;
}

async function chooseDaily(visitor) {
  await visitor.page.locator(".terms-button").click();
  await visitor.page.getByRole("radio", { name: "1 day a move" }).check();
  await visitor.click("Done");
}

async function playFromLobby(visitor, at) {
  await visitor.page.goto("/");
  await visitor.page.getByRole("link", { name: "Your turn (1)" }).click();
  await visitor.play(at);
  return leave(visitor);
}

test("a slow game is played with both pages closed between moves, through a restart, and calls back", async () => {
  let [host, friend] = [await site.visitor(), await site.visitor()];
  await service.serve(host);
  await host.page.goto("/");
  await chooseDaily(host);
  await host.page.getByRole("button", { name: "Invite a friend" }).click();
  const room = await host.roomId();
  await host.click("Notify me");
  await host.isTold("This device will be told");
  host = await leave(host);

  await friend.page.goto(`/room/${room}`);
  await friend.takeSeat();
  assert.match((await service.next()).title, /has sat down to play you$/);
  const { seats } = await (await fetch(`${site.url}/api/rooms/${room}`)).json();
  const { id } = (await (await friend.page.request.get("/api/me")).json()).player;
  friend = await leave(friend);
  if (seats[0].id !== id) host = await playFromLobby(host, "a1");

  await site.restart();
  friend = await playFromLobby(friend, "h8");
  const name = seats.find((seat) => seat.id === id).name;
  assert.deepEqual(await service.next(), { title: `Your turn against ${name}`, room });
  host = await playFromLobby(host, "h9");

  await site.restart();
  await friend.page.goto(`/room/${room}`);
  await friend.click("Resign");
  await friend.click("Yes, resign");
  assert.match((await service.next()).title, /has ended$/);
  await host.page.goto("/");
  await host.sees("While you were away");
  await host.sees("You won!");
});

test("a tab that shows something else keeps no notification back", async () => {
  const visitor = await site.visitor();
  await service.serve(visitor);
  const [, rival] = await site.game({ visitor, settings: DAILY });
  await visitor.play("h8");
  await visitor.click("Notify me");
  await visitor.isTold("This device will be told");
  await visitor.page.locator(".brand").click();
  // The lobby is asked for after the game was left, and on the same socket.
  await visitor.page.locator(".crowd:not(:empty)").waitFor();
  await rival.play("h9");
  assert.equal((await service.next()).title, `Your turn against ${rival.name}`);
});

test("a reply that was left in advance is played", async () => {
  const [player, rival] = await site.game({ settings: DAILY });
  await alternate(player, rival, ["h8", "h9", "i8"]);
  assert.equal(await player.page.getByText("Another game of yours").count(), 0);
  await player.click("Plan");
  await player.point("g8").click();
  await player.point("j8").click();
  await player.click("Save this line");
  await player.seesMoves(["h8", "h9", "i8"]);
  await player.sees("Saved: g8 j8");
  await rival.play("g8");
  await player.seesMoves(["h8", "h9", "i8", "g8", "j8"]);
});

test("an absent player is found by name, and the challenge waits for them", async () => {
  const mei = await leave(await site.member("Meiling"));
  const guest = await site.visit("/", PHONE);
  await guest.page.getByRole("button", { name: "Find a player" }).click();
  await guest.page.getByRole("searchbox").fill("ｍｅｉ");
  await guest.click("Challenge");
  await guest.page.getByRole("dialog").getByRole("button", { name: "Challenge" }).click();
  await guest.sees("the challenge waits for a week");

  await mei.page.goto("/");
  await mei.page.locator(".news").getByRole("button", { name: "Decline" }).click();
  await guest.sees("The challenge was declined");
});

test("a challenge's link asks first, and a rematch waits for an opponent who has left", async () => {
  const [visitor, rival] = [await site.member("Noor"), await site.account("Wolfgang")];
  rival.send({ type: "challenge", name: "Noor", settings: DAILY, seat: 0 });
  const { room } = await rival.next("room");
  await visitor.page.goto(`/room/${room}`);
  await visitor.sees("Wolfgang challenges you");
  await visitor.click("Accept");
  await rival.next("room", ({ status }) => status === "playing");
  await alternate(rival, visitor, ["h8", "h9"]);
  rival.send({ type: "resign" });
  await visitor.sees("You won!");
  rival.close();
  await eventually(async () => {
    assert.ok((await (await fetch(`${site.url}/api/rooms/${room}`)).json()).away[0]);
  });
  await visitor.page.reload();
  await visitor.click("Rematch");
  await visitor.sees("the challenge waits for a week");
});

test("an offer of a slow game stays when the page is left, and can be taken or cancelled", async () => {
  let seeker = await site.visit();
  await chooseDaily(seeker);
  await seeker.click("Play");
  await seeker.page.locator(".news").getByRole("button", { name: "Cancel" }).click();
  await seeker.page.getByText("Your offers of a slow game").waitFor({ state: "hidden" });
  await seeker.page.reload();
  await seeker.click("Play");
  await seeker.sees("Your offers of a slow game");
  seeker = await leave(seeker);

  const other = await site.visit();
  await other.page.locator(".seeks").getByRole("button", { name: "1 day a move" }).click();
  const room = await other.roomId();
  await seeker.page.goto("/");
  await seeker.page.locator(`a[href="/room/${room}"]`).first().waitFor();
});

test("a result offers a picture, and a link opens at a move", async () => {
  const [player, rival] = await site.game();
  await alternate(player, rival, BLACK_WINS);
  await player.click("Picture");
  const download = player.page.waitForEvent("download");
  await player.page.getByRole("link", { name: "Numbered picture" }).click();
  assert.equal((await download).suggestedFilename(), `wuzi-${rival.room}.png`);
  const reader = await site.visit(`/room/${rival.room}?move=3`);
  await reader.seesMoves(BLACK_WINS.slice(0, 3));
});
