import assert from "node:assert/strict";
import { test } from "node:test";
import { Drag, Swipe } from "../../web-client/parts/swipes.js";

/** The directions read from a finger that makes these strokes, in steps of a twentieth. */
function read(...strokes) {
  let [x, y] = [0, 0];
  const drag = new Drag(x, y);
  return strokes
    .flatMap(([dx, dy]) =>
      Array.from({ length: 20 }, () => drag.moveTo((x += dx / 20), (y += dy / 20))),
    )
    .filter(Boolean);
}

test("a trembling tap is no swipe", () => {
  assert.deepEqual(read([8, 5], [-12, -9]), []);
});

test("a long stroke is one swipe", () => {
  assert.deepEqual(read([0, -200]), ["up"]);
});

test("one drag makes several turns", () => {
  assert.deepEqual(read([3, -60], [-60, 4], [0, 60]), ["up", "left", "down"]);
});

test("a diagonal does not zigzag", () => {
  assert.deepEqual(read([60, 55], [50, 60], [60, 50]), ["right"]);
});

test("a hook at the end of a drag is no turn", () => {
  assert.deepEqual(read([120, 0], [0, -20]), ["right"]);
});

test("in a turn-based game a touch is one move, however it curves", () => {
  const arc = (turn) => Array.from({ length: 21 }, (_, step) => turn((step * Math.PI) / 40));
  const paths = [
    arc((angle) => [122 * Math.sin(angle), -78 * (1 - Math.cos(angle))]),
    arc((angle) => [122 * (1 - Math.cos(angle)), -78 * Math.sin(angle)]),
    [60, 120, 120].map((x, step) => [x, step === 2 ? -20 : 0]),
    [0, 60, 120].map((x) => [x, 20]),
  ];
  for (const path of paths) {
    const swipe = new Swipe(0, 0);
    const moves = [...path.map((point) => swipe.moveTo(...point)), swipe.liftAt(...path.at(-1))];
    assert.deepEqual(moves.filter(Boolean), ["right"]);
  }
  assert.equal(new Swipe(0, 0).liftAt(9, -12), null);
});
