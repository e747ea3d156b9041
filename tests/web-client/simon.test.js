import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { lightOf } from "../../web-client/games/simon/lights.js";
import { folding } from "../../web-client/games/simon/model.js";
import { CONFIG_RANGES } from "../../web-client/games/simon/renderer.js";
import { heard, sounds } from "../../web-client/games/simon/sounds.js";
import { ending, summary } from "../../web-client/games/simon/wording.js";
import { checkFolding } from "../support/folding.js";

const project = ({ level, phase, step, flash, wrong }) => ({
  ...{ level, phase, step, wrong },
  lit: flash?.darkAt === Infinity ? flash.pad : null,
});

function folded(...events) {
  const echo = folding.fromView({ level: 0, phase: "pause", lit: null, step: 0 });
  for (const event of events) folding.apply(echo, event);
  return echo;
}

describe("Echo's model", () => {
  test("follows the bot to its win", () => {
    const args = ["--set", "last_level=7"];
    assert.ok(checkFolding("simon", folding, { args, project }).has("won"));
  });

  test("follows a run to a wrong pad", () => {
    const lines = [1, 2, 3, 4].flatMap((pad) => [{ wait: 5000 }, { act: ["press", pad] }]);
    assert.ok(checkFolding("simon", folding, { project, lines }).has("wrong"));
  });
});

test("the result counts the right presses of the last level, and no flashes", () => {
  const shown = [
    [0, "level", 2, 420],
    [0, "lit", 3],
    [630, "lit", 1],
  ];
  assert.deepEqual(summary(folded(...shown)), [["Pads right", "0", "of 2"]]);
  const played = [
    [1050, "your_turn"],
    [2000, "pressed", 3, 1],
    [3000, "wrong", 2, 1],
  ];
  assert.deepEqual(summary(folded(...shown, ...played)), [["Pads right", "1", "of 2"]]);
});

describe("Echo's lights and tones", () => {
  test("a repeated pad is dark for half of the gap, at any speed and with the longest fade", () => {
    const { max } = CONFIG_RANGES.find(({ key }) => key === "fadeMs");
    for (const flashMs of [100, 420, 1000]) {
      const echo = folded([0, "level", 2, flashMs], [0, "lit", 3], [flashMs, "dark"]);
      const lights = [0.99, 1.25].map((flashes) => lightOf(echo, 3, flashes * flashMs, max));
      assert.deepEqual(lights, [1, 0]);
    }
  });

  test("after a wrong pad the right one alone stays lit", () => {
    const echo = folded([0, "level", 4, 420], [3000, "your_turn"], [4000, "wrong", 1, 3]);
    assert.deepEqual(
      [1, 2, 3, 4].map((pad) => lightOf(echo, pad, 9000, 90)),
      [0, 0, 1, 0],
    );
    assert.equal(ending(echo), "Game over: you reached level 4");
  });

  test("each pad has its own tone, which a press plays too, and only once", () => {
    const pitches = (name) => [1, 2, 3, 4].map((pad) => sounds([0, name, pad, 420])[0].hz);
    assert.equal(new Set(pitches("lit")).size, 4);
    assert.deepEqual(pitches("pressed"), pitches("lit"));
    const own = [0, "pressed", 2, 1];
    heard.add(own);
    assert.deepEqual(sounds(own), []);
  });
});
