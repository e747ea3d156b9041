import assert from "node:assert/strict";
import { test } from "node:test";
import { Camera, inShot } from "../../web-client/games/snake/camera.js";
import { folding } from "../../web-client/games/snake/model.js";
import { pointAt, poseAt } from "../../web-client/games/snake/pose.js";

const VIEW = JSON.parse(`{"width":25,"height":25,"body":[[12,12],[11,12],[10,12]],"food":[14,12],
  "dir":"right","turns":[],"score":0,"level":1,"tick_ms":120,"moved_at":0,"ending":null}`);

function snakeAfter(...events) {
  const snake = folding.fromView(VIEW);
  for (const event of events) folding.apply(snake, event);
  return snake;
}

function endsAt(snake, t) {
  const { head, from } = poseAt(snake, t);
  return { head, tail: pointAt(snake.trail, from) };
}

test("before the first move the snake rests on its cells", () => {
  assert.deepEqual(endsAt(snakeAfter(), 60), { head: [12, 12], tail: [10, 12] });
});

test("head and tail slide over the tick that follows a move, and then wait", () => {
  const snake = snakeAfter([120, "moved", 13, 12, 0]);
  assert.deepEqual(endsAt(snake, 120), { head: [12, 12], tail: [10, 12] });
  assert.deepEqual(endsAt(snake, 180), { head: [12.5, 12], tail: [10.5, 12] });
  assert.deepEqual(endsAt(snake, 900), { head: [13, 12], tail: [11, 12] });
});

test("a meal holds the tail still, sets the pace, and stays drawn under the head", () => {
  const snake = snakeAfter(
    [120, "moved", 13, 12, 0],
    [240, "moved", 14, 12, 1],
    [240, "ate", 1, 2, 100],
    [240, "food", 3, 4],
  );
  assert.deepEqual(endsAt(snake, 290), { head: [13.5, 12], tail: [11, 12] });
  assert.deepEqual([snake.score, snake.level, snake.meal, snake.food], [1, 2, [14, 12], [3, 4]]);
});

test("a move uses up one waiting turn", () => {
  const snake = snakeAfter([10, "turned", 0], [20, "turned", 2], [120, "moved", 12, 11, 0]);
  assert.deepEqual(snake.turns, [[-1, 0]]);
});

test("the head swings the short way round", () => {
  const snake = snakeAfter([120, "moved", 12, 11, 0], [240, "moved", 11, 11, 0]);
  for (let t = 240; t <= 360; t += 10) {
    const { angle } = poseAt(snake, t);
    assert.ok(Math.cos(angle) < 1e-9 && Math.sin(angle) < 1e-9, `faces up or left at ${t}`);
  }
});

test("a crash looks the same from its event as from a view", () => {
  const folded = snakeAfter([120, "crashed", 12, 11, 1]);
  assert.deepEqual(folded, folding.fromView({ ...VIEW, dir: "up", ending: "self" }));
});

test("a copy is not changed by later events, nor a model by unknown ones", () => {
  const snake = snakeAfter([5, "sneezed", 1]);
  const copy = folding.copy(snake);
  folding.apply(snake, [10, "turned", 0]);
  folding.apply(snake, [120, "moved", 12, 11, 0]);
  assert.deepEqual(copy, snakeAfter());
});

test("a long run does not grow the model, and its tail never jumps", () => {
  const snake = snakeAfter();
  for (let step = 1; step <= 10_000; step++) {
    folding.apply(snake, [120 * step, "moved", 12 + step, 12, 0]);
    assert.deepEqual(endsAt(snake, 120 * step + 60).tail, [9.5 + step, 12]);
  }
  assert.ok(snake.trail.length < 2000);
});

test("a board that fits is shown whole, wherever the head is", () => {
  const shot = new Camera().frame(VIEW, [24, 0], { cells: 25, lagMs: 100, now: 0 });
  assert.ok(!shot.following && inShot(shot, [0, 0], -0.5) && inShot(shot, [24, 24], -0.5));
});

test("on a vast board the head stays in shot, through a seek and into a corner", () => {
  const camera = new Camera();
  for (const [now, cell] of [100, 0, 199].entries()) {
    const lens = { cells: 29, lagMs: 100, now };
    const shot = camera.frame({ width: 200, height: 200 }, [cell, cell], lens);
    assert.ok(shot.following && inShot(shot, [cell, cell], -2));
  }
});
