import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { drawn, everDrawn, gone, recordWords } from "../support/canvas-words.js";
import { until } from "../support/until.js";

const QUICK = "/play/reaction?set.shortest_ms=200&set.longest_ms=300";
const WAIT = "Wait for green…";
/** A test can click sooner than a person, which would be too soon. */
const HUMAN_MS = 110;

const told = ({ received }, name) =>
  received.flatMap(({ events }) => events ?? []).filter((event) => event[1] === name);

const greensAndTimes = async (visitor) =>
  (await everDrawn(visitor)).filter((text) => /^Click!$| ms$/.test(text));

/** Plays one valid try with `click`, and gives its time. */
async function playTry(visitor, click, verb = "Click") {
  const before = told(visitor, "timed").length;
  await click();
  await drawn(visitor, `${verb}!`);
  await pause(HUMAN_MS);
  await click();
  const [, , ms] = await until("the try is timed", () => told(visitor, "timed")[before]);
  await drawn(visitor, before + 1 < visitor.tries ? `${verb} for the next try` : `${ms} ms`);
  return ms;
}

/** A page script: a slow link. Frames wait from the first green on, and so does a second click. */
function slowLink() {
  const link = (window.link = { frames: [], click: null, holding: true });
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", (event) => {
        const held = link.frames.length > 0 || event.data.includes('"green"');
        if (!link.holding || !held || !event.data.includes('"events"')) return;
        event.stopImmediatePropagation();
        link.frames.push(() => this.dispatchEvent(new MessageEvent("message", event)));
      });
    }

    send(text) {
      if (JSON.parse(text).seq === 2) link.click = () => super.send(text);
      else super.send(text);
    }
  };
}

describe("Reaction", () => {
  const arcade = openArcade();

  async function open(path, tries, { script = "", ...options } = {}) {
    const scripts = `(${recordWords})(); ${script}`;
    const visitor = await arcade.visit(`${path}&set.tries=${tries}`, {
      script: scripts,
      ...options,
    });
    await visitor.ready();
    return Object.assign(visitor, { tries });
  }

  test("tries by mouse, Space and Enter give an average, a best try and a replay", async () => {
    const script = `addEventListener("pointerdown", (event) => (window.downAt = event.timeStamp));`;
    const visitor = await open(QUICK, 3, { script });
    const { page } = visitor;
    await drawn(visitor, "Click to start");
    await audit(visitor, /^Reaction/, ".prompt");

    const times = [await playTry(visitor, () => page.locator("canvas").click())];
    const { downAt, green } = await page.evaluate(() => ({
      downAt: window.downAt,
      green: window.words.get("Click!").first,
    }));
    const sentMs = visitor.inputs[1].at - told(visitor, "green")[0][0];
    const red = await page.evaluate((text) => window.words.get(text)?.last ?? 0, WAIT);
    assert.ok(sentMs >= downAt - green - 1 && sentMs <= downAt - red + 1, "timed from the picture");

    // The second call of `down` is the key repeating.
    const hold = async () => {
      for (const move of ["down", "down", "up"]) await page.keyboard[move]("Space");
    };
    times.push(await playTry(visitor, hold));
    times.push(await playTry(visitor, () => page.keyboard.press("Enter")));

    await audit(visitor, /^Reaction/, ".result");
    assert.equal(visitor.inputs.length, 6);
    const average = Math.round((times[0] + times[1] + times[2]) / 3);
    const figures = new RegExp(
      `${times.join(", ")} ms.*${average}.*Best try${Math.min(...times)} ms`,
    );
    assert.match(await page.locator(".result").textContent(), figures);
    await gone(visitor, `That makes an average of ${average} ms`);
    assert.equal(await page.evaluate(() => scrollY), 0);

    await page.getByRole("link", { name: "Watch replay" }).click();
    await audit(visitor, /Reaction/, ".replay canvas");
    await page.keyboard.press("End");
    await drawn(visitor, `That makes an average of ${average} ms`);
    assert.deepEqual(visitor.complaints, []);
  });

  test("an early click has no time and no green, and the third unranks the run", async () => {
    const visitor = await open("/play/reaction?set.shortest_ms=10000&set.longest_ms=10000", 1);
    const { page } = visitor;
    for (const count of [1, 2, 3]) {
      assert.ok(!(await everDrawn(visitor)).some((text) => /Not ranked/.test(text)));
      await page.keyboard.press("Space");
      await drawn(visitor, WAIT);
      await page.keyboard.press("Space");
      await until("the click is answered", () => told(visitor, "early").length === count);
      await drawn(visitor, "Too soon!");
    }
    await drawn(visitor, "Not ranked: too many early clicks");
    assert.deepEqual(await greensAndTimes(visitor), []);
  });

  test("a green that crosses an early click on the wire is never shown or announced", async () => {
    const path = "/play/reaction?set.shortest_ms=1000&set.longest_ms=1000";
    const visitor = await open(path, 5, { script: `(${slowLink})();` });
    const { page } = visitor;
    await page.getByRole("status", { name: "Commentary" }).evaluate((voice) => {
      window.said = [];
      const note = () => window.said.push(voice.textContent);
      new MutationObserver(note).observe(voice, { childList: true });
    });
    await page.keyboard.press("Space");
    await page.waitForFunction(() => window.link.frames.length > 0);
    await drawn(visitor, WAIT);
    await pause(HUMAN_MS);
    await page.keyboard.press("Space");
    await page.evaluate(() => {
      window.link.holding = false;
      for (const deliver of window.link.frames) deliver();
    });
    await drawn(visitor, "Too soon!");
    await page.evaluate(() => window.link.click());
    await until("the click is answered", () => told(visitor, "early").length === 1);
    await drawn(visitor, "Too soon!");
    assert.deepEqual(await greensAndTimes(visitor), []);
    assert.doesNotMatch(await page.evaluate(() => window.said.join()), /Click!/);
  });

  test("on a phone it is played by touch, and the result fits", async () => {
    const visitor = await open(QUICK, 1, { device: PHONE });
    const { page } = visitor;
    await playTry(visitor, () => page.locator("canvas").tap(), "Tap");
    await audit(visitor, /^Reaction/, ".result");
    assert.equal(visitor.inputs.length, 2);
    const spill = await page.locator(".overlay").evaluate((o) => o.scrollHeight - o.clientHeight);
    assert.equal(spill, 0);
    assert.deepEqual(visitor.complaints, []);
  });
});
