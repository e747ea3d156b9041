import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import {
  exitOf,
  linearAxis,
  logAxis,
  microsAtKnee,
} from "../../web-client/games/snake/lab/axes.js";
import { cellsOf, figureText, withFindings } from "../../web-client/games/snake/lab/points.js";
import { Script, STEP_MS } from "../../web-client/games/snake/lab/script.js";
import { headline, verdict } from "../../web-client/games/snake/lab/words.js";
import { Problem } from "../../web-client/protocol/problem.js";

const COST = { guesses: 100, most: 1, stops: 0, pick_ps: 4000 };

const batch = (taken, retry = {}, picks = 100) => ({
  taken,
  picks,
  retry: { ...COST, ...retry },
  set: { ...COST, guesses: picks },
});

const pointsOf = (...batches) =>
  batches.reduce((points, each) => withFindings(points, { side: 100, points: [each] }), []);

/** A script of three steps, before a server that answers when the test says. */
function bench(inSight = async () => {}) {
  const [asked, waits, heard, replies] = [[], [], [], []];
  const ask = (request) => {
    asked.push(request);
    return new Promise((resolve, reject) => replies.push({ resolve, reject, request }));
  };
  const pause = async (ms) => ms !== STEP_MS && waits.push(ms);
  const listener = {
    stepped: (step) => heard.push(step),
    delayed: () => heard.push("delayed"),
    failed: ({ code }) => heard.push(code),
  };
  /** Answers the oldest request: with its step, or else with a problem of this code. */
  async function answer(code) {
    await settle();
    const { resolve, reject, request } = replies.shift();
    if (code) reject(new Problem(code, "no"));
    else resolve({ seed: "chosen", data: request.from });
    await settle();
  }
  const script = new Script(undefined, 3, { ask, pause, inSight }, listener);
  script.run();
  return { script, answer, asked, waits, heard, steps: () => asked.map(({ from }) => from) };
}

test("steps are asked for one at a time, on the seed of the first answer", async () => {
  const { script, answer, asked, heard } = bench();
  for (let step = 1; step <= 3; step++) await answer();
  assert.deepEqual(asked, [
    { seed: undefined, from: 1, to: 1 },
    { seed: "chosen", from: 2, to: 2 },
    { seed: "chosen", from: 3, to: 3 },
  ]);
  assert.deepEqual([heard, script.finished, script.running], [[1, 2, 3], true, false]);
});

test("a busy server is asked again after longer and longer waits", async () => {
  const { answer, steps, waits, heard } = bench();
  for (let tries = 0; tries < 6; tries++) await answer(tries % 2 ? "busy" : "rate_limited");
  await answer();
  await answer("busy");
  assert.deepEqual(waits, [500, 1000, 2000, 4000, 8000, 8000, 500]);
  assert.deepEqual(heard.slice(-3), ["delayed", 1, "delayed"]);
  assert.deepEqual(steps(), [1, 1, 1, 1, 1, 1, 1, 2, 2]);
});

test("any other failure stops the script, which can go on from that step", async () => {
  const { script, answer, steps, heard } = bench();
  await answer();
  await answer("server_down");
  assert.deepEqual([heard, steps(), script.running], [[1, "server_down"], [1, 2], false]);
  script.run();
  await answer();
  assert.deepEqual(heard, [1, "server_down", 2]);
});

test("stopping and going on while an answer is on its way counts no step twice", async () => {
  const { script, answer, steps, heard } = bench();
  await answer();
  script.stop();
  script.run();
  await answer();
  await answer();
  assert.deepEqual(heard, [1, 2]);
  assert.deepEqual(steps(), [1, 2, 2, 3]);
});

test("a hidden page asks nothing, nor does one that was stopped meanwhile", async () => {
  for (const stopped of [false, true]) {
    const sight = [];
    const { script, steps } = bench(() => new Promise((show) => sight.push(show)));
    await settle();
    assert.deepEqual(steps(), []);
    if (stopped) script.stop();
    sight[0]();
    await settle();
    assert.deepEqual(steps(), stopped ? [] : [1]);
  }
});

test("batches at one fullness add up to one point, with times weighed by their picks", () => {
  const points = pointsOf(
    batch(9980),
    batch(9990, { guesses: 900, most: 10_000, stops: 2, pick_ps: 1000 }, 100),
    batch(9990, { guesses: 700, most: 8000, stops: 1, pick_ps: 5000 }, 300),
  );
  assert.deepEqual(
    points.map(({ full, picks }) => `${full} ${picks}`),
    ["0.998 100", "0.999 400"],
  );
  assert.deepEqual(points[1].retry, { guesses: 1600, most: 10_000, stops: 3, pick_ps: 4000 });
});

test("the grid's digits are read high bit first", () => {
  assert.equal(cellsOf("8e1").map(Number).join(""), "100011100001");
});

test("a figure keeps three digits, or all of its whole ones", () => {
  const texts = [0, 0.004_126, 0.1 + 0.2, 1, 19.96, 99.97, 1002.4].map(figureText);
  assert.deepEqual(texts, ["0", "0.00413", "0.3", "1", "20", "100", "1,002"]);
});

test("a linear scale ends a little above the value that it must hold", () => {
  assert.deepEqual(linearAxis(20).ticks, [0, 5, 10, 15, 20, 25]);
  for (let value = 0.001; value < 100; value *= 1.07) {
    const { place, ticks } = linearAxis(value);
    assert.ok(place(value) > 0.6 && place(value) < 0.9 && ticks.length <= 7, String(value));
  }
});

test("a logarithmic scale spans whole powers of ten, with zero at its foot", () => {
  const { place, ticks } = logAxis([0, 3, 700]);
  assert.deepEqual(ticks, [1, 10, 100, 1000]);
  assert.deepEqual([0, 1, 1000].map(place), [0, 0, 1]);
});

test("the scale of times heeds neither an interrupted step nor any beyond 95%", () => {
  const steady = [9100, 9200, 9300, 9400].map((taken) => batch(taken, { pick_ps: 250_000 }));
  const slow = [9500, 9600, 9700, 9800].map((taken) => batch(taken, { pick_ps: 9_000_000 }));
  assert.equal(microsAtKnee(pointsOf(...steady, ...slow)), 5);
});

test("a line leaves the scale where it last crosses the top", () => {
  const line = (...heights) => heights.map((height, x) => [x, height]);
  assert.equal(exitOf(line(0, 3, 1)), null);
  assert.equal(exitOf(line(0, 3, 0.5, 2.5, 9)), 2.25);
  assert.equal(exitOf(line(2, 3)), 0);
});

test("the headline gives no ratio of times if the set's was too short to measure", () => {
  const [point] = pointsOf(batch(9990, { guesses: 100_240, pick_ps: 2_000_000 }));
  assert.deepEqual(headline(point), { full: "99.9%", guesses: "1,002×", time: "500×" });
  assert.equal(headline({ ...point, set: { ...point.set, pick_ps: 0 } }).time, false);
});

test("the verdict counts the stops, and owns up to a run with none", () => {
  const after = (stops) => verdict(pointsOf(batch(9990, { stops }, 200_000)), 10_000);
  assert.match(after(9), /stopped guess-and-retry 9 times/);
  assert.match(after(1), /once/);
  assert.match(after(0), /never fired.*one seed in 8,000/);
});
