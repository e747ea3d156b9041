import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { folding } from "../../web-client/games/gems/model.js";
import { audit, openArcade, PHONE, recordTones } from "../support/browser.js";
import { liftFinger } from "../support/finger.js";
import { allSwaps, bendClock, boardOf, dragSwap, isLegal } from "../support/gem-board.js";
import { advanceClock, legalSwaps, pointsOf, setClockRate } from "../support/gem-board.js";
import { until } from "../support/until.js";

/** On this seed, this swap cascades five levels deep and sets off a cross. */
const DEEP = { path: "/play/gems?seed=s61", swap: [3, 1, 4, 1] };
const HURRIED = `(${bendClock})(); window.clockRate = 25;`;

/** The game as the server has told it so far. */
function toldTo({ received }) {
  const start = received.findLastIndex(({ type }) => type === "started");
  const gems = folding.fromView(received[start].view);
  for (const event of received.slice(start).flatMap(({ events }) => events ?? [])) {
    folding.apply(gems, event);
  }
  return gems;
}

const atRest = ({ page }) => page.locator('canvas[aria-busy="false"]').waitFor();

async function movesShown(visitor, left) {
  await until("the server has answered", () => toldTo(visitor).movesLeft === left);
  await visitor.gauge("Left", left);
  await atRest(visitor);
}

const pictureOf = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

/** A page script. Tones are dropped until the page's audio has woken. */
function exposeAudio() {
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      window.audio = this;
    }
  };
}

describe("Gem Swap", () => {
  const arcade = openArcade({ speed: 3 });

  test("a classic game, played with the mouse, ranks and has a replay that verifies", async () => {
    const visitor = await arcade.visit("/play/gems", { script: HURRIED });
    const { page } = visitor;
    await visitor.ready();
    await audit(visitor, /^Gem Swap/, ".prompt");
    const [[, firstRow]] = await pointsOf(page, [0, -0.5, 0, 0]);
    const prompt = await page.locator(".prompt").boundingBox();
    assert.ok(prompt.y + prompt.height < firstRow, "the prompt hides no gem");
    const canvas = await page.locator("canvas").boundingBox();
    assert.ok(
      canvas.y + canvas.height <= page.viewportSize().height,
      "the whole board is in sight",
    );

    for (let left = 29; left >= 0; left--) {
      const gems = toldTo(visitor);
      const board = boardOf(gems);
      const crosses = ([x1, y1, x2, y2]) =>
        gems.cells[8 * y1 + x1].cross && gems.cells[8 * y2 + x2].cross;
      const swap = legalSwaps(board).at(-1) ?? allSwaps(board).find(crosses);
      if (left % 2) await dragSwap(page, swap);
      else for (const point of await pointsOf(page, swap)) await page.mouse.click(...point);
      await movesShown(visitor, left);
    }

    const { run, scores, ranked, rank } = await visitor.message("ended");
    assert.deepEqual([scores, ranked, rank], [[toldTo(visitor).score], [true], 1]);
    await audit(visitor, /^Gem Swap/, ".result");
    const result = await page.locator(".result").textContent();
    assert.match(result, new RegExp(`Out of moves.*${scores[0]}.*New best`));
    const verdict = await arcade.call("POST", "/verify", await arcade.api(`/runs/${run}/replay`));
    assert.deepEqual([verdict.valid, verdict.scores], [true, scores]);

    await page.getByRole("link", { name: "Watch replay" }).click();
    await audit(visitor, /points in Gem Swap/, "canvas");
    await page.keyboard.press("End");
    await visitor.gauge("Score", scores[0]);
    await page.getByText("Out of moves").first().waitFor();
    assert.deepEqual(visitor.complaints, []);
  });

  test("a cascade five levels deep chimes a semitone higher at each", async () => {
    const script = `(${recordTones})(); (${exposeAudio})(); (${bendClock})();`;
    const visitor = await arcade.visit(DEEP.path, { script });
    const { page } = visitor;
    await visitor.ready();
    await setClockRate(page, 0);
    await dragSwap(page, DEEP.swap);
    await visitor.gauge("Left", 29);
    await until("there is sound", () => page.evaluate(() => window.audio?.state === "running"));

    const events = visitor.received.flatMap((message) => message.events ?? []);
    const levels = events.filter(([, name]) => name === "cleared");
    let [shownAt] = events[0];
    for (const [t, , , , , score] of levels) {
      await advanceClock(page, t + 1 - shownAt);
      shownAt = t + 1;
      await visitor.gauge("Score", score);
    }
    const chimes = (await page.evaluate(() => window.tones)).filter((tone) => /^tri/.test(tone));
    const semitones = chimes.map((tone) =>
      (12 * Math.log2(tone.split(" ")[1] / 523.25)).toFixed(2),
    );
    assert.deepEqual(semitones.map(Math.abs), [0, 1, 2, 3, 4]);
  });

  test("a swap that lines up nothing is sent, slides back and costs no move", async () => {
    const script = `(${bendClock})(); window.clockRate = 0;`;
    const visitor = await arcade.visit(DEEP.path, { script });
    const { page } = visitor;
    const { board } = (await visitor.ready()).view;
    await atRest(visitor);
    const before = await pictureOf(page);
    const swap = allSwaps(board).find((each) => !isLegal(board, each));
    await dragSwap(page, swap);
    await page.mouse.move(0, 0);
    const frame = await until("it is refused", () => visitor.received.find((m) => m.refused));
    assert.deepEqual(
      [visitor.inputs[0].act, frame.refused],
      [["swap", ...swap], [[1, "no_match"]]],
    );
    await until("the gems have moved", async () => (await pictureOf(page)) !== before);
    await setClockRate(page, 1);
    await until("they are back", async () => (await pictureOf(page)) === before);
    await visitor.gauge("Left", 30);
  });

  test("the keyboard moves a cursor, picks up a gem and swaps it", async () => {
    const visitor = await arcade.visit(DEEP.path, { script: HURRIED });
    const { page } = visitor;
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await visitor.ready();
    await press("ArrowUp", "ArrowUp", "KeyW", "Space");
    await page.getByText("Selected star, column 4, row 2").waitFor();
    await press("Escape", "Enter", "ArrowRight");
    await movesShown(visitor, 29);
    await press("Shift+ArrowDown");
    await visitor.verbs(2);
    const swaps = visitor.inputs.map(({ act }) => act.slice(1));
    assert.deepEqual(swaps, [DEEP.swap, [4, 1, 4, 2]]);
    assert.ok(!visitor.sent.some(({ type }) => type === "quit"), "Escape only put the gem down");
    assert.equal(await page.evaluate(() => scrollY), 0);
    await press("Escape");
    await page.locator(".result").waitFor();
  });

  test("on a phone a swipe swaps, and so do two taps, on a board of any size", async () => {
    const size = { width: 5, height: 7 };
    const path = "/play/gems?seed=small&set.width=5&set.height=7";
    const visitor = await arcade.visit(path, { device: PHONE, script: HURRIED });
    const { page } = visitor;
    await visitor.ready();
    await audit(visitor, /^Gem Swap/, ".prompt");
    const nextPoints = () => pointsOf(page, legalSwaps(boardOf(toldTo(visitor)))[0], size);

    const finger = await page.context().newCDPSession(page);
    const [from, to] = await nextPoints();
    const touch = (type, ...points) =>
      finger.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y]) => ({ x, y })),
      });
    await touch("touchStart", from);
    await touch("touchMove", to);
    await liftFinger(finger);
    await movesShown(visitor, 29);
    for (const point of await nextPoints()) await page.touchscreen.tap(...point);
    await movesShown(visitor, 28);
    assert.deepEqual([await page.evaluate(() => scrollY), visitor.complaints], [0, []]);
  });

  test("a swap made during a cascade waits for its end", async () => {
    const script = `(${bendClock})(); window.clockRate = 0;`;
    const visitor = await arcade.visit(DEEP.path, { script });
    await visitor.ready();
    await dragSwap(visitor.page, DEEP.swap);
    await visitor.gauge("Left", 29);
    await dragSwap(visitor.page, [6, 7, 7, 7]);
    assert.equal(visitor.inputs.length, 1);
    await setClockRate(visitor.page, 25);
    await visitor.verbs(2);
    assert.deepEqual(visitor.inputs[1].act, ["swap", 6, 7, 7, 7]);
  });

  test("a hint asks first, and then the page and the result say practice", async () => {
    const visitor = await arcade.visit("/play/gems", { script: HURRIED });
    const { page } = visitor;
    await visitor.ready();
    await page.getByRole("button", { name: "Hint unranks this run" }).click();
    await audit(visitor, /^Gem Swap/, "dialog");
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.deepEqual([visitor.inputs, await page.locator(".practice").isHidden()], [[], true]);

    await page.keyboard.press("KeyH");
    await page.getByRole("button", { name: "Show the hint" }).click();
    await page.locator(".practice").waitFor();
    await page.getByText(/^Hint: swap column/).waitFor({ state: "attached" });
    await dragSwap(page, await until("the hint comes", () => toldTo(visitor).hint));
    await movesShown(visitor, 29);
    await page.keyboard.press("KeyH");
    assert.deepEqual(await visitor.verbs(3), ["hint", "swap", "hint"]);

    await page.keyboard.press("Escape");
    await page.locator(".result", { hasText: "Practice run, not ranked" }).waitFor();
    assert.deepEqual((await visitor.message("ended")).ranked, [false]);
    await page.keyboard.press("Space");
    await visitor.ready(2);
    assert.ok(await page.locator(".practice").isHidden(), "the next run is ranked again");
  });

  test("Endless says that it has no leaderboard, and leads to the game that has", async () => {
    const visitor = await arcade.visit("/play/gems?preset=endless");
    const { page } = visitor;
    await visitor.ready();
    await page.getByRole("heading", { name: "No leaderboard" }).waitFor();
    await audit(visitor, /^Gem Swap/, ".practice");
    assert.ok(await page.locator(".top-scores").isHidden());
    await page.getByRole("button", { name: "Play ranked" }).click();
    assert.equal((await visitor.ready(2)).view.moves_left, 30);
    await page.locator(".top-scores").waitFor();
    await page.goto("/boards/gems?preset=endless");
    await page.getByRole("heading", { name: "No leaderboard" }).waitFor();
  });
});
