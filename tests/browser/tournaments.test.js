// Tournaments, moderators, and a site for members.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, useSite } from "./site.js";
import { BLACK_WINS, alternate, eventually } from "./visitor.js";

const site = useSite();

/** The games of a round that have a room, once it has begun. */
function gamesOf(path, round) {
  return eventually(async () => {
    const view = await (
      await fetch(`${site.url}/api${path.replace("tournament", "tournaments")}`)
    ).json();
    assert.equal(view.round, round);
    return view.games.filter((game) => game.round === round && game.room);
  });
}

test("a Swiss of five runs from its making to the podium, through a restart in a round", async () => {
  const organiser = await site.member("Teacher");
  await organiser.page.getByRole("button", { name: "Tournaments" }).click();
  await organiser.click("New tournament");
  await organiser.page.getByLabel("Name", { exact: true }).fill("Class <5b> cup");
  await organiser.page.getByLabel("Rounds (").fill("2");
  await organiser.page.getByText("More options").click();
  await organiser.page.getByLabel("Seconds between rounds").fill("0");
  await organiser.page.getByLabel("Seconds until a no-show loses").fill("600");
  await organiser.click("Create");
  await organiser.sees("Nobody has joined yet");
  const path = new URL(organiser.page.url()).pathname;

  const pupils = new Map();
  for (const name of ["Ada", "Bo", "Cyd", "Dee", "Eli"]) {
    const pupil = await site.visit(path, name === "Eli" ? PHONE : {});
    await pupil.click("Join");
    await pupil.page.getByLabel("Your name in the tournament").fill(name);
    await pupil.page.keyboard.press("Enter");
    await pupil.sees("You are in");
    await organiser.sees(name, ".event-table");
    pupils.set(name, pupil);
  }
  await organiser.click("Start");
  await organiser.page.getByRole("radio", { name: "Boards" }).check();
  await pupils.get("Eli").sees("You have a bye");

  for (const round of [1, 2]) {
    const tables = (await gamesOf(path, round)).map(({ room, players }) => ({
      room,
      seats: players.map((name) => pupils.get(name.split(" ")[0])),
    }));
    for (const { room, seats } of tables)
      for (const { page } of seats) await page.waitForURL(`**/room/${room}`);
    const [played, resigned] = tables;
    if (round === 1) {
      assert.equal(await played.seats[0].button("Takeback").count(), 0);
      await alternate(...played.seats, BLACK_WINS.slice(0, 4));
      await organiser.page.locator(".projected li").nth(1).waitFor();
      await site.restart();
      await alternate(...played.seats, BLACK_WINS.slice(4));
      // The page goes back by itself.
      await played.seats[0].sees("Round 1 of 2");
    }
    for (const { seats } of round === 1 ? [resigned] : tables) {
      await seats[1].click("Resign");
      await seats[1].click("Yes, resign");
      await seats[0].sees("You won!");
    }
  }

  await organiser.sees("The tournament is over");
  await organiser.page.getByRole("radio", { name: "Games" }).check();
  assert.equal(await organiser.page.locator(".podium li").count(), 3);
  await organiser.button("Correct the result").first().click();
  await organiser.page.getByRole("radio", { name: "½–½" }).check();
  await organiser.click("Save");
  const ada = pupils.get("Ada");
  await ada.sees(/Your place: \d/);
  await ada.page.getByRole("radio", { name: "Crosstable" }).check();
  await ada.sees("½*", ".event-table");

  await organiser.click("Download");
  const [download] = await Promise.all([
    organiser.page.waitForEvent("download"),
    organiser.page.getByRole("link", { name: "Standings (CSV)" }).click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /\n\d,"Eli #\d+",/);
  await ada.page.goto("/tournaments");
  await ada.sees("Class <5b> cup");
});

test("a moderator mutes the subject of a report, and resets a password", async () => {
  const warden = await site.member("Warden");
  await site.operate("moderator", "Warden");
  await site.account("Rude");
  const { players } = await (await fetch(`${site.url}/api/players?search=Rude`)).json();
  const data = { player: (players[0].player ?? players[0]).id, text: "He called me <names>" };
  await warden.page.request.post("/api/reports", { data });
  await warden.page.goto("/account");
  await warden.page.getByRole("link", { name: "Moderation" }).click();
  await warden.sees("He called me <names>");
  await warden.click("Mute or ban…");
  await warden.page.getByRole("dialog").getByRole("button", { name: "Do it" }).click();
  await warden.sees("Rude · Mute for 1 hour");
  await warden.click("Close the report");
  await warden.sees("There is no open report");
  await warden.page.getByLabel("An account’s name").fill("rude");
  await warden.page.getByLabel("What to do").selectOption("Reset the password");
  await warden.click("Do it");
  await warden.click("Reset the password");
  await warden.sees("It is not shown again", "dialog");
});

test("a site for members has its own name, and leads everyone else to the login", async () => {
  const { stdout: password } = await site.operate("add-member", "Member");
  await site.restart("--members-only", "--site-name", "Harbour Club");
  const visitor = await site.visitor();
  visitor.expectInConsole(/status of 40[13]/);
  await visitor.page.goto("/tournaments");
  await visitor.page.getByLabel("Name", { exact: true }).fill("Member");
  await visitor.page.getByLabel("Password").fill(password.trim());
  await visitor.click("Log in");
  await visitor.button("New tournament").waitFor();
  await visitor.sees("Harbour Club", "header");
  assert.equal(await visitor.page.title(), "Tournaments · Harbour Club");
  await site.restart();
});
