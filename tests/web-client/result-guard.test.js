import assert from "node:assert/strict";
import { test } from "node:test";
import { StrayPressFilter } from "../../web-client/play/result-guard.js";

/** The times of the presses that the result takes. It shows from `resultAt`, and the end from 0. */
function taken(times, resultAt, press = {}) {
  const strayPresses = new StrayPressFilter();
  const phaseAt = (t) => (t < 0 ? "playing" : t < resultAt ? "over" : "result");
  return times.filter((t) => !strayPresses.press(phaseAt(t), { timeStamp: t, ...press }) && t >= 0);
}

test("a player who goes on tapping does not press the result until they pause", () => {
  assert.deepEqual(taken([-200, 20, 240, 460, 680, 900, 1120, 1700, 1800], 600), [1700, 1800]);
});

test("a press after the end has been watched, or asked for, is taken at once", () => {
  assert.deepEqual(taken([-100, 601], 600), [601]);
  assert.deepEqual(taken([-100, 1], 0), [1]);
});

test("a player who hammers for two seconds means it", () => {
  assert.deepEqual(taken([400, 800, 1200, 1600, 2000, 2400], 600), [2400]);
});

test("a held key, or the Enter that ended the run pressed twice, does not restart", () => {
  assert.deepEqual(taken([5000], 0, { repeat: true }), []);
  assert.deepEqual(taken([-1, 900, 1600], 0, { key: "Enter" }), [1600]);
});
