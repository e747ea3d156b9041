import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { BIRD_PX, folding, PIPE_PX } from "../../web-client/games/flappy/model.js";
import { flyingPose, tumblingPose } from "../../web-client/games/flappy/pose.js";
import { checkFolding } from "../support/folding.js";

/** The client keeps a pair a little longer than the rules do, out of sight. */
function project({ x, y, velocity, scrolled, pipes, score, movedAt, ending }) {
  const inSight = pipes.filter((pipe) => pipe.x + PIPE_PX / 2 > scrolled);
  return { x, y, velocity, scrolled, inSight, score, movedAt, ending };
}

const flightAt = (y, ending = null) =>
  folding.fromView({
    ...{ width: 480, height: 640, ground: 560, bird: [130 * 256, y * 256], velocity: 0 },
    ...{ pipes: [], scrolled: 0, score: 0, moved_at: 1600, ending },
  });

describe("Flappy-style's model", () => {
  test("the bot's events fold into its views", () => {
    const seen = checkFolding("flappy", folding, { project, untilMs: 15_000 });
    assert.deepEqual([...seen].sort(), ["flapped", "moved", "passed", "piped"]);
  });

  test("so do a fall to the ground, and a flight along the top into a pipe", () => {
    const mashing = Array.from({ length: 30 }, () => [{ act: ["flap"] }, { wait: 100 }]).flat();
    for (const lines of [[{ wait: 2000 }], mashing]) {
      assert.ok(checkFolding("flappy", folding, { project, lines }).has("crashed"));
    }
  });

  test("a long flight keeps only the pairs near the screen", () => {
    const flight = flightAt(260);
    for (let pair = 0; pair < 100; pair++) {
      folding.apply(flight, [1500 * pair, "moved", 0, 0, 240 * 256 * pair]);
      folding.apply(flight, [1500 * pair, "piped", 516 * 256, 300 * 256]);
    }
    assert.equal(flight.pipes.length, 3);
  });
});

describe("the bird's pose", () => {
  test("it moves evenly through a tick, and stops where the tick left it", () => {
    const flight = flightAt(260);
    folding.apply(flight, [1616, "moved", 268 * 256, 8 * 256, 640]);
    const heights = [1616, 1620, 1632, 1700].map((t) => flyingPose(flight, t, 1).y);
    assert.deepEqual(heights, [260, 262, 268, 268]);
  });

  test("a flap turns a dive into a climb without a jump", () => {
    const flight = flightAt(260);
    folding.apply(flight, [1616, "moved", 270 * 256, 2700, 640]);
    const diving = flyingPose(flight, 1620, 1).angle;
    folding.apply(flight, [1620, "flapped", -1556]);
    assert.ok(diving > 0.5);
    assert.equal(flyingPose(flight, 1620, 1).angle, diving);
    assert.ok(flyingPose(flight, 1750, 1).angle < 0);
  });

  test("from any height, a tumble ends on the ground within a replay's last second", () => {
    for (const y of [14, 300, 546]) {
      const flight = flightAt(y, "pipe");
      const [first, last, later] = [1600, 2600, 9000].map((t) => tumblingPose(flight, t, 1, false));
      assert.equal(first.y, y);
      assert.equal(last.y, flight.ground - BIRD_PX / 2);
      assert.deepEqual(last, later);
    }
  });
});
