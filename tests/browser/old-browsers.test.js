// A browser of 2021 can play, and an older one is told. Both are today's, with parts taken out.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { NEWER, newerNames } from "./newer.js";
import { TAGS } from "./phrases.js";
import { PHONE, useSite } from "./site.js";
import { BLACK_WINS, alternate } from "./visitor.js";

const site = useSite();

function forget(features) {
  const owners = features.map(({ type }) => (type === "Window" ? window : window[type]));
  features.forEach(({ name }, index) => {
    Reflect.deleteProperty(owners[index] ?? {}, name.replace("_static", ""));
    Reflect.deleteProperty(owners[index]?.prototype ?? {}, name);
  });
}

async function visitorOf2021() {
  const visitor = await site.visitor(PHONE);
  await visitor.page.addInitScript(forget, NEWER);
  await visitor.page.addInitScript(() => {
    const { supports } = CSS;
    CSS.supports = (...asked) => !`${asked}`.includes("dvh") && supports(...asked);
  });
  // A unit that no browser knows does to this one what `dvh` does to those.
  await visitor.page.route("**/*.css*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll("dvh", "xvh") });
  });
  return visitor;
}

test("no script names something newer, unless it is supplied or asked for first", () => {
  const app = new URL("../../client-web/public/app/", import.meta.url);
  const read = (file) => readFileSync(new URL(file, app), "utf8");
  const scripts = readdirSync(app, { recursive: true }).filter((file) => file.endsWith(".js"));
  const called = scripts.flatMap((file) => read(file).match(/(?<=\.|new )\w+(?=\()/g) ?? []);
  const [newer, supplied] = [newerNames(), read("polyfills.js")];
  const lacking = called.filter((name) => newer.has(name) && !supplied.includes(`"${name}"`));
  const askedFor = ["getNotifications", "requestPermission", "share"];
  const namesakes = ["command", "maximize", "take", "turn"];
  assert.deepEqual(new Set(lacking), new Set([...askedFor, ...namesakes]));
});

test("a browser of 2021 plays on a board of full width, through a restart of the server", async () => {
  const [player, rival] = await site.game({ visitor: await visitorOf2021() });
  assert.ok((await player.page.locator(".board").boundingBox()).width > 300);
  await alternate(player, rival, BLACK_WINS.slice(0, 2));
  await site.restart();
  const back = await site.script(rival.token);
  back.send({ type: "watch", room: rival.room });
  await back.next("room");
  await alternate(player, back, BLACK_WINS.slice(2));
  await player.sees("You won!");
  await player.click("Review");
  await player.page.locator(".finding").first().waitFor();
});

test("a browser without dialogs of its own opens and closes ours, and sends their forms", async () => {
  const visitor = await visitorOf2021();
  await visitor.page.goto("/");
  await visitor.page.locator(".terms-button").click();
  await visitor.page.getByRole("radio", { name: "Renju", exact: true }).check();
  await visitor.click("Done");
  await visitor.sees("Renju", ".terms-button");
  await visitor.click("Preferences");
  await visitor.page.getByRole("dialog").waitFor();
  await visitor.page.keyboard.press("Escape");
  await visitor.page.getByRole("dialog").waitFor({ state: "detached" });

  await visitor.page.goto("/study");
  await visitor.sees("Place stones freely");
  await visitor.page.keyboard.press("i");
  await visitor.page.getByRole("textbox").fill("h8 i9 h9");
  await visitor.click("Open");
  await visitor.seesMoves(["h8", "i9", "h9"]);
});

test("a browser without dialogs of its own takes yes for an answer", async () => {
  const visitor = await visitorOf2021();
  await visitor.page.goto("/");
  await visitor.button("Play").waitFor();
  const answer = visitor.page.evaluate(async () => {
    const { confirm } = await import("/app/ui/confirm.js");
    return confirm("Sure?", [], "Go on");
  });
  await visitor.click("Go on");
  assert.equal(await answer, true);
});

test("an older browser is told so, in every language", async () => {
  const visitor = await site.visitor();
  await visitor.page.addInitScript(() => (CSS.supports = () => false));
  await visitor.page.goto("/room/anyroom", { waitUntil: "commit" });
  await visitor.sees("This browser is too old", "body");
  assert.equal(await visitor.page.locator("[lang]").count(), TAGS.length);
});
