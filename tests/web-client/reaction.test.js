import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { folding } from "../../web-client/games/reaction/model.js";
import { Stopwatch } from "../../web-client/games/reaction/stopwatch.js";
import { narrate } from "../../web-client/games/reaction/wording.js";
import { checkFolding } from "../support/folding.js";

describe("folding the server's events", () => {
  test("gives its view at every moment of the bot's run", () => {
    const seen = checkFolding("reaction", folding);
    assert.deepEqual([...seen], ["waiting", "green", "timed", "done"]);
  });

  test("gives its view through early clicks, up to the one that unranks", () => {
    const click = (wait) => ({ act: ["click"], wait });
    const lines = [500, 0, 1050, 0, 10, 0, 1200, 0].map(click);
    const args = ["--set", "shortest_ms=1000", "--set", "longest_ms=1000"];
    const ranks = new Set();
    const project = (model) => (ranks.add(model.ranked), model);
    assert.ok(checkFolding("reaction", folding, { args, lines, project }).has("early"));
    assert.deepEqual([...ranks], [true, false]);
  });
});

describe("the stopwatch", () => {
  const WAITING = { phase: "waiting", since: 0 };
  const GREEN = { phase: "green", since: 2000 };

  test("counts from the first green picture, however late that was", () => {
    const stopwatch = new Stopwatch();
    stopwatch.see(WAITING, false, 7000);
    for (const now of [7090.4, 7107, 7123]) assert.ok(stopwatch.see(GREEN, false, now));
    assert.deepEqual(stopwatch.click(7303.2), [["click"], 2213]);
    assert.ok(stopwatch.see(GREEN, true, 7310), "green stays until the answer");
  });

  test("starts afresh for a green at the same game time in the next run", () => {
    const stopwatch = new Stopwatch();
    stopwatch.see(GREEN, false, 100);
    stopwatch.see(WAITING, false, 5000);
    stopwatch.see(GREEN, false, 9000);
    assert.deepEqual(stopwatch.click(9200), [["click"], 2200]);
  });

  test("holds back the green while an early click is unanswered, and only then", () => {
    const stopwatch = new Stopwatch();
    stopwatch.see(WAITING, false, 100);
    assert.deepEqual(stopwatch.click(105), [["early"]]);
    assert.equal(stopwatch.see(GREEN, true, 116), false);
    assert.ok(stopwatch.jumped);
    stopwatch.see({ phase: "early", since: 2000 }, false, 133);
    assert.deepEqual(stopwatch.click(900), [["click"]]);
    assert.equal(stopwatch.jumped, false);
  });

  test("calls a click early if it was made before the green and handled after it", () => {
    const stopwatch = new Stopwatch();
    stopwatch.see(GREEN, false, 500);
    assert.deepEqual(stopwatch.click(490), [["early"]]);
    assert.equal(stopwatch.see(GREEN, true, 516), false);
  });
});

test("a screen reader hears the green, each time and the loss of a rank", () => {
  const hear = (...event) => narrate([0, ...event], { times: [250, 213], tries: 5 });
  assert.equal(hear("green"), "Click!");
  assert.equal(hear("timed", 213, 232, 213), "213 ms. That was try 2 of 5.");
  assert.doesNotMatch(hear("early", 2, 1), /ranked|\d/);
  assert.match(hear("early", 3, 0), /^Too soon! Not ranked/);
});
