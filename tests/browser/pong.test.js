import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { aimsOf, assertResultFits, eventsOf, frames, holdInputs } from "../support/paddle-play.js";
import { isLit, lastAim, pointOn, slide, watchReplay } from "../support/paddle-play.js";
import { until } from "../support/until.js";

/** It lasts minutes, whatever the player does. */
const LONG = "/play/pong?set.points_to_win=21&set.serve_ms=5000";
/** On this seed, a paddle that stays in the middle wins. */
const WON =
  "/play/pong?seed=s3&set.points_to_win=1&set.serve_ms=100&set.paddle_size=200" +
  "&set.computer_speed=50&set.ball_speed=1000";
const LANE = 37 / 800;

describe("Paddles", () => {
  const arcade = openArcade();

  test("the mouse steers from anywhere, ahead of the server and once a tick", async () => {
    const visitor = await arcade.visit(LONG, { script: holdInputs });
    const { page } = visitor;
    const point = async (...shares) => pointOn(page.locator("canvas"), ...shares);
    await visitor.ready();
    await page.mouse.move(...(await point(0.5, 0.2)), { steps: 3 });
    await audit(visitor, /^Paddles/, ".prompt");
    assert.equal(visitor.sent.map(({ type }) => type).join(), "start");

    await page.evaluate(() => (window.held = []));
    await page.mouse.click(...(await point(0.5, 0.8)));
    await until("the paddle has moved", () => isLit(page, LANE, 0.8));
    assert.deepEqual(eventsOf(visitor, "aimed"), []);
    await page.evaluate(() => window.letGo());

    await page.mouse.move(...(await point(1.1, -0.05)), { steps: 12 });
    await until("the last place is sent", () => lastAim(visitor) === 45);
    await page.mouse.move(...(await point(-0.1, 0.02)), { steps: 3 });
    await frames(page, 4);
    const aims = aimsOf(visitor);
    assert.equal(new Set(aims.map(({ at }) => Math.floor(at / 16))).size, aims.length);
    assert.equal(new Set(aims.map(({ act }) => act[1])).size, aims.length);
  });

  test("keys steer while they are held and in focus, and P pauses", async () => {
    const visitor = await arcade.visit(LONG);
    const { page } = visitor;
    await visitor.ready();
    await page.keyboard.down("s");
    await until("the paddle is at the bottom", () => lastAim(visitor) === 455);
    await page.keyboard.down("ArrowUp");
    await until("the later key has taken it up", () => lastAim(visitor) === 45);
    await page.evaluate(() => window.dispatchEvent(new Event("blur")));
    // Were S still held, it would take over now.
    await page.keyboard.up("ArrowUp");
    await frames(page, 6);
    assert.equal(lastAim(visitor), 45);
    await until("the paddle is at the top", () => isLit(page, LANE, 0.05));

    await page.keyboard.press("p");
    await page.getByRole("button", { name: "Pause", pressed: true }).waitFor();
    await visitor.message("paused");
    await page.keyboard.press("p");
    await visitor.message("countdown");
    assert.ok(visitor.inputs.every(({ act }) => act[0] === "aim"));

    await page.keyboard.press("Backquote");
    const { y, height } = await page.locator(".tuning").boundingBox();
    assert.ok(height > 400 && y + height <= page.viewportSize().height, "the sliders are in sight");
    assert.deepEqual(visitor.complaints, []);
  });

  test("a won match names its winner, and has a replay", async () => {
    const visitor = await arcade.visit(WON);
    await visitor.ready();
    await visitor.page.keyboard.press("Space");
    await audit(visitor, /^Paddles/, ".result");
    assert.equal(await visitor.page.locator(".result h2").textContent(), "You win! 1–0");
    await watchReplay(visitor, /Paddles/, "You win!", [LANE, 0.5]);
  });

  test("on a phone a finger steers and pauses, and the result fits", async () => {
    const visitor = await arcade.visit(LONG, { device: PHONE });
    const { page } = visitor;
    await visitor.ready();
    await slide(page, ".paddle-strip", [0.5, 0.5], [0.5, 0.99]);
    await until("the strip has steered", () => lastAim(visitor) === 455);
    await slide(page, "canvas", [0.8, 0.7], [0.8, 0.01]);
    await until("the canvas has steered", () => lastAim(visitor) === 45);
    assert.equal(await page.evaluate(() => window.scrollY), 0);

    await page.getByRole("button", { name: "Pause" }).tap();
    await visitor.message("paused");
    await page.locator("canvas").tap({ position: { x: 20, y: 20 } });
    await visitor.message("countdown");
    await page.getByRole("button", { name: "End the run" }).tap();
    await audit(visitor, /^Paddles/, ".result");
    await assertResultFits(page);
  });
});
