import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";

const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };

async function assertInSight(locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y > -1 && y + height < SIDEWAYS.viewport.height + 1, `from ${y} to ${y + height}`);
}

describe("a phone on its side", () => {
  const arcade = openArcade();

  test("shows the hall's Play button without scrolling", async () => {
    const { page } = await arcade.visit("/", { device: SIDEWAYS });
    await assertInSight(page.locator(".welcome").getByRole("link", { name: "Play Snake" }));
  });

  test("shows the whole board again after a preset is chosen", async () => {
    const visitor = await arcade.visit("/play/snake", { device: SIDEWAYS });
    await visitor.ready();
    await assertInSight(visitor.page.getByRole("link", { name: "Play on this device" }));
    await visitor.page.getByRole("button", { name: "Classroom" }).tap();
    await visitor.ready(2);
    await assertInSight(visitor.page.locator("canvas"));
  });

  test("shows a typing result with all its figures and buttons", async () => {
    const visitor = await arcade.visit("/play/typing", { device: SIDEWAYS });
    const { page } = visitor;
    await page.locator(".prompt").waitFor();
    await page.getByRole("textbox", { name: "Type the sentence" }).tap();
    // No faster than gives a speed of three digits, as a person's has.
    await page.keyboard.type((await visitor.ready()).view.sentence, { delay: 30 });
    await page.keyboard.press("Enter");
    await audit(visitor, /^Typing Test/, ".result");
    await assertInSight(page.locator(".result h2"));
    await assertInSight(page.getByRole("link", { name: "Watch replay" }));
  });

  test("keeps the start prompt off the food's half of the board", async () => {
    const halves = new Set();
    for (let seed = 0; halves.size < 2; seed++) {
      const visitor = await arcade.visit(`/play/snake?seed=${seed}`, { device: SIDEWAYS });
      const { food, height } = (await visitor.ready()).view;
      const board = await visitor.page.locator("canvas").boundingBox();
      const prompt = await visitor.page.locator(".prompt").boundingBox();
      const foodIsLow = food[1] + 0.5 >= height / 2;
      const middle = board.y + board.height / 2;
      assert.ok(foodIsLow ? prompt.y + prompt.height < middle : prompt.y > middle);
      halves.add(foodIsLow);
    }
  });
});
