import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { LAPTOP, openArcade } from "../support/browser.js";
import { straightMealUrl } from "../support/snake-seeds.js";
import { until } from "../support/until.js";

/** The hall has a canvas for each game. */
const SNAKE = '.stage canvas, [href="/play/snake"] canvas';
const pictureOf = (page) => page.locator(SNAKE).evaluate((canvas) => canvas.toDataURL());

describe("a replay", () => {
  const arcade = openArcade();

  test("opens from the result, plays to the same end, and seeks back", async () => {
    const visitor = await arcade.visit(straightMealUrl({ width: 10, height: 4 }));
    const { page } = visitor;
    const { commitment, view } = await visitor.ready();
    await page.keyboard.press("Space");
    await page.getByRole("link", { name: "Watch replay" }).click();
    const { scores, seed } = await visitor.message("ended");

    await page.getByRole("button", { name: "Watch again" }).waitFor();
    await page.getByRole("status").filter({ hasText: "Hit the wall" }).waitFor();
    await visitor.gauge("Score", scores[0]);
    for (const proof of [seed, commitment]) await page.getByText(proof).waitFor();

    await page.getByRole("slider", { name: "Seek" }).fill("200");
    await visitor.gauge("Score", 0);
    await page.waitForURL(/\?t=200$/);
    await page.reload();
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    assert.equal(await page.getByRole("slider", { name: "Seek" }).inputValue(), "200");

    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.getByRole("button", { name: "Copy link" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());

    await page.getByRole("link", { name: "Practise this seed" }).click();
    assert.deepEqual((await visitor.ready(2)).view, view);
  });

  test("of the bot ends with the whole board drawn as snake", async () => {
    const visitor = await arcade.visit("/demo/snake?t=0");
    const first = await until("the snake is drawn", () => visitor.snakeShare());
    assert.ok(first < 0.01);
    await visitor.page.keyboard.press("End");
    await visitor.page.getByText("Filled the whole board").waitFor();
    await visitor.gauge("Score", 25 * 25 - 3);
    assert.ok((await visitor.snakeShare()) > 0.7);
  });

  test("at 16× plays on from one fetched stretch into the next", async () => {
    const { page } = await arcade.visit("/demo/snake?preset=classroom&t=145000");
    await page.getByRole("combobox", { name: "Speed" }).selectOption("16×");
    await page.getByRole("button", { name: "Play", exact: true }).click();
    const bar = page.getByRole("slider", { name: "Seek" });
    // Out of reach at 1× within the time that `until` allows.
    await until("it is past 3:00", async () => Number(await bar.inputValue()) > 180_000);
  });

  test("moves in the hall's cabinet, unless the visitor prefers reduced motion", async () => {
    const visitor = await arcade.visit("/", { device: { ...LAPTOP, reducedMotion: "reduce" } });
    const { page } = visitor;
    await until("the snake is drawn", () => visitor.snakeShare());
    const still = await pictureOf(page);
    for (let frame = 0; frame < 10; frame++) {
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    assert.ok((await pictureOf(page)) === still);

    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.reload();
    await until("the snake is drawn", () => visitor.snakeShare());
    const before = await pictureOf(page);
    await until("the picture changes", async () => (await pictureOf(page)) !== before);
  });
});
