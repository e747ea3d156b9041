// Playback of runs whose replies stop early, or leave a millisecond out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Playback } from "../../web-client/timeline/playback.js";

const MOST_EVENTS = 10;
const counting = {
  fromView: (count) => ({ count }),
  copy: (model) => ({ ...model }),
  apply: (model) => model.count++,
};

const every = (ms, from, to) =>
  Array.from({ length: Math.floor((to - from) / ms) }, (_, at) => from + (at + 1) * ms);
const flood = (t) => Array(MOST_EVENTS + 1).fill(t);

/** `times` has the time of each event. A reply holds ten of them at most. */
async function open(times, end, startMs) {
  times.sort((a, b) => a - b);
  const countAt = (t) => times.filter((each) => each <= t).length;
  const asked = [];
  async function fetchStretch(from, askedTo) {
    assert.ok(asked.push(from) < 3000, "the requests do not end");
    let to = Math.min(askedTo, end);
    const over = times[countAt(from) + MOST_EVENTS];
    const tooMany = over <= to;
    const skipped = tooMany && countAt(over) - countAt(over - 1) > MOST_EVENTS;
    if (tooMany) to = skipped ? over : over - 1;
    const shown = times.slice(countAt(from), countAt(skipped ? to - 1 : to));
    const frames = shown.map((t) => ({ t, events: [[t, "tick"]] }));
    const flagged = skipped || (from === 0 && countAt(0) > MOST_EVENTS);
    return { config: {}, end, from, to, view: countAt(from), frames, skipped: flagged };
  }
  const playback = await Playback.open(fetchStretch, counting, startMs);
  const check = () => {
    const { count } = playback.step(0).model;
    if (!playback.waiting) assert.equal(count, countAt(playback.t), `at ${playback.t}`);
    assert.equal(playback.problem, null);
  };
  return { playback, asked, check };
}

async function playToEnd({ playback, check }, stepMs) {
  let cues = 0;
  while (playback.t < playback.end || playback.waiting) {
    cues += playback.step(stepMs).cues.length;
    await settled();
    check();
  }
  return cues;
}

test("short replies play with no gap, and none is fetched over and over", async () => {
  const opened = await open(every(1000, 0, 400_000), 400_000);
  assert.equal(await playToEnd(opened, 700), 400);
  assert.ok(opened.asked.length <= 42, `${opened.asked.length} requests`);
});

test("a dense run is fetched only one reply ahead of the playhead", async () => {
  const { playback, asked } = await open(every(100, 0, 60_000), 60_000);
  for (let frame = 0; frame < 50; frame++) await settled(playback.step(1));
  assert.ok(asked.length <= 3, `${asked.length} requests`);
});

for (const floods of [[0], [1], [5500], [5500, 5501], [20_000], [0, 20_000]]) {
  test(`play and seeks are right around skipped milliseconds at ${floods}`, async () => {
    const opened = await open([...every(1000, 0, 19_000), ...floods.flatMap(flood)], 20_000, 0);
    assert.equal(await playToEnd(opened, 300), 19);
    for (const t of floods.flatMap((at) => [at, at - 1, at + 1, at + 1500, at])) {
      await opened.playback.seek(t);
      assert.equal(opened.playback.waiting, false);
      opened.check();
    }
  });
}

test("a run that is all in its time 0 opens and rests", async () => {
  const opened = await open(flood(0), 0, 0);
  await playToEnd(opened, 16);
  assert.equal(opened.asked.length, 1);
});

test("a seek whose lead-in fills a reply takes two requests, and none the next time", async () => {
  const { playback, asked, check } = await open(every(10, 0, 30_000), 30_000, 0);
  for (const t of [20_000, 0, 20_000]) await playback.seek(t).then(check);
  assert.deepEqual(asked.slice(1), [18_000, 20_000]);
});

test("a step crosses a long pause beside a dense part in few requests", async () => {
  const { playback, asked } = await open([...every(10, 0, 5000), 140_000], 140_000, 140_000);
  const visited = [];
  for (const way of [-1, -1, 1, 1]) {
    await settled(await playback.stepFrame(way));
    visited.push(playback.t);
  }
  assert.deepEqual(visited, [5000, 4990, 5000, 140_000]);
  assert.ok(asked.length < 150, `${asked.length} requests`);
});

test("seeks, steps and play in any order agree with straight play", async () => {
  const times = [...every(370, 0, 200_000), ...every(20_000, 0, 200_000).flatMap(flood)];
  const { playback, check } = await open(times, 200_000, 0);
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const moves = [
    () => playback.seek(20_000 * below(11) + below(3) - 1),
    () => playback.seek(below(playback.end)),
    () => playback.stepFrame(below(2) ? 1 : -1),
    () => playback.step(below(9000)),
    () => playback.prefetch(),
  ];
  for (let round = 0; round < 300; round++) {
    for (let count = below(4); count >= 0; count--) moves[below(moves.length)]();
    await settled();
    check();
  }
});
