// Ways into the study.

export async function drop({ page }, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export async function paste(visitor, text) {
  await visitor.click("Import");
  await visitor.page.getByLabel("Paste a game").fill(text);
  await visitor.click("Open");
  await visitor.page.getByRole("dialog").waitFor({ state: "detached" });
}

/** Picks an entry of the study's menu. */
export async function choose(visitor, name) {
  await visitor.click("More");
  await visitor.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
}

export async function press({ page }, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
