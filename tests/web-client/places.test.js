import assert from "node:assert/strict";
import { test } from "node:test";
import { podiumSteps } from "../../web-client/tournaments/podium.js";
import { hasPodium, resultText } from "../../web-client/tournaments/wording.js";

const CUP = { format: "elimination", state: "finished", rounds: 2, rounds_played: 2 };
const WINNER = { score: 2, tiebreak: [0], losses: 0 };
const FINALIST = { score: 1, tiebreak: [0], losses: 1 };
const THIRD = { score: 0, tiebreak: [1], losses: 1 };
const FOURTH = { score: 0, tiebreak: [0], losses: 2 };

const titles = (...placings) =>
  placings.map((placing, at) => resultText(CUP, { ...placing, rank: at + 1 }, []));

test("a knockout's titles stay with those who earned them", () => {
  assert.deepEqual(titles(WINNER, FINALIST, THIRD), ["Winner", "Finalist", "Third place"]);
  assert.deepEqual(titles(WINNER, THIRD, FOURTH), ["Winner", "Won the play-off", "Semi-finalist"]);
  assert.deepEqual(titles(FINALIST, THIRD), ["Finalist", "Won the play-off"]);
  assert.equal(titles(WINNER, FINALIST, { ...FOURTH, losses: 1 })[2], "Third place");
});

test("players who are level share a step of the podium", () => {
  const steps = (...ranks) =>
    podiumSteps(ranks.map((rank) => ({ rank }))).map((step) => step.map(({ rank }) => rank).join());
  assert.deepEqual(steps(1, 1, 3, 3, 5), ["1,1", "3,3"]);
  assert.deepEqual(steps(1, 1, 1, 1, 5), ["1,1,1,1"]);
});

test("there is no podium before a duel", () => {
  assert.equal(hasPodium({ ...CUP, rounds_played: 0 }, { size: 4 }), false);
  assert.equal(hasPodium({ ...CUP, rounds_played: 1 }, { size: 4 }), true);
});
