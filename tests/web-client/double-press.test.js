import assert from "node:assert/strict";
import { test } from "node:test";
import { DoublePress } from "../../web-client/games/blackpowder/controls/double-press.js";

const tap = (id, clientX) => ({ id, tap: { clientX, clientY: 200, pointerType: "touch" } });

/** The press brought a new screen at 1000 ms. */
function after(press) {
  const presses = new DoublePress();
  presses.count(press);
  presses.screenChanged(1000);
  return presses;
}

test("a key that is pressed twice does not reach the next screen, until that has been seen", () => {
  assert.equal(after("KeyG").repeats("KeyG", 1150), true);
  assert.equal(after("KeyG").repeats("Digit1", 1150), false);
  assert.equal(after("KeyG").repeats("KeyG", 1500), false);
});

test("nor does a second tap on the same place, or on the same poster", () => {
  const presses = after(tap("poster 0", 20));
  assert.equal(presses.repeats(tap("far", 35), 1150), true);
  assert.equal(presses.repeats(tap("poster 0", 100), 1150), true);
  assert.equal(presses.repeats(tap("poster 1", 150), 1150), false);
});

test("on one screen every press counts", () => {
  const presses = after("KeyG");
  presses.count("KeyU");
  assert.equal(presses.repeats("KeyU", 1100), false);
});
