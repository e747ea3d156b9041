import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { assertResultFits, holdInputs, isLit, lastAim } from "../support/paddle-play.js";
import { pointOn, slide, watchReplay } from "../support/paddle-play.js";
import { until } from "../support/until.js";

/** It lasts over a minute, whatever the player does. */
const LONG = "/play/breakout?set.lives=9&set.serve_ms=10000&set.ball_speed=100";
/** On this seed, a paddle that stays in the middle clears the wall. */
const WON =
  "/play/breakout?seed=s1&set.rows=1&set.columns=2&set.paddle_size=300&set.serve_ms=100" +
  "&set.ball_speed=1500&set.top_speed=1500";
const LOST =
  "/play/breakout?seed=s1&set.lives=1&set.paddle_size=30&set.serve_ms=10000" +
  "&set.ball_speed=2000";
const [LANE, PERCH] = [595 / 640, 583 / 640];

describe("Bricks", () => {
  const arcade = openArcade();

  test("the ball rides on the paddle, which keys and the mouse steer, until a click", async () => {
    const visitor = await arcade.visit(LONG, { script: holdInputs });
    const { page } = visitor;
    await visitor.ready();
    await audit(visitor, /^Bricks/, ".prompt");
    await page.evaluate(() => (window.held = []));
    await page.keyboard.down("ArrowRight");
    await until("the ball is carried to the wall", () => isLit(page, 588 / 640, PERCH));
    await page.keyboard.up("ArrowRight");
    await page.evaluate(() => window.letGo());
    await page.keyboard.down("a");
    await until("the paddle is at the left", () => lastAim(visitor) === 52);
    await page.keyboard.up("a");

    await page.mouse.move(...(await pointOn(page.locator("canvas"), 1.2, 0.5)));
    await until("the mouse has steered", () => lastAim(visitor) === 588);
    // Between two pictures a key is tapped, and then the mouse moves. The later one counts.
    await page.evaluate(() => {
      const down = new KeyboardEvent("keydown", { code: "KeyD" });
      dispatchEvent(down);
      while (performance.now() < down.timeStamp + 5);
      dispatchEvent(new KeyboardEvent("keyup", { code: "KeyD" }));
      dispatchEvent(new PointerEvent("pointermove", { pointerType: "mouse", clientX: 0 }));
    });
    await until("the mouse has won over the key", () => lastAim(visitor) === 52);
    assert.ok(visitor.inputs.every(({ act }) => act[0] === "aim"));

    await page.keyboard.press("Escape");
    await visitor.phase("result");
    await page.reload();
    await visitor.ready(2);
    await page.locator("canvas").click();
    await until("the click has served", () => visitor.inputs.some(({ act }) => act[0] === "serve"));
    assert.deepEqual(visitor.complaints, []);
  });

  test("Space serves, and a cleared wall says so and has a replay", async () => {
    const visitor = await arcade.visit(WON);
    await visitor.ready();
    await visitor.page.keyboard.press("Space");
    await audit(visitor, /^Bricks/, ".result");
    assert.deepEqual(await visitor.verbs(1), ["serve"]);
    assert.equal(await visitor.page.locator(".result h2").textContent(), "You win!");
    await visitor.gauge("Score", 20);
    await watchReplay(visitor, /Bricks/, "You win!", [0.5, LANE]);
  });

  test("on a phone a finger steers and serves, and a miss costs a life", async () => {
    const visitor = await arcade.visit(LOST, { device: PHONE });
    const { page } = visitor;
    await visitor.ready();
    await visitor.gauge("Lives", 1);
    await slide(page, ".paddle-strip", [0.5, 0.5], [0.01, 0.5]);
    await until("the strip has steered", () => lastAim(visitor) === 15);
    assert.ok(visitor.inputs.every(({ act }) => act[0] === "aim"));
    const [x, y] = await pointOn(page.locator(".paddle-strip"), 0.3, 0.5);
    await page.touchscreen.tap(x, y);
    await audit(visitor, /^Bricks/, ".result");
    assert.ok(visitor.inputs.some(({ act }) => act[0] === "serve"));
    await visitor.gauge("Lives", 0);
    assert.equal(await page.locator(".result h2").textContent(), "Out of lives");
    await assertResultFits(page);
    assert.deepEqual(visitor.complaints, []);
  });
});
