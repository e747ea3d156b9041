import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { LEAD_IN_MS, Playback } from "../../web-client/timeline/playback.js";
import { STRETCH_MS } from "../../web-client/timeline/stretches.js";

const END = 3 * STRETCH_MS;
/** A run with one event a second, whose model counts them. */
const counting = {
  fromView: (count) => ({ count }),
  copy: (model) => ({ ...model }),
  apply: (model) => model.count++,
};

/** Each event comes of an input. `server.hold` keeps replies back until it is resolved. */
async function openPlayback({ startMs, everyMs = 1000, end = END } = {}) {
  const server = { asked: [], spans: [], up: true, hold: null };
  const fetchStretch = async (askedFrom, askedTo) => {
    if (!server.up) throw new Error("down");
    const [from, to] = [Math.min(askedFrom, end), Math.min(askedTo, end)];
    server.asked.push(from);
    server.spans.push(to - from);
    await server.hold;
    const view = Math.floor(from / everyMs);
    const times = [];
    for (let t = (view + 1) * everyMs; t <= to; t += everyMs) times.push(t);
    const frames = times.map((t) => ({ t, events: [[t, "tick"]] }));
    return { config: {}, end, from, to, view, frames, inputs: times.map((t) => [t, 0, "go"]) };
  };
  return { playback: await Playback.open(fetchStretch, counting, startMs), server };
}

/** Holds the server's replies, and gives the function that lets them go. */
function hold(server) {
  let release;
  server.hold = new Promise((resolve) => (release = resolve));
  return release;
}

async function playToEnd(playback, stepMs) {
  const played = { cues: 0, steps: 0, stalls: 0 };
  while (playback.t < playback.end) {
    played.cues += playback.step(stepMs).cues.length;
    played.steps++;
    await settled();
    if (playback.waiting) played.stalls++;
  }
  return played;
}

test("straight play cues every event once, and fetches every stretch once", async () => {
  const { playback, server } = await openPlayback();
  let cues = 0;
  while (playback.t < END) {
    cues += playback.step(1700).cues.length;
    await settled();
  }
  assert.equal(cues, END / 1000);
  assert.deepEqual(server.asked, [0, STRETCH_MS, 2 * STRETCH_MS]);
});

test("any order of seeks gives the state of straight play, without cues", async () => {
  const { playback } = await openPlayback();
  for (const t of [END, 1500, STRETCH_MS, 2 * STRETCH_MS + 1, 0, STRETCH_MS - 1, 7000]) {
    await playback.seek(t);
    const { model, cues } = playback.step(0);
    assert.deepEqual([playback.t, model.count, cues], [t, Math.floor(t / 1000), []]);
  }
});

test("a playhead paused on the seam between two stretches does not wait for ever", async () => {
  const { playback } = await openPlayback();
  await playback.seek(STRETCH_MS);
  playback.step(0);
  await settled();
  assert.equal(playback.waiting, false);
});

test("of the seeks made during a fetch, only the last is fetched", async () => {
  const { playback, server } = await openPlayback();
  const times = [5, 200_000, 250_000, 300_000, END - 5];
  await Promise.all(times.map((t) => playback.seek(t)));
  assert.equal(playback.t, END - 5);
  assert.deepEqual(server.asked, [0, 200_000 - LEAD_IN_MS, END - 5 - LEAD_IN_MS]);
});

test("a failed fetch stops the playhead, and a seek tries again", async () => {
  const { playback, server } = await openPlayback();
  server.up = false;
  playback.step(END);
  await settled();
  assert.deepEqual([playback.t, playback.problem.message], [STRETCH_MS, "down."]);

  server.up = true;
  await playback.seek(playback.t);
  playback.step(1);
  await settled();
  playback.step(1000);
  assert.deepEqual([playback.t, playback.problem], [STRETCH_MS + 1000, null]);
});

test("a failed seek keeps its place for the next try", async () => {
  const { playback, server } = await openPlayback();
  server.up = false;
  await playback.seek(400_000);
  assert.equal(playback.problem.message, "down.");
  server.up = true;
  await playback.seek(playback.t);
  assert.deepEqual([playback.step(0).model.count, playback.problem], [400, null]);
});

test("opening and seeking fetch seconds, and a place once seen costs nothing", async () => {
  const { playback, server } = await openPlayback({ startMs: 200_000 });
  for (const t of [400_000, 200_000, 401_000]) await playback.seek(t);
  assert.deepEqual(server.spans, [10_000, 10_000]);

  await playback.prefetch();
  server.up = false;
  for (const t of [310_000, END]) await playback.seek(t);
  assert.deepEqual([playback.t, playback.problem], [END, null]);
});

test("the picture stays during a seek, and a late reply does not undo a newer one", async () => {
  const { playback, server } = await openPlayback();
  await playback.seek(7000);
  const release = hold(server);
  const far = playback.seek(400_000);
  assert.deepEqual([playback.waiting, playback.step(16).model.count], [true, 7]);
  playback.seek(9000);
  assert.deepEqual([playback.waiting, playback.step(0).model.count], [false, 9]);
  release();
  await far;
  assert.deepEqual([playback.t, playback.step(0).model.count], [9000, 9]);
});

test("play at 16× from a seek never waits, and no event of an overlap counts twice", async () => {
  const { playback } = await openPlayback({ startMs: STRETCH_MS - 3000 });
  const { cues, stalls } = await playToEnd(playback, 16 * 16);
  assert.deepEqual([cues, stalls, playback.step(0).model.count], [303, 0, END / 1000]);
});

test("seeks, steps and play, mixed while replies are late, agree with straight play", async () => {
  const { playback, server } = await openPlayback({ startMs: 0, everyMs: 16, end: 20 * END });
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const moves = [
    () => playback.seek(below(playback.end)),
    () => playback.seek(playback.t + below(20_000) - 10_000),
    () => playback.stepFrame(below(2) ? 1 : -1),
    () => playback.step(below(30_000)),
    () => playback.prefetch(),
    settled,
  ];
  for (let round = 0; round < 150; round++) {
    const release = hold(server);
    for (let count = below(5); count >= 0; count--) moves[below(moves.length)]();
    release();
    await settled();
    assert.equal(playback.step(0).model.count, Math.floor(playback.t / 16), `round ${round}`);
  }
});

test("a step goes from frame to frame both ways, through pauses of many stretches", async () => {
  const { playback } = await openPlayback({ startMs: 0, everyMs: 400_000, end: 900_000 });
  const visited = [];
  for (const way of [1, 1, 1, 1, -1, -1, -1, -1]) {
    await playback.stepFrame(way);
    await settled();
    visited.push(playback.t / 1000);
  }
  assert.deepEqual(visited, [400, 800, 900, 900, 800, 400, 0, 0]);
});

test("a step into a pause of days stops on the way", async () => {
  const { playback, server } = await openPlayback({ everyMs: 1e9, end: 2e9 });
  await playback.stepFrame(1);
  assert.deepEqual([playback.t, server.asked.length], [600_000, 4]);
});

test("skipping pauses plays every move, in a fraction of the frames", async () => {
  const { playback } = await openPlayback({ startMs: 0, everyMs: 90_000 });
  playback.skipsPauses = true;
  const { cues, steps } = await playToEnd(playback, 100);
  assert.equal(cues, 5);
  assert.ok(steps > 5 * 10 && steps < 100, `${steps} frames`);
});

test("a playhead that stands on a turn-based move shows that move finished", async () => {
  const { playback } = await openPlayback({ everyMs: 400 });
  playback.finishesMoves = true;
  await playback.stepFrame(1);
  const { t, model } = playback.step(0);
  assert.deepEqual([playback.t, t, model.count], [400, 800, 1]);
});

test("the inputs around the playhead run across stretches, each once", async () => {
  const { playback } = await openPlayback({ startMs: STRETCH_MS, everyMs: 20_000 });
  await playback.prefetch();
  const seconds = (inputs) => inputs.map(([t]) => t / 1000);
  const { past, coming } = playback.inputsAround(2);
  assert.deepEqual([...seconds(past), ...seconds(coming)], [120, 140, 160, 180]);
});

test("a run of no length opens, steps and ends", async () => {
  const { playback } = await openPlayback({ startMs: 5000, end: 0 });
  for (const way of [1, -1]) await playback.stepFrame(way);
  await playback.prefetch();
  playback.step(16);
  assert.deepEqual([playback.t, playback.waiting], [0, false]);
});
