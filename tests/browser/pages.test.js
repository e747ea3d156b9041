import assert from "node:assert/strict";
import { describe, test } from "node:test";
import axe from "axe-core";
import { LAPTOP, openArcade, PHONE } from "../support/browser.js";

/** Checks what every page owes every visitor. */
async function audit({ page }, title, selector) {
  await page.locator(selector).first().waitFor();
  assert.match(await page.title(), title);
  const spill = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(spill <= page.viewportSize().width, `${page.url()} is ${spill} px wide`);

  // Contrast cannot be judged in the middle of a fade.
  await page.waitForFunction(() => document.getAnimations().length === 0);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
  assert.deepEqual(found, [], page.url());
}

describe("every page", () => {
  const arcade = openArcade();

  for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    test(`on a ${name} has a title, fits, passes axe and keeps the console clean`, async () => {
      const visitor = await arcade.visit("/play/snake", { device });
      const { page } = visitor;
      const elsewhere = [];
      page.on("request", (request) => {
        if (!request.url().startsWith(arcade.server.url)) elsewhere.push(request.url());
      });
      await audit(visitor, /^Snake/, ".prompt");
      await page.keyboard.press("Space");
      await audit(visitor, /^Snake/, ".result");
      await page.keyboard.press("Backquote");
      await audit(visitor, /^Snake/, ".tuning");

      const { run } = await visitor.message("ended");
      for (const [path, title, selector] of [
        ["/", /^Tickproof/, ".cabinet:has(canvas) strong"],
        ["/boards/snake", /^Snake leaderboard/, "table"],
        [`/runs/${run}`, /points? in Snake/, "canvas"],
        ["/demo/snake?preset=classroom", /^The bot plays Snake/, "canvas"],
      ]) {
        await page.goto(path);
        await audit(visitor, title, selector);
      }
      assert.deepEqual([visitor.complaints, elsewhere], [[], []]);
    });
  }

  test("that does not exist says what is missing, and leads back to the hall", async () => {
    const visitor = await arcade.visit("/nowhere");
    const { page } = visitor;
    await audit(visitor, /^No such page/, ".notice");
    for (const [path, name] of [
      ["/play/chess", "No such game"],
      ["/play/snake?preset=tiny", "No such preset"],
      ["/runs/0000", "No such run"],
    ]) {
      await page.goto(path);
      await page.getByRole("heading", { name }).waitFor();
    }
    await page.getByRole("link", { name: "Back to the hall" }).click();
    await page.waitForURL("/");
  });

  test("an address that cannot be decoded is called a bad link", async () => {
    const { page } = await arcade.visit("/play/%ff");
    await page.getByRole("heading", { name: "This link is not quite right" }).waitFor();
  });
});
