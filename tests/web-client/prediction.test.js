import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { folding as flappy } from "../../web-client/games/flappy/model.js";
import { tumblingPose } from "../../web-client/games/flappy/pose.js";
import { predictionRules as bird } from "../../web-client/games/flappy/prediction.js";
import { folding as snake, headOf } from "../../web-client/games/snake/model.js";
import { bent, poseAt } from "../../web-client/games/snake/pose.js";
import { predictionRules as turns } from "../../web-client/games/snake/prediction.js";
import { LONGEST_PREDICTION_MS, Prediction } from "../../web-client/parts/prediction.js";
import { Timeline } from "../../web-client/timeline/timeline.js";
import { seededRandom } from "../support/chance.js";
import { jsonLines, tickproof } from "../support/command.js";
import { temporaryPath } from "../support/server.js";

const FLAPPY = { id: "flappy", folding: flappy, predictionRules: bird, flags: [] };
/** A guess does not know that a meal speeds the snake up. */
const SNAKE = {
  id: "snake",
  folding: snake,
  predictionRules: turns,
  flags: ["--set", "speedup_ms=0"],
};

function botRun({ id, flags }, seed) {
  const file = temporaryPath("run.json");
  tickproof(["bot", id, ...flags, "--seed", seed, "--out", file]);
  const { config, inputs } = JSON.parse(readFileSync(file, "utf8"));
  return { config, inputs: inputs.map(([at, , ...act]) => ({ at, act })) };
}

/** What the real rules say of a whole run, having heard none of the inputs, then one, and so on. */
function worlds({ id, folding, flags }, seed, inputs, ms) {
  const scripts = Array.from({ length: inputs.length + 1 }, (_, heard) => {
    const times = [0, ...inputs.slice(0, heard).map(({ at }) => at), ms];
    const waits = times.slice(1).map((t, index) => ({ wait: t - times[index] }));
    return [{ reset: seed }, ...waits.map((wait, k) => ({ act: inputs[k - 1]?.act, ...wait }))];
  });
  const input = scripts.flat().map((line) => `${JSON.stringify(line)}\n`);
  const options = { input: input.join(""), maxBuffer: 1 << 28 };
  const [, ...replies] = jsonLines(tickproof(["play", id, ...flags], options).stdout);
  return scripts.map(({ length }) => {
    const [first, ...steps] = replies.splice(0, length);
    const timeline = new Timeline(folding, first.view, 0);
    timeline.append(steps.flatMap(({ events }) => events));
    return timeline;
  });
}

/**
 * Every picture of a run whose inputs are answered after `roundTripMs`, and apply `lateMs` late.
 * Each has the model that is `drawn`, the one `told` so far, and the `truth` once all is heard.
 */
function watch(game, inputs, { seed = "a", ms, roundTripMs = 190, lateMs = 0, hz = 60 }) {
  const applied = inputs.map(({ act, at }) => ({ act, at: at + lateMs }));
  const timelines = worlds(game, seed, applied, ms);
  const prediction = new Prediction(
    game.predictionRules,
    (game.config ??= botRun(game, "a").config),
  );
  const pictures = [];
  for (let t = 0; t < ms; t += 1000 / hz) {
    const sent = inputs.filter(({ at }) => at < t);
    const pending = sent.filter(({ at }) => t < at + roundTripMs);
    const [told, truth] = [sent.length - pending.length, sent.length].map((k) => timelines[k]);
    for (const timeline of [told, truth]) timeline.advance(t);
    const scene = { model: told.model, t, pending, rewind: (at) => told.rewind(at) };
    const models = { drawn: prediction.picture(scene, t), told: told.model, truth: truth.model };
    pictures.push({ t, ...structuredClone(models) });
  }
  return pictures;
}

const press = (verb, at) => ({ act: [verb], at });
const heightAt = (flight, t) => bird.placeAt(flight, t)[1];
const bodyOf = ({ trail, tail }) => trail.slice(tail);
const largestStep = (places) =>
  Math.max(
    ...places.slice(1).map(([x, y], last) => Math.hypot(x - places[last][0], y - places[last][1])),
  );

describe("the bird, ahead of the server", () => {
  for (const seed of ["a", "b", "c"]) {
    test(`is exactly where the server then puts it: seed ${seed}`, () => {
      const random = seededRandom(seed);
      const inputs = botRun(FLAPPY, seed)
        .inputs.filter(({ at }) => at < 6000)
        .map(({ at }) => press("flap", at + Math.floor(16 * random())));
      const pictures = watch(FLAPPY, inputs, { seed, ms: 6100 });
      for (const { t, drawn, truth } of pictures) {
        assert.deepEqual(bird.placeAt(drawn, t), bird.placeAt(truth, t), `at ${t}`);
        assert.deepEqual([drawn.velocity, drawn.pipes], [truth.velocity, truth.pipes], `at ${t}`);
      }
      assert.ok(pictures.some(({ drawn, told }) => Math.abs(drawn.y - told.y) > 50));
    });
  }

  test("is so with several flaps on their way, and at the top of the sky", () => {
    const inputs = Array.from({ length: 20 }, (_, index) => press("flap", 70 * index));
    const pictures = watch(FLAPPY, inputs, { ms: 1600 });
    for (const { drawn, truth } of pictures) assert.equal(drawn.y, truth.y);
    assert.ok(pictures.some(({ drawn }) => drawn.y === 14));
  });

  test("rises in the next picture, and shows no crash that the flap undoes", () => {
    const pictures = watch(FLAPPY, [press("flap", 650)], { ms: 1000 });
    const next = pictures.find(({ t }) => t > 651);
    assert.ok(heightAt(next.drawn, next.t) < heightAt(next.told, next.t) - 5);
    assert.ok(pictures.some(({ told }) => told.ending));
    assert.ok(pictures.every(({ drawn }) => !drawn.ending));
  });

  test("eases down to a flap that came too late, alike at any rate of pictures", () => {
    const errors = [60, 240].map((hz) => {
      const link = { ms: 1100, roundTripMs: 300, lateMs: 96, hz };
      const pictures = watch(FLAPPY, [press("flap", 400)], link);
      const step = largestStep(pictures.map(({ t, drawn }) => bird.placeAt(drawn, t)));
      assert.ok(step < 1500 / hz, `a step of ${step} px at ${hz} Hz`);
      return [660, 745, 1050].map((from) => {
        const { t, drawn, truth } = pictures.find((picture) => picture.t > from);
        return heightAt(truth, t) - heightAt(drawn, t);
      });
    });
    for (const [before, during, after] of errors) {
      assert.ok(before > 40 && during > 5 && during < before / 2 && after < 0.1, `${errors}`);
    }
  });

  test("waits at a pipe for the server's word, and then tumbles from the start", () => {
    const inputs = Array.from({ length: 25 }, (_, index) => press("flap", 100 * index));
    const pictures = watch(FLAPPY, inputs, { ms: 2800 });
    const [hit, shown] = ["truth", "drawn"].map((model) => pictures.find((p) => p[model].ending));
    assert.ok(shown.t > hit.t + 50);
    for (const { drawn, truth } of pictures) assert.equal(drawn.scrolled, truth.scrolled);
    assert.equal(tumblingPose(shown.drawn, shown.t, 1, false).x, shown.drawn.x);
    assert.ok(pictures.every(({ t, drawn }) => Boolean(drawn.ending) === t >= shown.t));
  });

  test("stands still once a flap has gone unanswered for too long", () => {
    const pictures = watch(FLAPPY, [press("flap", 0)], { ms: 2000, roundTripMs: Infinity });
    const { movedAt, ending } = pictures.at(-1).drawn;
    assert.ok(movedAt > LONGEST_PREDICTION_MS - 16 && movedAt <= LONGEST_PREDICTION_MS && !ending);
  });
});

describe("the snake, ahead of the server", () => {
  for (const seed of ["a", "b", "c"]) {
    test(`turns and grows where the server then has it: seed ${seed}`, () => {
      const random = seededRandom(seed);
      const inputs = botRun(SNAKE, seed)
        .inputs.filter(({ at }) => at < 15_000)
        .map(({ at, act }) => ({ act, at: at + Math.floor(120 * random()) }));
      const pictures = watch(SNAKE, inputs, { seed, ms: 15_120 });
      for (const { t, drawn, truth } of pictures) {
        const seen = [bodyOf(drawn), drawn.turns, drawn.drift];
        assert.deepEqual(seen, [bodyOf(truth), truth.turns, [0, 0]], `at ${t}`);
      }
      assert.ok(pictures.some(({ drawn, told }) => `${headOf(drawn)}` !== `${headOf(told)}`));
      assert.ok(pictures.at(-1).drawn.score > 0);
    });
  }

  test("takes a U-turn in two ticks, and no turn that the server will refuse", () => {
    const inputs = ["right", "left", "up", "down", "left", "down"].map((verb) => press(verb, 250));
    const pictures = watch(SNAKE, inputs, { ms: 800, roundTripMs: 400 });
    for (const { drawn, truth } of pictures) assert.deepEqual(bodyOf(drawn), bodyOf(truth));
    assert.deepEqual(headOf(pictures.at(-1).drawn), [11, 11]);
  });

  test("shows no crash that a turn undoes, and hides none behind a turn that came after it", () => {
    const saved = watch(SNAKE, [press("up", 1550)], { ms: 2000 });
    assert.ok(saved.some(({ told }) => told.crash) && saved.every(({ drawn }) => !drawn.crash));
    for (const { drawn, told } of watch(SNAKE, [press("up", 1570)], { ms: 2000 })) {
      assert.deepEqual([drawn.crash, headOf(drawn)], [told.crash, headOf(told)]);
    }
  });

  test("slides over to a turn that came a cell too late", () => {
    const link = { ms: 1000, roundTripMs: 350, lateMs: 120 };
    const pictures = watch(SNAKE, [press("up", 250)], link);
    const stepOf = (dress) => largestStep(pictures.map((p) => poseAt(dress(p.drawn), p.t).head));
    assert.ok(stepOf((model) => model) > 1.2);
    assert.ok(stepOf(bent) < 0.5, `${stepOf(bent)}`);
    assert.deepEqual(pictures.at(-1).drawn.drift, [0, 0]);
  });

  test("does not turn before food that the server has revealed", () => {
    const view = { width: 9, height: 9, body: [2, 1, 0].map((x) => [x, 4]), food: [3, 4] };
    const model = snake.fromView({ ...view, dir: "right", turns: [], tick_ms: 100, moved_at: 0 });
    const later = [
      [100, "moved", 3, 4, 1],
      [100, "ate", 1, 1, 100],
      [100, "food", 7, 7],
    ];
    turns.carry(model, { inputs: [press("up", 50)], later, until: 200 });
    assert.deepEqual([headOf(model), model.food, model.score], [[3, 3], [7, 7], 1]);
  });
});
