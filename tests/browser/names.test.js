import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openArcade } from "../support/browser.js";
import { enrol, moderate } from "../support/players.js";
import { storeQuickRun } from "../support/quick-run.js";

async function rename(page, name) {
  await page.getByRole("button", { name: "Change your name" }).click();
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

const nameTag = (page, name) => page.getByRole("button", { name: `Change your name: ${name}` });

describe("a player's name", () => {
  const arcade = openArcade();

  test("that looks like markup stays text on every page", async () => {
    const name = "<img src=x>";
    const visitor = await arcade.visit("/play/snake");
    const { page } = visitor;
    await visitor.ready();
    await rename(page, name);
    await nameTag(page, name).waitFor();
    await page.keyboard.press("Space");
    const { run } = await visitor.message("ended");

    for (const path of ["/play/snake", "/", "/boards/snake", `/runs/${run}`]) {
      await page.goto(path);
      await page.locator("main").getByText(name).waitFor();
      assert.equal(await page.locator("img[src=x]").count(), 0, path);
    }
  });

  test("is typed with the game's keys, which do not steer meanwhile", async () => {
    const visitor = await arcade.visit("/play/snake");
    await visitor.ready();
    await rename(visitor.page, "was a d`");
    await nameTag(visitor.page, "was a d`").waitFor();
    await visitor.page.keyboard.press("ArrowDown");
    assert.deepEqual(await visitor.verbs(1), ["down"]);
  });

  test("that is taken or too long is refused with the reason", async () => {
    await storeQuickRun(arcade.server.url, "Ada");
    const { page } = await arcade.visit("/play/snake");
    await rename(page, "ADA");
    await page
      .getByRole("alert")
      .filter({ hasText: /taken|already/ })
      .waitFor();
    await page.getByRole("textbox", { name: "Your name" }).fill("x".repeat(25));
    await page.keyboard.press("Enter");
    await page.getByRole("alert").filter({ hasText: "24" }).waitFor();
  });

  test("is made up even where the browser forbids storage", async () => {
    const script = () =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    const visitor = await arcade.visit("/play/snake", { script });
    await visitor.ready();
    await rename(visitor.page, "No Cookies");
    await nameTag(visitor.page, "No Cookies").waitFor();
    assert.deepEqual(visitor.complaints, []);
  });

  test("is not published again once its account was deleted on another device", async () => {
    const player = await enrol(arcade, "Old Hand");
    await arcade.call("DELETE", "/players/me", undefined, player.token);
    const visitor = await arcade.visit("/play/snake", { player });
    const { run } = await visitor.ready();
    const { name } = (await arcade.api(`/runs/${run}`)).player;
    assert.notEqual(name, "Old Hand");
    await visitor.page.getByText(`no longer exists. You now play as ${name}.`).waitFor();
  });

  test("that is changed is said to be the one to sign in with", async () => {
    const player = await enrol(arcade, "Rude Word");
    await arcade.call("PUT", "/players/me/password", { password: "correct horse" }, player.token);
    await moderate(arcade, `/players/${player.id}/rename`, { name: "Polite Word" });
    const { page } = await arcade.visit("/play/snake", { player });
    const news = (name) => page.getByText(`Your name is now ${name}. Use it when you sign in`);
    await news("Polite Word").waitFor();
    await page.getByRole("button", { name: "OK", exact: true }).click();
    await news("Polite Word").waitFor({ state: "hidden" });
    await rename(page, "Own Word");
    await news("Own Word").waitFor();
  });
});
