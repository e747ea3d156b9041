import assert from "node:assert/strict";
import { test } from "node:test";
import { RunGuard } from "../../web-client/play/run-guard.js";

/** What each way of ending does to a run: "asks", "goes" or "stays". */
function outcomes(info, { score = 0, inputCount = 1, state = "running", ...more } = {}) {
  const run = { state, seat: {}, inputCount, modelAt() {}, timeOnScreen() {} };
  let outcome;
  const go = () => (outcome = "goes");
  const flow = { run, ranks: true, quit: go, restart: go, isAt: () => false, ...more };
  const guard = new RunGuard(info, { score: () => score }, flow, () => (outcome = "asks"));
  return [() => guard.quit(), () => guard.restart(), () => guard.turnTo({}, go)]
    .map((end) => ((outcome = "stays"), end(), outcome))
    .join(" ");
}

const [PAUSES, RUNS_ON, UNTIMED] = ["pauses", "runs_on", "untimed"].map((clock) => ({ clock }));

test("a run that has not begun, or is over, goes with no question", () => {
  for (const state of ["held", "closed"]) {
    assert.equal(outcomes(PAUSES, { state, score: 5 }), "goes goes goes");
  }
});

test("a timed run is not replaced unasked if it has a rank or a score to lose", () => {
  assert.equal(outcomes(PAUSES, { score: 5 }), "asks asks asks");
  assert.equal(outcomes(PAUSES), "goes asks asks");
  assert.equal(outcomes(PAUSES, { ranks: false, score: 5 }), "goes asks asks");
  assert.equal(outcomes(PAUSES, { ranks: false }), "goes goes goes");
  assert.equal(outcomes(RUNS_ON, { score: 5 }), "goes asks asks");
});

test("an untimed run asks from ten inputs or one duel on, unless it can wait", () => {
  assert.equal(outcomes(UNTIMED, { inputCount: 9 }), "goes goes goes");
  assert.equal(outcomes(UNTIMED, { inputCount: 10 }), "asks asks asks");
  assert.equal(outcomes(UNTIMED, { inputCount: 10, canWait: true }), "asks asks goes");
  assert.equal(outcomes({ ...UNTIMED, duels: true }, { inputCount: 2 }), "asks asks asks");
});

test("choosing what is being played does nothing, and an attempt is never restarted", () => {
  assert.match(outcomes(UNTIMED, { isAt: () => true }), /stays$/);
  assert.match(outcomes(RUNS_ON, { costsAttempt: true }), /^asks stays/);
});
