import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { shakeOf } from "../../web-client/games/gems/effects.js";
import { layOut, placeOf } from "../../web-client/games/gems/layout.js";
import { cellOf, folding, WILD } from "../../web-client/games/gems/model.js";
import { paceOf, poseOf } from "../../web-client/games/gems/motion.js";
import { MoveInput } from "../../web-client/games/gems/move-input.js";
import { CONFIG } from "../../web-client/games/gems/renderer.js";
import { fallenPx, fallMs } from "../../web-client/parts/falls.js";
import { jsonLines, tickproof } from "../support/command.js";
import { boardOf } from "../support/gem-board.js";
import { startServer, temporaryPath } from "../support/server.js";

function viewOf(gems) {
  const specials = gems.cells.flatMap(({ colour, cross }, index) =>
    cross || colour === WILD ? [{ at: cellOf(gems, index), kind: cross ? "cross" : "wild" }] : [],
  );
  specials.sort((a, b) => a.at[0] - b.at[0] || a.at[1] - b.at[1]);
  const { movesLeft, movesMade, score, level, deepest, settled, hint } = gems;
  const moves = { moves_left: movesLeft, moves_made: movesMade };
  return { board: boardOf(gems), specials, ...moves, score, level, deepest, settled, hint };
}

describe("folding the server's events", () => {
  let server;
  before(async () => (server = await startServer({ args: ["--no-rate-limits"] })));
  after(() => server.stop());

  /** Gives a function that fetches a stretch of the bot's run. */
  function botRun(seed, ...settings) {
    const file = temporaryPath("run.json");
    const changes = settings.flatMap((setting) => ["--set", setting]);
    assert.equal(tickproof(["bot", "gems", "--seed", seed, ...changes, "--out", file]).status, 0);
    const replay = JSON.parse(readFileSync(file, "utf8"));
    return async (from, to) => {
      const body = JSON.stringify({ replay, from, to });
      const init = { method: "POST", headers: { "Content-Type": "application/json" }, body };
      const reply = await fetch(`${server.url}/api/v1/playback`, init);
      assert.ok(reply.ok, await reply.clone().text());
      return reply.json();
    };
  }

  for (const [name, expected, ...run] of [
    ["a classic game", ["made", "fired"], "folding"],
    ["a game full of specials", ["made", "fired", "wild"], "folding", "colours=5", "moves=15"],
    ["a cramped game", ["shuffled"], "folding", "width=4", "height=5", "level_ms=100"],
  ]) {
    test(`gives its view at every moment of ${name}, and lands each gem in time`, async () => {
      const stretch = botRun(...run);
      const { view, frames, config } = await stretch(0, 120_000);
      const events = frames.flatMap((frame) => frame.events);
      const gems = folding.fromView(view);
      /** As after a seek: this one starts afresh from the last moment's view. */
      let sought = folding.fromView(view);
      const seen = new Set();
      for (const t of new Set(events.map(([at]) => at))) {
        const timing = { t: t + 1e-6, pace: paceOf(config.level_ms), look: CONFIG };
        gems.cells.forEach((gem, index) => {
          const [x, y] = cellOf(gems, index);
          const pose = poseOf(gem, [x, y], timing);
          assert.ok(Math.abs(pose.x - x) + Math.abs(pose.y - y) < 1e-9, `in place at ${t}`);
        });
        for (const event of events.filter(([at]) => at === t)) {
          for (const model of [gems, sought]) folding.apply(model, event);
          seen.add(event[1] === "fired" && event[4] ? "wild" : event[1]);
        }
        if (t === 0) continue;
        const { view: served } = await stretch(t, t);
        assert.deepEqual([viewOf(gems), viewOf(sought)], [served, served], `at ${t}`);
        assert.equal(new Set(gems.cells.map(({ id }) => id)).size, gems.cells.length);
        sought = folding.fromView(served);
      }
      for (const kind of expected) assert.ok(seen.has(kind), `the run has no ${kind}`);
    });
  }

  test("shows a hint until the next swap", () => {
    const input = '{"act":["hint"]}\n{"act":["swap",3,1,4,1]}\n';
    const [first, ...replies] = jsonLines(
      tickproof(["play", "gems", "--seed", "s61"], { input }).stdout,
    );
    const gems = folding.fromView(first.view);
    for (const { events, view } of replies) {
      const copy = folding.copy(gems);
      const kept = structuredClone(copy);
      for (const event of events) folding.apply(gems, event);
      assert.deepEqual(viewOf(gems), view);
      assert.deepEqual(copy, kept, "a copy is not changed by later events");
    }
    assert.ok(replies[0].view.hint && gems.deepest === 5);
  });
});

describe("motion", () => {
  test("a fall gains 1400 px/s each second, up to 1200", () => {
    assert.equal(fallenPx(500, CONFIG), 175);
    assert.ok(Math.abs(fallenPx(3000, CONFIG) - fallenPx(2000, CONFIG) - 1200) < 1e-9);
    for (const px of [0, 56, 448, 3000]) {
      assert.ok(Math.abs(fallenPx(fallMs(px, CONFIG), CONFIG) - px) < 1e-9);
    }
  });

  test("a gem waits 180 ms, drops, and is 0.85 of its height for 80 ms", () => {
    const gem = { came: { by: "fall", from: [3, 0], at: 0 } };
    const poses = [180, 380, 581, 659, 661].map((t) => {
      const { y, tall } = poseOf(gem, [3, 2], { t, pace: 1, look: CONFIG });
      return `${y.toFixed(2)} ${tall}`;
    });
    assert.deepEqual(poses, ["0.00 1", "0.50 1", "2.00 0.85", "2.00 0.85", "2.00 1"]);
  });

  test("a blast shakes the board, unless the player prefers reduced motion", () => {
    const picture = { gems: { clearings: [{ at: 0, blasts: [{}] }] }, t: 20, look: CONFIG };
    assert.notDeepEqual(shakeOf({ ...picture, calm: false }), [0, 0]);
    assert.deepEqual(shakeOf({ ...picture, calm: true }), [0, 0]);
  });

  test("a board that is not square lies in the middle, under the band", () => {
    const layout = layOut({ width: 900, height: 1000 }, { width: 5, height: 7 });
    assert.deepEqual(placeOf(layout, 450, 550), [2, 3]);
    assert.ok(layout.top > layout.band);
  });
});

describe("the hand", () => {
  function seated() {
    const board = [0, 1, 2, 3].map((y) => [0, 1, 2, 3].map((x) => (x + 2 * y) % 7));
    const view = { board, specials: [], moves_left: 30, moves_made: 0, level: 0, settled: true };
    const state = { gems: folding.fromView(view), busy: false, sent: [], speed: 1 };
    state.hand = new MoveInput({
      gems: () => state.gems,
      busy: () => state.busy,
      send: (swap) => {
        state.sent.push(swap);
        state.busy = true;
      },
      setSpeed: (speed) => (state.speed = speed),
    });
    return state;
  }

  test("makes one swap of a long drag, and none of a drag off the board", () => {
    const { hand, sent } = seated();
    hand.press([0, 0], 0);
    hand.drag([-2, 0], 0);
    hand.release(0);
    assert.deepEqual([sent, hand.selected], [[], null]);
    hand.press([1.2, 1], 0);
    for (const y of [1.2, 1.6, 2.5, 3]) hand.drag([1.3, y], 0);
    hand.release(0);
    assert.deepEqual([sent, hand.selected, hand.queued], [[[1, 1, 1, 2]], null, null]);
  });

  test("swaps on a second click only if it is on a neighbour", () => {
    const { hand, sent } = seated();
    for (const cell of ["00", "00", "01", "12", "22"]) hand.choose([...cell].map(Number), 0);
    assert.deepEqual(sent, [[1, 2, 2, 2]]);
  });

  test("slides a refused swap back over 150 ms", () => {
    const state = seated();
    const { hand } = state;
    hand.choose([0, 0], 0);
    hand.choose([1, 0], 0);
    state.busy = false;
    hand.refuse(20);
    const places = [0, 75, 150, 225, 299.9, 300].map((now) => {
      hand.update(now);
      return hand.poses(now, false).get(0)?.x.toFixed(2);
    });
    assert.deepEqual(places, ["0.00", "0.50", "1.00", "0.50", "0.00", undefined]);
  });

  test("keeps a swap made during a cascade, and hurries the cascade", () => {
    const state = seated();
    state.busy = true;
    state.hand.choose([0, 3], 0);
    state.hand.choose([1, 3], 0);
    state.hand.update(10);
    assert.deepEqual([state.sent, state.speed], [[], 3]);
    state.busy = false;
    state.hand.update(20);
    assert.deepEqual([state.sent, state.speed], [[[0, 3, 1, 3]], 1]);
  });

  test("drops that swap if the cascade moves one of its gems", () => {
    const state = seated();
    state.busy = true;
    state.hand.choose([0, 0], 0);
    state.hand.choose([1, 0], 0);
    folding.apply(state.gems, [150, "cleared", 1, 1, 10, 10, 0, 1]);
    folding.apply(state.gems, [150, "fell", 0, 0, 1, 0, 0, -1, 0, 0]);
    state.busy = false;
    state.hand.update(20);
    assert.deepEqual([state.sent, state.hand.queued], [[], null]);
  });
});
