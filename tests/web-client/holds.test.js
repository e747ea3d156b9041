import assert from "node:assert/strict";
import { test } from "node:test";
import { CONFIG } from "../../web-client/games/blackpowder/look.js";
import { folding } from "../../web-client/games/blackpowder/model.js";
import { Playback } from "../../web-client/timeline/playback.js";

const STEP_MS = 50;
const round = (t, number) => [t, "round", number, ...Array(36).fill(0)];
const lost = (t) => [t, "decided", -5, 1, 0];
/** Its player skips the first verdict, glances at the second and studies the third. */
const EVENTS = [
  [lost(1000), round(1000, 2)],
  [lost(3000), round(3500, 3)],
  [lost(5000), round(14_000, 4)],
].flat();

function openPlayback() {
  const view = { phase: "duel", round: 1, wins: 0, losses: 0, results: [] };
  const frames = EVENTS.map((event) => ({ t: event[0], events: [event] }));
  const reply = { config: {}, end: 15_000, from: 0, to: 15_000, view, frames };
  return Playback.open(async () => reply, folding);
}

test("a replay shows each verdict for long enough to read, and a slow one no longer", async () => {
  const playback = await openPlayback();
  const shownMs = [0, 0, 0];
  while (playback.t < playback.end) {
    const { model } = playback.step(STEP_MS);
    if (model.phase === "verdict") shownMs[model.round - 1] += STEP_MS;
  }
  for (const [index, wanted] of [CONFIG.endHoldMs, CONFIG.endHoldMs, 9000].entries()) {
    assert.ok(Math.abs(shownMs[index] - wanted) <= 2 * STEP_MS, String(shownMs));
  }
});

test("a seek and a step stop on a verdict that its player skipped", async () => {
  const playback = await openPlayback();
  const phase = () => playback.step(0).model.phase;
  await playback.seek(1000);
  assert.equal(phase(), "verdict");
  await playback.stepFrame(1);
  assert.equal(phase(), "hire");
  await playback.stepFrame(-1);
  assert.equal(phase(), "verdict");
});
