import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { cellOf, checkReplay, checkResult, eventsOf } from "../support/grid-games.js";
import { focusedLabel, pictureOf, recordSpeech, stillPicture } from "../support/grid-games.js";
import { until } from "../support/until.js";

/** A mole is always up, and the run outlasts any test. */
const PATIENT =
  "/play/whack?set.duration_ms=120000&set.misses_allowed=2" +
  "&set.every_ms=1400&set.first_stay_ms=1400&set.last_stay_ms=1400";
const TITLE = /Whack-a-Mole/;

/** Waits until swings count, which is a moment after the start. */
const underWay = ({ page }) =>
  page.waitForFunction(() => document.querySelector(".gauges").textContent.match(/Time(?!120)/));

/** Swings at each new mole until one is hit. A slow machine may be too late for some. */
async function hitOne(visitor, swing) {
  const hits = eventsOf(visitor, "hit").length;
  let tried = eventsOf(visitor, "appeared").length;
  await until("a mole is hit", async () => {
    if (eventsOf(visitor, "hit").length > hits) return true;
    const moles = eventsOf(visitor, "appeared");
    if (moles.length === tried) return false;
    tried = moles.length;
    const [x, y] = moles.at(-1);
    // The screen runs a little behind the server, and a swing is timed by the screen.
    await visitor.page.waitForTimeout(150);
    await swing(3 * y + x);
    return false;
  });
}

describe("Whack-a-Mole", () => {
  const arcade = openArcade();

  test("mouse and keys hit, empty holes score nothing, and a quit stops the clock", async () => {
    const visitor = await arcade.visit(PATIENT, { script: recordSpeech });
    const { page } = visitor;
    await visitor.ready();
    const keyAt = await cellOf(visitor, 3).evaluate(
      (cell) => parseFloat(getComputedStyle(cell, "::after").top) / cell.clientHeight,
    );
    assert.ok(keyAt > 0.5 && keyAt < 1, "a key is shown by its own hole, low in the cell");
    await cellOf(visitor, 0).click();
    await underWay(visitor);
    assert.deepEqual(visitor.inputs, [], "the click that starts is no swing");

    const keys = ["KeyQ", "KeyD", "KeyX", "Numpad9", "Numpad1", "ArrowUp", "Space", "ArrowLeft"];
    for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
    await visitor.verbs(7);
    const holes = visitor.inputs.map(({ act }) => act.slice(1).join(""));
    assert.deepEqual(holes, ["00", "21", "12", "20", "02", "00", "00"]);
    assert.equal(await focusedLabel(visitor), "Top left hole");
    assert.equal(await page.evaluate(() => scrollY), 0);

    await hitOne(visitor, (hole) => cellOf(visitor, hole).click());
    await hitOne(visitor, (hole) => page.keyboard.press(`Key${"QWEASDZXC"[hole]}`));
    await until("the run is unranked", async () => {
      if (eventsOf(visitor, "missed").some(([, , , ranked]) => !ranked)) return true;
      await page.keyboard.press("KeyQ");
      return false;
    });
    await page.waitForFunction(() => window.said.some((words) => /^(Top|Bottom)/.test(words)));
    // The run ends with a mole up, which must stand still too.
    const moles = eventsOf(visitor, "appeared").length;
    await until("another mole is up", () => eventsOf(visitor, "appeared").length > moles);
    await page.keyboard.press("Escape");
    const { scores } = await visitor.message("ended");
    assert.ok(scores[0] >= 2 && scores[0] < visitor.inputs.length, "empty holes score nothing");
    await visitor.gauge("Score", scores[0]);
    await stillPicture(visitor, 1100);
    assert.deepEqual(visitor.complaints, []);
  });

  test("on a phone, Start begins the run and a tap hits", async () => {
    const visitor = await arcade.visit(PATIENT, { device: PHONE });
    const { page } = visitor;
    await visitor.ready();
    const start = page.getByRole("button", { name: "Start" });
    await start.waitFor();
    await audit(visitor, TITLE, ".prompt");
    await start.tap();
    await start.waitFor({ state: "hidden" });
    await hitOne(visitor, (hole) => cellOf(visitor, hole).tap());
    await page.getByRole("button", { name: "End the run" }).tap();
    await checkResult(visitor, TITLE, "Run ended");
  });

  test("at 0 the board freezes with the final score, and the replay ends there", async () => {
    const visitor = await arcade.visit("/play/whack?set.duration_ms=3000");
    const { page } = visitor;
    await visitor.ready();
    await visitor.gauge("Time", 3);
    const before = await pictureOf(visitor);
    await page.keyboard.press("Space");
    await visitor.gauge("Time", 0);
    await page.locator(".button-grid[inert]").waitFor();
    await page.keyboard.press("KeyS");
    await checkResult(visitor, TITLE, "Time’s up!");
    assert.notEqual(await stillPicture(visitor), before);
    assert.deepEqual(visitor.inputs, []);
    await checkReplay(visitor, TITLE, "Time’s up!");
  });
});
