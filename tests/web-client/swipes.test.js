import assert from "node:assert/strict";
import { test } from "node:test";
import { Drag } from "../../web-client/parts/swipes.js";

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
