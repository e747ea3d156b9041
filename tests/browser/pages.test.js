import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, LAPTOP, openArcade, PHONE } from "../support/browser.js";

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
      ["/players/0000", "No such player"],
      ["/boards/snake?board=0000", "No such board"],
    ]) {
      await page.goto(path);
      await page.getByRole("heading", { name }).waitFor();
    }
    await page.getByRole("link", { name: "Back to the hall" }).click();
    await page.waitForURL("/");
  });

  test("leads to the others through a menu on a phone", async () => {
    const visitor = await arcade.visit("/boards/snake", { device: PHONE });
    const { page } = visitor;
    const site = page.getByRole("navigation", { name: "Site" });
    await site.getByRole("button", { name: "Menu" }).tap();
    await audit(visitor, /^Snake leaderboard/, ".site-nav a");
    const links = await site.getByRole("link").evaluateAll((all) => all.map((a) => a.pathname));
    assert.deepEqual(links, ["/", "/tournaments", "/boards", "/playing", "/verify", "/submit"]);
    await page.keyboard.press("Escape");
    await site.getByRole("list").waitFor({ state: "hidden" });
    await page.getByRole("link", { name: "Sign in" }).tap();
    await page.waitForURL("/account");
  });

  test("an address that cannot be decoded is called a bad link", async () => {
    const { page } = await arcade.visit("/play/%ff");
    await page.getByRole("heading", { name: "This link is not quite right" }).waitFor();
  });
});
