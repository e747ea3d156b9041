import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE, recordTones } from "../support/browser.js";
import { gone, recordWords } from "../support/canvas-words.js";
import { cellOf, checkReplay, checkResult, eventsOf } from "../support/grid-games.js";
import { until } from "../support/until.js";

const BRISK = "/play/simon?set.flash_ms=100&set.fastest_ms=100&set.pause_ms=200";
const TITLE = /Echo/;
/** Tones are dropped until the page's audio has woken. */
const EXPOSE_AUDIO = `AudioContext = new Proxy(AudioContext, {
  construct: (Real) => (window.audio = new Real()),
});`;

/** Waits for the player's turn at a level to be on screen, and gives the sequence. */
async function watch(visitor, level) {
  await until("it is the player's turn", () => eventsOf(visitor, "your_turn").length === level);
  await visitor.gauge("Level", level);
  await visitor.page.locator('.button-grid[aria-busy="false"]').waitFor();
  return eventsOf(visitor, "lit")
    .slice(-level)
    .map(([pad]) => pad);
}

const padTones = async ({ page }) =>
  (await page.evaluate(() => window.tones)).filter((tone) => tone.startsWith("triangle"));

describe("Echo", () => {
  const arcade = openArcade();

  test("keys play the sequence back, each press sounds once, and a wrong pad ends it", async () => {
    const script = `(${recordTones})(); (${recordWords})(); ${EXPOSE_AUDIO}`;
    const visitor = await arcade.visit(BRISK, { script });
    const { page } = visitor;
    await visitor.ready();
    await cellOf(visitor, 3).waitFor();
    await audit(visitor, TITLE, ".prompt");
    await page.keyboard.press("Digit1");
    const [first] = await watch(visitor, 1);
    assert.deepEqual(visitor.inputs, [], "the press that starts is no answer");
    await page.keyboard.press(`Digit${first}`);
    for (const pad of await watch(visitor, 2)) await page.keyboard.press(`Numpad${pad}`);

    const [one, two, three] = await watch(visitor, 3);
    await page.waitForFunction(() => window.audio.state === "running");
    const before = (await padTones(visitor)).length;
    await page.keyboard.press(`Digit${one}`);
    assert.equal((await padTones(visitor)).length, before + 1, "it sounds at once");
    await cellOf(visitor, two - 1).click();
    await page.keyboard.press(`Digit${(three % 4) + 1}`);
    const ending = "Game over: you reached level 3";
    await checkResult(visitor, TITLE, ending);
    assert.equal((await padTones(visitor)).length, before + 3);
    assert.deepEqual(eventsOf(visitor, "wrong"), [[(three % 4) + 1, three]]);
    await gone(visitor, `It was pad ${three}`);
    await checkReplay(visitor, TITLE, ending);
  });

  test("presses before and during the playback are not sent", async () => {
    const visitor = await arcade.visit("/play/simon?set.pause_ms=200&set.flash_ms=600");
    await visitor.ready();
    // From inside the page, so that no machine is slow enough to reach the turn meanwhile.
    await visitor.page.locator(".button-grid:not([inert])").evaluate((grid) => {
      const mash = () => [...grid.children].forEach((pad) => pad.click());
      const observer = new MutationObserver(() => grid.ariaBusy === "true" && mash());
      observer.observe(grid, { attributeFilter: ["aria-busy"] });
      mash();
    });
    const [pad] = await watch(visitor, 1);
    await visitor.page.keyboard.press(`Digit${pad}`);
    await until("the level is cleared", () => eventsOf(visitor, "cleared").length > 0);
    assert.deepEqual(await visitor.verbs(1), ["press"]);
  });

  test("a phone taps its way to a win, and the hub is no pad", async () => {
    const visitor = await arcade.visit(`${BRISK}&set.last_level=2`, { device: PHONE });
    await visitor.ready();
    await cellOf(visitor, 0).tap();
    for (const level of [1, 2]) {
      const sequence = await watch(visitor, level);
      await visitor.page.locator(".button-grid").tap();
      for (const pad of sequence) await cellOf(visitor, pad - 1).tap();
    }
    await checkResult(visitor, TITLE, "You win: you played back level 2!");
    assert.equal(visitor.inputs.length, 3);
    assert.deepEqual(visitor.complaints, []);
  });
});
