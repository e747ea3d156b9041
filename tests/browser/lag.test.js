import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openArcade } from "../support/browser.js";
import { until } from "../support/until.js";

/**
 * A page script. From the first input on, what the server says waits until `window.letGo()`, but
 * for the pongs that keep the clock.
 */
function holdAnswers() {
  const { prototype } = WebSocket;
  const { send } = prototype;
  let held = null;
  prototype.send = function (text) {
    if (JSON.parse(text).type === "input" && !held) {
      const hear = this.onmessage;
      held = [];
      this.onmessage = (event) => (event.data.includes('"pong"') ? hear(event) : held.push(event));
      window.letGo = () => {
        this.onmessage = hear;
        held.forEach(hear);
      };
    }
    send.call(this, text);
  };
}

/** How far down the canvas the topmost pixel of exactly this colour is, as a share. */
const topOf = (page, colour) =>
  page.locator(".stage canvas").evaluate((canvas, hex) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const wanted = parseInt(hex.slice(1), 16);
    for (let at = 0; at < data.length; at += 4) {
      if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === wanted) {
        return at / data.length;
      }
    }
    return NaN;
  }, colour);

describe("a slow link", () => {
  const arcade = openArcade();

  // Unanswered, each piece comes to rest above where it began. Without its key it would not rise.
  for (const [title, path, key, part, ending] of [
    ["flap", "flappy?set.gravity=400&set.flap_speed=300", "Space", "wing", /^Hit /],
    ["turn", "snake?set.tick_ms=120&seed=lag", "ArrowUp", "head", "Hit the wall"],
  ]) {
    test(`a ${title} is drawn before its answer, and the ending only after it`, async () => {
      const visitor = await arcade.visit(`/play/${path}`, { script: holdAnswers });
      const { page } = visitor;
      const colour = (await visitor.ready()).config.palette[part];
      const start = await until("the piece is drawn", () => topOf(page, colour));
      await page.keyboard.press(key);
      await until("it has risen", async () => (await topOf(page, colour)) < start - 0.1);
      assert.equal(await page.locator(".result").count(), 0);

      await page.evaluate(() => window.letGo());
      await page.getByRole("heading", { name: ending }).waitFor();
      assert.deepEqual(visitor.complaints, []);
    });
  }
});
