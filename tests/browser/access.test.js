// axe-core finds nothing on any view, in either theme, and no view spills sideways.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { english } from "./phrases.js";
import { PHONE, useSite } from "./site.js";
import { tour } from "./tour.js";

const site = useSite("--ai-after", "600");

/** The markup is the same in both themes, so the second needs only its colours checked. */
const CHECKS = { light: {}, dark: { runOnly: ["color-contrast", "link-in-text-block"] } };

async function faultsOf(page, theme) {
  await page.emulateMedia({ colorScheme: theme });
  await page.locator(`html[data-theme=${theme}]`).waitFor();
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const options = { ...CHECKS[theme], resultTypes: ["violations"], preload: false };
  const violations = await page.evaluate(
    async (chosen) => (await window.axe.run(chosen)).violations,
    options,
  );
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target }) => `${id} at ${target}`),
  );
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  return width > page.viewportSize().width ? [...faults, "wider than the screen"] : faults;
}

for (const [device, options] of Object.entries({
  phone: { viewport: PHONE.viewport },
  desktop: {},
})) {
  test(`every view on a ${device}, in both themes`, async () => {
    const visitor = await site.visitor(options);
    const faults = [];
    for await (const view of tour(site, visitor, english)) {
      for (const theme of Object.keys(CHECKS)) {
        for (const fault of await faultsOf(visitor.page, theme))
          faults.push(`${view}, ${theme}: ${fault}`);
      }
    }
    assert.deepEqual(faults, []);
  });
}

test("a chosen theme overrides the device's, and lasts", async () => {
  const visitor = await site.visit("/", { colorScheme: "light" });
  await visitor.click("Preferences");
  await visitor.page.getByRole("radio", { name: "Dark" }).check();
  await visitor.page.locator("html[data-theme=dark]").waitFor();
  await visitor.page.reload();
  assert.equal(await visitor.page.locator("html").getAttribute("data-theme"), "dark");
});
