import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { CELLS, HOLES, mouthOf } from "../../web-client/games/whack/lawn.js";
import { folding, secondsLeft } from "../../web-client/games/whack/model.js";
import { poseOf } from "../../web-client/games/whack/mole.js";
import { CONFIG, GO_MS } from "../../web-client/games/whack/renderer.js";
import { narrate } from "../../web-client/games/whack/wording.js";
import { jsonLines, tickproof } from "../support/command.js";
import { checkFolding } from "../support/folding.js";

const project = (whack) => ({ ...whack, leaving: null, swing: null });

describe("Whack-a-Mole's model", () => {
  test("follows the bot's run to the end", () => {
    assert.ok(checkFolding("whack", folding, { project }).has("time_up"));
  });

  test("follows a masher, who misses moles and loses the rank", () => {
    const lines = Array(40).fill([{ wait: 350 }, { act: ["whack", 2, 1] }]);
    const seen = checkFolding("whack", folding, { project, lines: lines.flat() });
    assert.ok(seen.has("ducked") && seen.has("missed"));
  });

  test("the clock shows 0 only when the time is up", () => {
    const whack = { endsAt: 30_000, timeUp: false };
    const shown = [0, 1, 1000, 29_999, 30_020].map((t) => secondsLeft(whack, t));
    assert.deepEqual(shown, [30, 30, 29, 1, 1]);
    assert.equal(secondsLeft({ ...whack, timeUp: true }, 30_000), 0);
  });
});

describe("Whack-a-Mole's look and voice", () => {
  test("no mole comes up while swings are held back", () => {
    const args = ["play", "whack", "--set", "first_stay_ms=1000"];
    const [, { events }] = jsonLines(tickproof(args, { input: '{"wait":1000}\n' }).stdout);
    assert.deepEqual(events[0].slice(0, 2), [GO_MS, "appeared"]);
  });

  test("a mole that is hit stays dazed for a while, and one that ducks does not", () => {
    const mole = { upAt: 1000, goneAt: 1500 };
    const at = (hit, t) => poseOf({ ...mole, hit }, t, CONFIG);
    assert.deepEqual([at(true, 1000).up < 1e-9, at(true, 1499).up], [true, 1]);
    const ducked = 1500 + CONFIG.duckMs;
    assert.deepEqual([at(true, ducked).mood, at(true, ducked).up], ["dazed", 1]);
    assert.deepEqual([at(false, ducked).up, at(true, ducked + CONFIG.dazedMs).up], [0, 0]);
  });

  test("with every time at zero a mole is simply up or down", () => {
    const pace = { riseMs: 0, duckMs: 0, dazedMs: 0 };
    const mole = { upAt: 1000, goneAt: 1500, hit: true };
    assert.deepEqual([poseOf(mole, 1000, pace).up, poseOf(mole, 1500, pace).up], [1, 0]);
  });

  test("each hole lies in its own button", () => {
    for (let hole = 0; hole < HOLES; hole++) {
      const { x, y } = mouthOf(hole);
      const row = Math.floor((y - CELLS.top) / CELLS.height);
      assert.equal(3 * row + Math.floor((x - CELLS.left) / CELLS.width), hole);
    }
  });

  test("a mole's place is said, and the loss of the rank once", () => {
    const say = (...event) => narrate([0, ...event], { width: 3 }, { misses_allowed: 2 });
    assert.deepEqual([say("appeared", 2, 0), say("appeared", 0, 1)], ["Top right", "Left"]);
    const misses = [2, 3, 4].map((count) => say("missed", 0, 0, count, Number(count < 3)));
    assert.deepEqual(misses, [null, "Too many misses: this run is not ranked.", null]);
  });
});
