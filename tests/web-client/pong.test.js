import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { folding } from "../../web-client/games/pong/model.js";
import { sounds } from "../../web-client/games/pong/sounds.js";
import { checkFolding } from "../support/folding.js";

const project = ({ path, paddle, computer, ...match }) => ({
  ...match,
  places: [path[0], paddle[1], computer[1]],
  aimedAt: null,
  lastPoint: null,
});

describe("folding the server's events gives its view", () => {
  test("through a match that the bot wins", () => {
    const args = ["--set", "points_to_win=2", "--set", "computer_speed=120"];
    const seen = checkFolding("pong", folding, { args, project, stepMs: 16 });
    for (const name of ["aimed", "served", "bounced", "returned", "scored", "finished"]) {
      assert.ok(seen.has(name), name);
    }
  });

  test("through a pause and a match that is lost", () => {
    const wait = (steps) => Array(steps).fill({ wait: 25 });
    const pause = [{ act: ["pause"] }, ...wait(3), { act: ["aim", 0] }, { act: ["resume"] }];
    const lines = [{ act: ["aim", 20] }, ...wait(50), ...pause, ...wait(200)];
    const args = ["--set", "points_to_win=2"];
    const seen = checkFolding("pong", folding, { args, project, lines });
    assert.ok(seen.has("resumed") && seen.has("finished"));
  });
});

test("a rally's pitch climbs, and stops an octave up", () => {
  const pitch = (rally) => sounds([0, "returned", 0, 0, 0, rally])[0].hz;
  assert.ok(pitch(1) < pitch(3));
  assert.equal(pitch(500), 2 * pitch(1));
});
