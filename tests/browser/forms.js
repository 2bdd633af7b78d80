// Filling in the forms of the account pages.

export const REFUSED = /status of 4\d\d/;
export const link = ({ page }, name) => page.getByRole("link", { name, exact: true }).first();

export async function submit(visitor, button, fields) {
  for (const [label, value] of Object.entries(fields)) {
    await visitor.page.getByLabel(label, { exact: true }).fill(value);
  }
  await visitor.button(button).last().click();
}

export async function saveRecoveryCode(visitor) {
  await visitor.sees("shown only now");
  const code = await visitor.page.getByLabel("Recovery code").inputValue();
  await visitor.click("I have saved it");
  return code;
}
