import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ADMIN_TOKEN, audit, openArcade, PHONE } from "../support/browser.js";
import { pressAtOnce } from "../support/finger.js";
import { until } from "../support/until.js";

describe("what pages say of a run", () => {
  const arcade = openArcade();

  /** Ends a run of 2048 after these moves. */
  async function play2048(visitor, keys) {
    await visitor.ready();
    for (const key of keys) await visitor.page.keyboard.press(key);
    await visitor.phase("playing");
    await visitor.page.keyboard.press("Escape");
    await visitor.page.locator(".result").waitFor();
    return visitor.message("ended");
  }

  test("one that was quit is unfinished, in a game that needs finishing", async () => {
    const visitor = await arcade.visit("/play/reaction");
    const { page } = visitor;
    await visitor.ready();
    await page.keyboard.press("Space");
    await visitor.acknowledged(1);
    await page.keyboard.press("Escape");
    const saysUnfinished = async (selector) => {
      await page.locator(selector).getByText("Unfinished").waitFor();
      assert.doesNotMatch(await page.locator("main").textContent(), /\b0\sms/);
    };
    await saysUnfinished(".result");

    await page.getByRole("link", { name: "Watch replay" }).click();
    await saysUnfinished(".replay-claim");
    await page.getByRole("note").getByText("Not ranked.").waitFor();
    assert.match(await page.title(), /: Unfinished in Reaction/);

    await page.locator(".replay-claim a").click();
    await saysUnfinished(".rows");

    // A finished tournament keeps the runs of a deleted account, which has no profile.
    await page.route(/\/api\/v1\/runs\/[^/]+$/, async (route) => {
      const run = await (await route.fetch()).json();
      const player = { id: run.player.id, name: "Former player", deleted: true };
      await route.fulfill({ json: { ...run, player } });
    });
    await page.locator(".rows .score-link").click();
    await page.locator(".replay-claim").getByText("Former player").waitFor();
    assert.equal(await page.locator(".replay-claim a").count(), 0);
    await page.unrouteAll({ behavior: "wait" });
    assert.deepEqual(visitor.complaints, []);
  });

  test("a result shows that its run was voided, and that it was restored", async () => {
    const visitor = await arcade.visit("/play/2048", { device: PHONE });
    const { page } = visitor;
    const slides = Array(4).fill(["ArrowLeft", "ArrowDown"]).flat();
    const { run, scores } = await play2048(visitor, slides);
    // So few slides may join nothing, and a score of 0 is no new best.
    if (scores[0] > 0) await page.getByRole("link", { name: "Set a password" }).waitFor();
    await audit(visitor, /^2048/, ".result");

    const badge = page.locator(".result").getByText("Voided");
    await arcade.call("POST", `/admin/runs/${run}/void`, {}, ADMIN_TOKEN);
    await badge.waitFor();
    await arcade.call("POST", `/admin/runs/${run}/restore`, {}, ADMIN_TOKEN);
    await badge.waitFor({ state: "detached" });
  });

  test("a double tap on Play again makes no move in the next run", async () => {
    const visitor = await arcade.visit("/play/memory", { device: PHONE, script: pressAtOnce });
    const { page } = visitor;
    await visitor.ready();
    await page.locator(".button-grid button").first().tap();
    await visitor.acknowledged(1);
    await page.getByRole("button", { name: /^End/ }).tap();
    const again = page.getByRole("button", { name: "Play again" });
    await again.tap({ trial: true });
    const { x, y, width, height } = await again.boundingBox();
    const point = [x + width / 3, y + height / 2];
    await page.touchscreen.tap(...point);
    await visitor.ready(2);
    await page.touchscreen.tap(...point);
    await page.locator(".button-grid button").first().tap();
    await visitor.verbs(2);
    assert.deepEqual(visitor.inputs[1].act, visitor.inputs[0].act);
  });

  test("a game that is only played live offers no submitted board", async () => {
    const { games } = await arcade.api("/games");
    const { id } = games.find(({ secret }) => secret);
    const { page } = await arcade.visit(`/boards/${id}?kind=submitted`);
    await page.getByRole("heading", { name: "No scores yet" }).waitFor();
    assert.doesNotMatch(await page.locator(".board").textContent(), /submitted|hand in/i);
  });

  test("Copy link gives the moment of a replay that is playing", async () => {
    const script = () => {
      const writeText = async (text) => (globalThis.copied = text);
      Object.defineProperty(globalThis.navigator, "clipboard", { value: { writeText } });
    };
    const { page } = await arcade.visit("/demo/snake", { script });
    const seek = page.getByRole("slider", { name: "Seek" });
    const before = await until("it plays", async () => Number(await seek.inputValue()));
    await page.getByRole("button", { name: "Copy link" }).click();
    const copied = await until("it is copied", () => page.evaluate(() => globalThis.copied));
    assert.ok(Number(new URL(copied).searchParams.get("t")) >= before, copied);
  });
});
