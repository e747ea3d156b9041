import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openArcade, PHONE, recordTones } from "../support/browser.js";
import { press, pressKeys } from "../support/device-pages.js";
import { endRun } from "../support/end-run.js";
import { liftFinger } from "../support/finger.js";
import { straightMealUrl } from "../support/snake-seeds.js";
import { until } from "../support/until.js";

/** A run that lasts a minute with no steering, so that no test has to hurry. */
const ROOMY = "/play/snake?preset=vast&set.tick_ms=500";

describe("the controls", () => {
  const arcade = openArcade();

  test("follow the place of a key, not its letter", async () => {
    const visitor = await arcade.visit(ROOMY);
    await visitor.ready();
    const devtools = await visitor.page.context().newCDPSession(visitor.page);
    // On AZERTY the letters W and A are elsewhere, and ZQSD lie where WASD do.
    const azerty = { w: "KeyZ", a: "KeyQ", z: "KeyW", q: "KeyA", s: "KeyS", d: "KeyD" };
    for (const [key, code] of Object.entries(azerty)) {
      await devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key, code });
      await devtools.send("Input.dispatchKeyEvent", { type: "keyUp", key, code });
    }
    assert.deepEqual(await visitor.verbs(4), ["up", "left", "down", "right"]);
  });

  test("never scroll the page, and a held key acts once", async () => {
    const device = { viewport: { width: 360, height: 500 } };
    const visitor = await arcade.visit(ROOMY, { device });
    const { page } = visitor;
    await visitor.ready();
    await page.evaluate(() => {
      window.unclaimed = [];
      addEventListener("keydown", (key) => key.defaultPrevented || window.unclaimed.push(key.code));
    });
    for (const key of ["Space", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft"]) {
      await page.keyboard.down(key);
    }
    assert.deepEqual(await visitor.verbs(2), ["down", "left"]);
    assert.equal(await page.evaluate(() => scrollY), 0);

    await page.keyboard.press("PageDown");
    await page.waitForFunction(() => scrollY > 0);
    assert.deepEqual(await page.evaluate(() => window.unclaimed), ["PageDown"]);
  });

  test("fit a 360 px phone together with a whole, sharp canvas", async () => {
    const visitor = await arcade.visit("/play/snake", { device: PHONE });
    const { page } = visitor;
    await visitor.ready();
    await page.getByText("Swipe or tap to start", { exact: true }).waitFor();
    await until("the snake is drawn", async () => (await visitor.snakeShare()) > 0);
    for (const part of ["canvas", ".dpad", ".machine-hud"]) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 740, `${part} is whole`);
    }
    const [pixels, points] = await page
      .locator("canvas")
      .evaluate((canvas) => [canvas.width, canvas.getBoundingClientRect().width]);
    assert.ok(points > 330);
    assert.equal(pixels, Math.round(2 * points));
  });

  test("take several turns from one drag, and one from each tap on a button", async () => {
    const visitor = await arcade.visit(ROOMY, { device: PHONE });
    const { page } = visitor;
    await visitor.ready();
    const devtools = await page.context().newCDPSession(page);
    const { y: top } = await page.locator("canvas").boundingBox();
    const touch = (type, x, y) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: top + y }] });
    await touch("touchStart", 200, 200);
    await touch("touchMove", 200, 120);
    await visitor.verbs(1);
    await touch("touchMove", 120, 120);
    await visitor.verbs(2);
    await liftFinger(devtools);

    await page.getByRole("button", { name: "Down" }).tap();
    await page.getByRole("button", { name: "Right", exact: true }).tap();
    assert.deepEqual(await visitor.verbs(4), ["up", "left", "down", "right"]);
    assert.equal(await page.evaluate(() => scrollY), 0);
  });

  test("end a run with Escape, and Space plays again after a click on another button", async () => {
    const visitor = await arcade.visit("/play/snake?preset=vast");
    const { page } = visitor;
    await visitor.ready();
    await page.keyboard.press("ArrowUp");
    await endRun(page);
    await page.getByRole("heading", { name: "Run ended" }).waitFor();
    await page.getByRole("button", { name: "Mute" }).click();
    await page.keyboard.press("Space");
    await visitor.ready(2);
    await page.getByRole("button", { name: "Mute", pressed: true }).waitFor();
  });

  test("ask before Escape or the flag ends a long untimed run", async () => {
    const visitor = await arcade.visit("/play/2048?set.size=6");
    const { page } = visitor;
    const question = page.getByRole("dialog", { name: "End this run?" });
    await visitor.ready();
    await until("ten inputs are sent", async () => {
      await pressKeys(page, "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp");
      return visitor.inputs.length >= 10;
    });
    await page.keyboard.press("Escape");
    await question.waitFor();
    await page.keyboard.press("Escape");
    await page.locator(".stage:focus").waitFor();
    await press(page, "End the run");
    await question.waitFor();
    assert.ok(!visitor.sent.some(({ type }) => type === "quit"));
    await press(page, "End it");
    await page.locator(".result button:focus").waitFor();
  });

  test("switch preset without storing the run that never started", async () => {
    const visitor = await arcade.visit("/play/snake");
    const { run } = await visitor.ready();
    await visitor.page.getByRole("button", { name: "Classroom" }).click();
    assert.equal((await visitor.ready(2)).view.width, 20);
    assert.match(visitor.page.url(), /\?preset=classroom$/);
    assert.notEqual((await arcade.api(`/runs/${run}`)).state, "ended");
    assert.ok(visitor.sent.every(({ type }) => type === "start"));
  });

  test("include a mute that silences both tones and is remembered", async () => {
    const url = straightMealUrl({ width: 10, height: 4, tick_ms: 150 });
    const visitor = await arcade.visit(url, { script: recordTones });
    const { page } = visitor;
    const result = page.getByRole("region", { name: "Result" });
    let runs = 0;
    async function hearRun() {
      await visitor.ready(++runs);
      await page.keyboard.press("Space");
      await result.waitFor();
      return page.evaluate(() => window.tones.splice(0));
    }

    // The page drops a sound that it could only play late, as on a stalled machine.
    const tones = await until("a run is heard whole", async () => {
      const heard = await hearRun();
      await page.keyboard.press("Space");
      return heard.length >= 2 && heard;
    });
    assert.deepEqual(tones, ["triangle 660", "sawtooth 110"]);

    await visitor.ready(++runs);
    await page.getByRole("button", { name: "Mute" }).click();
    await page.reload();
    assert.deepEqual(await hearRun(), []);
  });
});
