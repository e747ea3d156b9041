/** Says yes if the page asks whether to end the run, as it does once there is a score to lose. */
export async function agreeToEnd(page) {
  await page.evaluate(() => globalThis.document.querySelector("dialog[open] .danger")?.click());
}

export async function endRun(page) {
  await page.keyboard.press("Escape");
  await agreeToEnd(page);
}
