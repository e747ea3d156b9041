import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, LAPTOP, openArcade, PHONE } from "../support/browser.js";
import { intercept } from "../support/intercept.js";
import { until } from "../support/until.js";

const DEMO = "/demo/snake?preset=classroom";
const SOURCE = { demo: { game: "snake", preset: "classroom" } };

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const timeOf = async (page) => Number(await page.getByRole("slider").inputValue());
const isAt = (page, t) => until(`the playhead is at ${t}`, async () => (await timeOf(page)) === t);

/** The canvas, once the playhead has arrived. */
async function pictureAt(page, t) {
  await isAt(page, t);
  await page.locator(".overlay > *").waitFor({ state: "detached" });
  return page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
}

describe("the viewer", () => {
  const arcade = openArcade();
  const stretch = (from, to) =>
    arcade.call("POST", "/playback", { ...SOURCE, from, to, marks: true });

  async function openAt(t, options) {
    const visitor = await arcade.visit(`${DEMO}&t=${t}`, options);
    await isAt(visitor.page, t);
    return visitor;
  }

  test("steps frame by frame both ways, by key and by button", async () => {
    const { frames } = await stretch(149_000, 152_000);
    const seam = frames.findIndex(({ t }) => t > 150_000);
    const [a, b, c] = frames.slice(seam - 1).map(({ t }) => t);
    const { page } = await openAt(a);
    await page.keyboard.press("ArrowRight");
    await isAt(page, b);
    await press(page, "Step forward");
    await isAt(page, c);
    await page.keyboard.press("ArrowLeft");
    await isAt(page, b);
    await press(page, "Step back");
    await isAt(page, a);
    await page.waitForURL(`${DEMO}&t=${a}`);
  });

  test("jumps between the changes of score, which its timeline marks", async () => {
    const { marks, end } = await stretch(0, 0);
    const visitor = await openAt(0);
    const { page } = visitor;
    assert.ok(await page.getByRole("button", { name: "Previous score" }).isDisabled());
    assert.match(await page.locator(".scrubber-notches path").first().getAttribute("d"), /^M/);
    for (const [move, index] of [
      [() => page.keyboard.press("n"), 0],
      [() => press(page, "Next score"), 1],
      [() => page.keyboard.press("N"), 2],
      [() => page.keyboard.press("p"), 1],
      [() => press(page, "Previous score"), 0],
    ]) {
      await move();
      await isAt(page, marks[index][0]);
      await visitor.gauge("Score", marks[index][1]);
    }
    await page.keyboard.press("End");
    await isAt(page, end);
    assert.ok(await page.getByRole("button", { name: "Next score" }).isDisabled());
  });

  test("takes a key that comes in the very frame in which its dialog closed", async () => {
    const { page } = await openAt(20_000);
    await page.keyboard.press("?");
    await page.getByRole("dialog").evaluate((dialog) => {
      dialog.close();
      const space = { key: " ", code: "Space", bubbles: true };
      dialog.querySelector("button").dispatchEvent(new globalThis.KeyboardEvent("keydown", space));
    });
    await page.waitForURL(DEMO);
  });

  test("plays, pauses, skips and changes speed by its keys, and lists them", async () => {
    const { end } = await stretch(0, 0);
    const visitor = await openAt(20_000);
    const { page } = visitor;
    for (const [key, t] of [
      ["Shift+ArrowRight", 25_000],
      ["Shift+ArrowLeft", 20_000],
      ["5", Math.floor(end / 2)],
      ["Home", 0],
    ]) {
      await page.keyboard.press(key);
      await isAt(page, t);
    }
    const speed = page.getByRole("combobox", { name: "Speed" });
    for (const [key, limit] of Object.entries({ ArrowDown: "0.25", ArrowUp: "16" })) {
      for (let count = 0; count < 8; count++) await page.keyboard.press(key);
      await until(`the speed is ${limit}`, async () => (await speed.inputValue()) === limit);
    }
    await page.keyboard.press("m");
    await page.getByRole("button", { name: "Mute", pressed: true }).waitFor();

    await page.keyboard.press("?");
    await audit(visitor, /^The bot plays/, "dialog[open]");
    await page.keyboard.press("End");
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "hidden" });
    assert.equal(await timeOf(page), 0);

    await page.keyboard.press("Space");
    await page.waitForURL(DEMO);
    await until("it plays", () => timeOf(page));
    await page.keyboard.press("Space");
    await page.waitForURL(/&t=\d+$/);
    await isAt(page, Number(new URL(page.url()).searchParams.get("t")));
    assert.deepEqual(visitor.complaints, []);
  });

  test("lists the inputs around the playhead, and each leads to its moment", async () => {
    const inputs = (await stretch(30_000, 50_000)).inputs.slice(0, 7);
    const { page } = await openAt(inputs[3][0]);
    const list = page.getByRole("region", { name: "Inputs" }).getByRole("button");
    await list.nth(6).waitFor();
    await list.nth(0).waitFor();
    const shown = (await list.allTextContents()).map((text) => text.slice(2));
    const expected = inputs.map(([t, , verb]) => `${verb} 0:${(t / 1000).toFixed(3)}`);
    assert.deepEqual(shown, expected);

    await list.nth(5).click();
    await isAt(page, inputs[5][0]);
    await page.locator(".inputs .lit[aria-current]", { hasText: expected[5] }).waitFor();
  });

  test("after any order of seeks draws what straight playback drew", async () => {
    const { page } = await openAt(145_000, { device: { ...LAPTOP, reducedMotion: "reduce" } });
    await page.getByRole("combobox", { name: "Speed" }).selectOption("16×");
    await press(page, "Play");
    await until("it is in its second stretch", async () => (await timeOf(page)) > 160_000);
    await press(page, "Pause");
    await page.waitForURL(/&t=1[6-9]|&t=[2-9]\d{5}/);
    const t = await timeOf(page);
    // Played time has a fraction, and no seek can name one. A step lands on a whole frame.
    const [{ t: frame }] = (await stretch(t, t + 1000)).frames;
    await press(page, "Step forward");
    const straight = await pictureAt(page, frame);

    await page.goto(`${DEMO}&t=900000`);
    for (const other of [500, 700_000, frame + 3000, 150_000, frame - 1, 400_000, frame]) {
      await page.getByRole("slider").fill(String(other));
    }
    assert.ok((await pictureAt(page, frame)) === straight);
  });

  test("keeps its picture under a drag on a slow link, and drops stale places", async () => {
    const { end } = await stretch(0, 0);
    const visitor = await openAt(0);
    const { page } = visitor;
    const tap = await intercept(page, "**/playback");
    const before = await pictureAt(page, 0);
    const glimpses = [];
    let release;
    const released = new Promise((resolve) => (release = resolve));
    tap.handle = async (route) => {
      const { from, to } = route.request().postDataJSON();
      if (to - from < 20_000) glimpses.push(from);
      await released;
      await route.continue();
    };

    const { x, y, width } = await page.locator(".scrubber").boundingBox();
    await page.mouse.move(x + 0.5 * width, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 0.9 * width, y + 10, { steps: 20 });
    await page.mouse.up();
    await page.getByText("Loading…").waitFor();
    assert.ok((await visitor.snakeShare()) > 0);
    release();
    // The slider is drawn once a frame, so it may still show a place on the way.
    await until("it has arrived", async () => Math.abs((await timeOf(page)) / end - 0.9) < 0.01);
    assert.ok((await pictureAt(page, await timeOf(page))) !== before);
    assert.ok(glimpses.length <= 2, `asked for ${glimpses}`);
  });

  test("says when a seek fails, and a retry arrives where it was going", async () => {
    const { page } = await openAt(0);
    const tap = await intercept(page, "**/playback");
    await isAt(page, 0);
    tap.handle = (route) => route.abort();
    await page.keyboard.press("End");
    await page.getByRole("alert").filter({ hasText: "not answering" }).waitFor();
    tap.handle = null;
    await press(page, "Try again");
    await page.getByText("Filled the whole board").waitFor();
  });

  test("works by touch, with every control in sight of the screen", async () => {
    const { marks, end } = await stretch(0, 0);
    const { page } = await openAt(0, { device: PHONE });
    await page.getByRole("button", { name: "Next score" }).tap();
    await isAt(page, marks[0][0]);
    await page.locator(".scrubber").tap();
    await until("it is half way", async () => Math.abs((await timeOf(page)) / end - 0.5) < 0.01);
    await page.locator("canvas").tap();
    await page.getByRole("button", { name: "Pause" }).waitFor();

    const { y, height } = await page.getByRole("region", { name: "Inputs" }).boundingBox();
    assert.equal(await page.evaluate(() => scrollY), 0);
    assert.ok(y + height <= PHONE.viewport.height, `the inputs end at ${y + height}`);
  });

  test("offers to skip pauses in a turn-based game, and in no other", async () => {
    const { page } = await openAt(0);
    const skip = page.getByRole("checkbox", { name: "Skip the pauses" });
    assert.equal(await skip.count(), 0);
    const json = { ...(await arcade.api("/games/snake")), real_time: false };
    await page.route("**/games/snake", (route) => route.fulfill({ json }));
    await page.reload();
    assert.ok(await skip.isChecked());
  });
});
