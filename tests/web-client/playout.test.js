import assert from "node:assert/strict";
import { test } from "node:test";
import { Playout } from "../../web-client/timeline/playout.js";

/** The model is the names of the events so far. */
const folding = {
  fromView: (view) => [...view],
  copy: (names) => [...names],
  apply: (names, [, name]) => names.push(name),
};

const NOW = 5000;
const CASCADE = [
  [100, "swapped"],
  [250, "cleared"],
  [1100, "settled"],
];

function showing() {
  const playout = new Playout(folding, [], 0, 0);
  playout.take(CASCADE, NOW);
  return playout;
}

const cuesAt = (playout, now) => playout.scene(now).cues.map(([, name]) => name);

test("a frame starts at its first event, however long the page has waited", () => {
  const { model, t } = showing().scene(NOW);
  assert.deepEqual([model, t], [["swapped"], 100]);
});

test("events come at their own pace, and each is cued once", () => {
  const playout = showing();
  const cues = [0, 149, 150, 151].map((ms) => cuesAt(playout, NOW + ms));
  assert.deepEqual(cues, [["swapped"], [], ["cleared"], []]);
  assert.ok(!playout.caughtUp);
  assert.deepEqual(cuesAt(playout, NOW + 1000), ["settled"]);
  assert.ok(playout.caughtUp);
});

test("a tab that returns shows the end, without the sounds that it missed", () => {
  const { model, cues } = showing().scene(NOW + 60_000);
  assert.deepEqual([model, cues], [["swapped", "cleared", "settled"], []]);
});

test("a new frame cuts short what was still showing, and loses none of it", () => {
  const playout = showing();
  playout.scene(NOW + 10);
  playout.take([[1100, "hinted"]], NOW + 20);
  assert.deepEqual(playout.scene(NOW + 20).model, ["swapped", "cleared", "settled", "hinted"]);
  assert.ok(playout.caughtUp);
});

test("a new frame may set the time back, as the afterglow is not game time", () => {
  const playout = showing();
  assert.equal(playout.read(NOW + 9000), 9100);
  playout.take([[1100, "swapped"]], NOW + 9000);
  assert.equal(playout.read(NOW + 9050), 1150);
});

test("a frame without events changes nothing", () => {
  const playout = showing();
  playout.take([], NOW + 100);
  assert.equal(playout.read(NOW + 200), 300);
});

test("speed holds up to the last event, and the afterglow takes real time", () => {
  const playout = showing();
  playout.speed = 4;
  assert.deepEqual([playout.read(NOW + 100), playout.read(NOW + 300)], [500, 1150]);
});

test("a pause holds the time, and play goes on from there", () => {
  const playout = showing();
  playout.paused = true;
  assert.equal(playout.read(NOW + 700), 100);
  playout.paused = false;
  assert.equal(playout.read(NOW + 750), 150);
});

test("a skip goes to the last event in silence", () => {
  const playout = showing();
  playout.skip();
  assert.deepEqual([cuesAt(playout, NOW), playout.read(NOW), playout.caughtUp], [[], 1100, true]);
});

test("a frame's clock that lags the socket's does not turn time back", () => {
  const playout = showing();
  assert.deepEqual([playout.read(NOW - 8), playout.read(NOW + 8)], [100, 108]);
});

test("the show finishes though nothing draws it", async () => {
  const playout = new Playout(folding, [], 0, performance.now());
  playout.take(CASCADE, performance.now());
  playout.speed = 1000;
  await playout.finish();
  assert.equal(playout.timeline.model.at(-1), "settled");
});
