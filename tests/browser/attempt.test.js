import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { arrange } from "../support/tournament-play.js";
import { until } from "../support/until.js";

const named = (page, name) => page.getByRole("button", { name, exact: true });

describe("an attempt that is under way", () => {
  const arcade = openArcade();

  async function begin(game, options) {
    const event = await arrange(arcade, { games: [game], attempts: 1, ...options }, ["Ada"]);
    await event.order("start");
    const visitor = await arcade.visit(event.playUrl, { player: event.players[0], device: PHONE });
    const { page } = visitor;
    page.on("dialog", (dialog) => dialog.accept());
    await named(page, "Start attempt 1").click();
    const { run } = await visitor.ready();
    await page.keyboard.press("Space");
    await visitor.message("pong");
    return { event, visitor, page, run };
  }

  test("is offered again, and moves to any browser of its player", async () => {
    const { event, visitor, page, run } = await begin({ game: "gems" });
    const link = { name: "Continue Gem Swap", exact: true };
    await page.goto(`/t/${event.id}`);
    await page.getByRole("link", link).click();
    assert.equal((await visitor.message("resumed")).run, run);

    const elsewhere = await arcade.visit(`/t/${event.id}`, { player: event.players[0] });
    await elsewhere.page.getByRole("link", link).click();
    await named(elsewhere.page, "Continue here").dblclick();
    assert.equal((await elsewhere.message("resumed")).run, run);
    await named(page, "Continue here").tap();
    assert.equal((await visitor.message("resumed", 2)).run, run);
  });

  test("is not ended by the flag alone, however often it is tapped", async () => {
    const { visitor, page } = await begin({ game: "gems" });
    const question = page.getByRole("group", { name: "End this attempt?", exact: true });
    await named(page, "End the attempt").tap();
    await named(page, "End the attempt").tap();
    await audit(visitor, /^Gem Swap/, ".giving-up");
    await page.keyboard.press("ArrowLeft");
    await question.waitFor({ state: "hidden" });
    assert.ok(!visitor.sent.some(({ type }) => type === "quit"));

    await named(page, "End the attempt").focus();
    for (const key of ["Enter", "Shift+Tab", "Enter"]) await page.keyboard.press(key);
    assert.equal((await visitor.message("ended")).reason, "quit");
  });

  test("can be paused only until the grace is over, and the card hides no board", async () => {
    const slow = { game: "snake", config: { width: 256, height: 256, tick_ms: 500 } };
    const { page } = await begin(slow, { duration_seconds: 120, grace_seconds: 300 });
    await named(page, "Pause").tap();
    const card = page.getByRole("region", { name: "Paused", exact: true });
    const minutes = async () => /ends in (\d+):/.exec(await card.textContent())?.[1];
    assert.match(await until("the time is shown", minutes), /^[3-7]$/);
    const { y, height } = await card.boundingBox();
    assert.ok(y >= 0 && y + height <= (await page.locator(".stage").boundingBox()).y);
  });
});
