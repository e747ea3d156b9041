import assert from "node:assert/strict";
import { test } from "node:test";
import { Show } from "../../web-client/connection/show.js";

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
  const show = new Show(folding, [], 0, 0);
  show.take(CASCADE, NOW);
  return show;
}

const cuesAt = (show, now) => show.scene(now).cues.map(([, name]) => name);

test("a frame starts at its first event, however long the page has waited", () => {
  const { model, t } = showing().scene(NOW);
  assert.deepEqual([model, t], [["swapped"], 100]);
});

test("events come at their own pace, and each is cued once", () => {
  const show = showing();
  const cues = [0, 149, 150, 151].map((ms) => cuesAt(show, NOW + ms));
  assert.deepEqual(cues, [["swapped"], [], ["cleared"], []]);
  assert.ok(!show.caughtUp);
  assert.deepEqual(cuesAt(show, NOW + 1000), ["settled"]);
  assert.ok(show.caughtUp);
});

test("a tab that returns shows the end, without the sounds that it missed", () => {
  const { model, cues } = showing().scene(NOW + 60_000);
  assert.deepEqual([model, cues], [["swapped", "cleared", "settled"], []]);
});

test("a new frame cuts short what was still showing, and loses none of it", () => {
  const show = showing();
  show.scene(NOW + 10);
  show.take([[1100, "hinted"]], NOW + 20);
  assert.deepEqual(show.scene(NOW + 20).model, ["swapped", "cleared", "settled", "hinted"]);
  assert.ok(show.caughtUp);
});

test("a new frame may set the time back, as the afterglow is not game time", () => {
  const show = showing();
  assert.equal(show.read(NOW + 9000), 9100);
  show.take([[1100, "swapped"]], NOW + 9000);
  assert.equal(show.read(NOW + 9050), 1150);
});

test("a frame without events changes nothing", () => {
  const show = showing();
  show.take([], NOW + 100);
  assert.equal(show.read(NOW + 200), 300);
});

test("speed holds up to the last event, and the afterglow takes real time", () => {
  const show = showing();
  show.speed = 4;
  assert.deepEqual([show.read(NOW + 100), show.read(NOW + 300)], [500, 1150]);
});

test("a pause holds the time, and play goes on from there", () => {
  const show = showing();
  show.paused = true;
  assert.equal(show.read(NOW + 700), 100);
  show.paused = false;
  assert.equal(show.read(NOW + 750), 150);
});

test("a skip goes to the last event in silence", () => {
  const show = showing();
  show.skip();
  assert.deepEqual([cuesAt(show, NOW), show.read(NOW), show.caughtUp], [[], 1100, true]);
});

test("a frame's clock that lags the socket's does not turn time back", () => {
  const show = showing();
  assert.deepEqual([show.read(NOW - 8), show.read(NOW + 8)], [100, 108]);
});

test("the show finishes though nothing draws it", async () => {
  const show = new Show(folding, [], 0, performance.now());
  show.take(CASCADE, performance.now());
  show.speed = 1000;
  await show.finish();
  assert.equal(show.timeline.model.at(-1), "settled");
});
