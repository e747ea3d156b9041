import assert from "node:assert/strict";
import { test } from "node:test";
import { DISPLAY_DELAY_MS, DisplayClock } from "../../web-client/connection/clock.js";

/** Reads the clock every `frameMs`, while a frame sent every 100 ms arrives after `lagOf(t)`. */
function watch({ frameMs, untilMs, lagOf }) {
  const clock = new DisplayClock(0);
  const readings = [];
  let sent = 0;
  for (let now = 0; now <= untilMs; now += frameMs) {
    for (; sent + lagOf(sent) <= now; sent += 100) clock.sample(sent, sent + lagOf(sent));
    readings.push({ now, t: clock.read(now) });
  }
  return readings;
}

test("the clock holds until the first message", () => {
  assert.equal(new DisplayClock(0).read(5000), 0);
});

test("60 Hz and 144 Hz show the same time, one display delay behind arrivals", () => {
  for (const frameMs of [1000 / 60, 1000 / 144]) {
    const { now, t } = watch({ frameMs, untilMs: 2000, lagOf: () => 20 }).at(-1);
    assert.ok(Math.abs(now - 20 - DISPLAY_DELAY_MS - t) < 0.001);
  }
});

test("jitter does not change the pace", () => {
  const readings = watch({ frameMs: 10, untilMs: 9000, lagOf: (t) => (t % 300 ? 50 : 20) });
  const steps = readings.slice(11).map(({ t }, index) => t - readings[index + 10].t);
  assert.deepEqual(new Set(steps), new Set([10]));
});

test("a slower route is followed gently, and time never runs backwards", () => {
  const readings = watch({ frameMs: 10, untilMs: 12_000, lagOf: (t) => (t < 1000 ? 10 : 160) });
  readings.slice(11).forEach(({ t }, index) => assert.ok(t - readings[index + 10].t >= 9));
  const { now, t } = readings.at(-1);
  assert.ok(Math.abs(now - 160 - DISPLAY_DELAY_MS - t) < 1);
});

test("a slow first message does not keep the display outside the server's allowance", () => {
  const clock = new DisplayClock(0);
  clock.sample(0, 500);
  clock.sample(500, 505);
  assert.ok(505 - clock.read(505) < 100);
});

test("after a freeze the clock shows the present, not the backlog", () => {
  const clock = new DisplayClock(0);
  clock.sample(0, 0);
  clock.sample(100, 60_000);
  assert.ok(clock.read(60_000) > 59_900);
});
