import assert from "node:assert/strict";
import { test } from "node:test";
import { cannotRankText } from "../../web-client/files/verdict-text.js";
import { outcomeText } from "../../web-client/format/outcome-text.js";

const reaction = { needs_finish: true, score: { unit: "ms", scale: 1, better: "lower" } };
const typing = { needs_finish: true, score: { unit: "WPM", scale: 10, better: "higher" } };
const snake = { needs_finish: false, score: { unit: "points", scale: 1, better: "higher" } };
const run = (reason, score, ranked) => ({ reason, scores: [score], ranked: [ranked] });

test("a run that stops early has no score in a game that needs finishing", () => {
  assert.equal(outcomeText(run("quit", 0, false), reaction), "Unfinished");
  assert.equal(outcomeText(run("limit", 3988, false), typing), "Unfinished");
  assert.equal(outcomeText(run("finished", 250, false), reaction), "250 ms");
  assert.equal(outcomeText(run("quit", 3, false), snake), "3 points");
});

test("an older catalogue, or none, still shows no unfinished run as a score", () => {
  assert.equal(outcomeText(run("quit", 0, false), { score: reaction.score }), "Unfinished");
  assert.equal(outcomeText(run("quit", 1, false)), "Unfinished");
  assert.equal(outcomeText(run("quit", 7, true)), "7");
});

test("an attempt or a receipt is read as a run is", () => {
  assert.equal(outcomeText({ reason: "quit", score: 0, ranked: false }, reaction), "Unfinished");
  assert.equal(outcomeText({ score: 250, ranked: true }, reaction), "250 ms");
  assert.equal(outcomeText({ score: 3, ranked: false }, snake), "3 points");
});

test("a verdict says when a valid run cannot rank", () => {
  assert.match(cannotRankText(run("quit", 0, false), reaction), /not finished.*cannot rank/);
  assert.match(cannotRankText(run("finished", 9, false), snake), /cannot rank/);
  assert.equal(cannotRankText(run("quit", 9, true), snake), null);
});
