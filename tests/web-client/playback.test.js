import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { Playback, STRETCH_MS } from "../../web-client/connection/playback.js";

const END = 3 * STRETCH_MS;
/** A run with one event a second, whose model counts them. */
const counting = {
  fromView: (count) => ({ count }),
  copy: (model) => ({ ...model }),
  apply: (model) => model.count++,
};

async function openPlayback() {
  const server = { asked: [], up: true };
  const playback = await Playback.open(async (from, to) => {
    if (!server.up) throw new Error("down");
    server.asked.push(from);
    const frames = [];
    for (let t = from + 1000; t <= to; t += 1000) frames.push({ t, events: [[t, "tick"]] });
    return { config: {}, end: END, from, to, view: from / 1000, frames };
  }, counting);
  return { playback, server };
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
  await Promise.all([playback.seek(5), playback.seek(STRETCH_MS + 5), playback.seek(END - 5)]);
  assert.equal(playback.t, END - 5);
  assert.deepEqual(server.asked, [0, 2 * STRETCH_MS]);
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
