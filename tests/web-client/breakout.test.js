import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { folding } from "../../web-client/games/breakout/model.js";
import { sounds } from "../../web-client/games/breakout/sounds.js";
import { checkFolding } from "../support/folding.js";

/** `served` does not give the ball's velocity, which is not needed before the next tick. */
const project = ({ path, paddle, ...wall }) => ({
  ...wall,
  places: [path[0], paddle[1]],
  velocity: null,
  aimedAt: null,
  lastMiss: null,
});

describe("folding the server's events gives its view", () => {
  test("while the bot clears a wall", () => {
    const args = ["--set", "rows=2", "--set", "columns=3"];
    const seen = checkFolding("breakout", folding, { args, project, stepMs: 16 });
    for (const name of ["aimed", "served", "bounced", "returned", "broke", "won"]) {
      assert.ok(seen.has(name), name);
    }
  });

  test("while every life is lost", () => {
    const lines = [{ act: ["serve"] }, { act: ["aim", 0] }, ...Array(1500).fill({ wait: 16 })];
    const args = ["--set", "paddle_size=30"];
    assert.ok(checkFolding("breakout", folding, { args, project, lines }).has("lost"));
  });
});

test("each of ten rows chimes higher than the one below", () => {
  const pitch = (row) => sounds([0, "broke", 0, row, 10])[0].hz;
  for (let row = 1; row < 10; row++) assert.ok(pitch(row - 1) > pitch(row), `row ${row}`);
});
