import assert from "node:assert/strict";
import { test } from "node:test";
import { clockText, counted, scoreWithUnit } from "../../web-client/format/figures.js";
import { PersonalBest } from "../../web-client/play/personal-best.js";

test("a score is shown in its own unit and scale", () => {
  assert.equal(scoreWithUnit(1, { unit: "points", scale: 1 }), "1 point");
  assert.equal(scoreWithUnit(0, { unit: "points", scale: 1 }), "0 points");
  assert.equal(scoreWithUnit(1, { unit: "ms", scale: 1 }), "1 ms");
  assert.equal(scoreWithUnit(6250, { unit: "WPM", scale: 100 }), "62.50 WPM");
});

test("a count takes the plural unless it is one", () => {
  const counts = [counted(0, "run"), counted(1, "run"), counted(1200, "entry", "entries")];
  assert.deepEqual(counts, ["0 runs", "1 run", "1,200 entries"]);
});

test("a time shows hours only when it has them", () => {
  assert.deepEqual([7999, 750_000, 3_723_000].map(clockText), ["0:07", "12:30", "1:02:03"]);
});

test("a best follows the game's direction, and equalling it is not a new one", () => {
  const info = { id: "timed", rules: 1, score: { better: "lower" }, tiebreaks: [] };
  const best = new PersonalBest(info, "any");
  const runs = [
    { run: "a", scores: [300], best: 300 },
    { run: "b", scores: [350], best: 300 },
    { run: "c", scores: [300], best: 300 },
    { run: "d", scores: [250], best: 250 },
  ];
  const news = runs.map((ended) => best.record(ended));
  assert.deepEqual([news, best.score], [[true, false, false, true], 250]);
});

test("an equal score with a better tiebreak is a new best", () => {
  const tiebreaks = [{ better: "lower" }, { better: "higher" }];
  const info = { id: "tied", rules: 1, score: { better: "higher" }, tiebreaks };
  const best = new PersonalBest(info, "any");
  best.adopt({ run: "old", score: 5, tiebreak: [1, 40] });
  const isNew = (run, ...tiebreak) =>
    best.record({ run, scores: [5], tiebreaks: [tiebreak], best: 5 });
  const news = [isNew("a", 2, 90), isNew("b", 1, 40), isNew("c", 1, 41), isNew("d", 0, 0)];
  assert.deepEqual(news, [false, false, true, true]);
});
