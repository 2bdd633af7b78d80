// Every language is whole, and the page finds the right one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PARTS, TAGS, english, phrasesIn, phrasesOf } from "./phrases.js";
import { SMALL_PHONE, useSite } from "./site.js";
import { tour } from "./tour.js";

const site = useSite("--ai-after", "600");
const client = new URL("../../client-web/", import.meta.url);

const placesOf = (phrase) => [...new Set((phrase.other ?? phrase).match(/\{\w+\}/g))].sort();
const shapeOf = (phrases) =>
  Object.fromEntries(Object.entries(phrases).map(([key, phrase]) => [key, placesOf(phrase)]));

for (const tag of TAGS.filter((name) => name !== "en")) {
  test(`${tag} has the keys and the places of English`, async () => {
    for (const part of PARTS)
      assert.deepEqual(shapeOf(await phrasesIn(tag, part)), shapeOf(await phrasesIn("en", part)));
  });
}

test("every error code, reason and step of the protocol has a phrase", () => {
  const types = readFileSync(new URL("protocol.d.ts", client), "utf8");
  for (const [type, prefix] of Object.entries({
    ErrorCode: "error",
    Reason: "reason",
    Step: "step",
  })) {
    const words = [...types.match(new RegExp(`type ${type} =[^;]+`))[0].matchAll(/"(\w+)"/g)];
    assert.ok(words.length > 5, type);
    assert.deepEqual(
      words.map(([, word]) => `${prefix}.${word}`).filter((key) => !english[key]),
      [],
    );
  }
});

for (const [locale, tag, play] of [
  ["zh-CN", "zh-Hans", "开始对局"],
  ["zh-HK", "zh-Hant", "開始對局"],
  ["vi-VN", "vi", "Chơi"],
  ["ja-JP", "ja", "対局"],
  ["ko-KR", "ko", "대국"],
  ["ru-RU", "ru", "Играть"],
  ["fi", "en", "Play"],
]) {
  test(`a browser in ${locale} gets ${tag}`, async () => {
    const visitor = await site.visit("/", { locale });
    await visitor.button(play).waitFor();
    assert.equal(await visitor.page.locator("html").getAttribute("lang"), tag);
  });
}

test("each view loads the phrases that it uses, when it is the first to be opened", async () => {
  const [winner, loser] = [await site.account("Winner"), await site.account("Loser")];
  await winner.beat(loser, { rated: true, clock: { initial: 300, increment: 3 } });
  const visitor = await site.visitor();
  for (const [path, lastToShow] of Object.entries({
    "/": ".crowd:not(:empty)",
    "/tv": ".empty, .seat",
    "/rules": ".topic",
    "/study": ".prompt",
    "/puzzles": ".scores",
    "/puzzles/daily": ".prompt",
    "/learn/five": ".prompt",
    "/login": "form",
    "/account": ".sheet",
    "/leaderboard": ".leaders",
    "/player/Winner": ".history .row",
    "/player/Nobody": ".empty",
    "/room/nowhere": ".empty",
    [`/room/${winner.room}`]: ".prompt .button, .tool",
  })) {
    await visitor.page.goto(path);
    await visitor.page.locator(lastToShow).first().waitFor({ state: "attached" });
    const words = (await visitor.page.locator("body").innerText()).split(/\s+/);
    const keys = words.filter((word) => word.includes(".") && word in english);
    assert.deepEqual(keys, [], path);
  }
  // A phrase that is missing from a title or a label shows in the console.
  visitor.expectInConsole(/status of 404/);
});

test("in Russian, the longest language, no view holds English or is wider than a small phone", async () => {
  const phrases = await phrasesOf("ru");
  const latinIn = (text) => text.match(/\b[A-Za-z]{3,}\b/g) ?? [];
  const typedByPeople = ["Ann", "Cup", "Winner", "Loser"];
  const allowed = new Set([
    ...latinIn(JSON.stringify(Object.values(phrases)).replace(/\{\w+\}|"\w+":/g, "")),
    ...typedByPeople,
    "English",
  ]);
  const visitor = await site.visitor({ viewport: SMALL_PHONE.viewport, locale: "ru" });
  const faults = new Set();
  for await (const view of tour(site, visitor, phrases)) {
    const { text, width } = await visitor.page.evaluate(() => ({
      text: [...document.querySelectorAll("title, body *:not(code, kbd, textarea, noscript)")]
        .flatMap((element) => [
          ...["title", "aria-label", "placeholder", "alt"].map((name) =>
            element.getAttribute(name),
          ),
          ...[...element.childNodes].map((node) => node.nodeValue),
        ])
        .join(" "),
      width: document.documentElement.scrollWidth,
    }));
    for (const word of latinIn(text)) if (!allowed.has(word)) faults.add(`${view}: ${word}`);
    if (width > SMALL_PHONE.viewport.width) faults.add(`${view}: wider than the screen`);
  }
  assert.deepEqual([...faults], []);
});

test("the language is switched in mid-game, lasts, and covers the server's errors", async () => {
  const [player, rival] = await site.game();
  await player.click("Preferences");
  await player.page.getByRole("radio", { name: "繁體中文" }).click();
  await player.sees("輪到你了");
  await player.play("h8");
  await rival.next("moved");

  await player.page.goto("/study");
  player.expectInConsole(/status of 4\d\d/);
  await player.click("匯入棋譜");
  await player.page.getByRole("textbox").fill("aaa");
  await player.click("開啟");
  await player.sees("無法讀取這份棋譜", "dialog");
});

test("half a point is written as the language writes fractions", async () => {
  const visitor = await site.visit("/", { locale: "ru" });
  await visitor.button("Играть").waitFor();
  const scores = await visitor.page.evaluate(async () => {
    const { loadPhrases, t } = await import("/app/i18n.js");
    await loadPhrases("game");
    return [1.5, 1500].map((count) => t("seat.score", { count }));
  });
  assert.deepEqual(scores, ["1,5 очка", "1500 очков"]);
});

test("the arrow keys pass over languages, and Enter takes one", async () => {
  const visitor = await site.visit();
  await visitor.click("Preferences");
  await visitor.page.getByRole("radio", { name: "English" }).focus();
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await visitor.page.keyboard.press(key);
  await visitor.button("대국").waitFor();
});
