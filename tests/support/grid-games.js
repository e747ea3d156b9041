// What the browser tests of the games on a grid of buttons share.

import assert from "node:assert/strict";
import { audit } from "./browser.js";
import { until } from "./until.js";

/** The events of one name that the server has sent, as their numbers alone. */
export const eventsOf = ({ received }, name) =>
  received
    .flatMap(({ events }) => events ?? [])
    .filter((event) => event[1] === name)
    .map((event) => event.slice(2));

export const cellOf = ({ page }, index) => page.locator(".button-grid button").nth(index);

export const focusedLabel = ({ page }) =>
  page.evaluate(() => globalThis.document.activeElement.ariaLabel);

/** A page script that lists in `window.said` all that a screen reader hears of the play. */
export function recordSpeech() {
  const { document, MutationObserver } = globalThis;
  globalThis.said = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (target.ariaLabel === "Commentary") globalThis.said.push(addedNodes[0].data.trim());
    }
  }).observe(document, { childList: true, subtree: true });
}

export const pictureOf = ({ page }) =>
  page.locator(".stage canvas").evaluate((canvas) => canvas.toDataURL());

/** Waits until the canvas stays the same for a while, and gives that picture. */
export async function stillPicture(visitor, forMs = 300) {
  let [picture, since] = ["", 0];
  return until("the picture stands still", async () => {
    const latest = await pictureOf(visitor);
    if (latest !== picture) [picture, since] = [latest, performance.now()];
    return performance.now() - since >= forMs && picture;
  });
}

/** Checks the result panel, and that it needs no scrolling inside the stage. */
export async function checkResult(visitor, title, ending) {
  const { page } = visitor;
  await audit(visitor, title, ".result");
  assert.equal(await page.locator(".result h2").textContent(), ending);
  const spill = await page
    .locator(".overlay")
    .evaluate((box) => box.scrollHeight - box.clientHeight);
  assert.equal(spill, 0, "the result fits");
}

/** Follows the result's link, and sees that the replay's end and its start are drawn. */
export async function checkReplay(visitor, title, ending) {
  const { page } = visitor;
  await page.getByRole("link", { name: "Watch replay" }).click();
  await audit(visitor, title, ".replay canvas");
  await page.keyboard.press("End");
  await page.locator(".replay-ending", { hasText: ending }).waitFor();
  const end = await stillPicture(visitor);
  await page.keyboard.press("Home");
  await until("the start is drawn", async () => (await pictureOf(visitor)) !== end);
  assert.deepEqual(visitor.complaints, []);
}
