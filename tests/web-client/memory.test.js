import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { poseOf } from "../../web-client/games/memory/cards.js";
import { cellsOf } from "../../web-client/games/memory/layout.js";
import { elapsedMs, folding } from "../../web-client/games/memory/model.js";
import { cardLabel, faceOf } from "../../web-client/games/memory/wording.js";
import { checkFolding } from "../support/folding.js";

const project = (memory) => ({
  ...memory,
  cards: memory.cards.map(({ face, up, pairedAt }) => [up ? face : null, pairedAt !== null]),
});

describe("Memory's model", () => {
  for (const args of [[], ["--preset", "large"], ["--set", "width=5", "--set", "height=2"]]) {
    test(`follows the bot to its win ${args.join(" ")}`, () => {
      const seen = checkFolding("memory", folding, { args, project, untilMs: 1e6, stepMs: 300 });
      assert.deepEqual([...seen].sort(), ["flipped", "hidden", "matched", "missed", "won"]);
    });
  }

  test("the timer runs from the first flip, and stops at the win", () => {
    assert.equal(elapsedMs({ startedAt: null, wonAt: null }, 9000), 0);
    assert.equal(elapsedMs({ startedAt: 2000, wonAt: null }, 9000), 7000);
    assert.equal(elapsedMs({ startedAt: 2000, wonAt: 5000 }, 9000), 3000);
  });
});

describe("Memory's look and voice", () => {
  test("every board fits under the figures", () => {
    for (let width = 2; width <= 6; width++) {
      for (let height = 2; height <= 6; height++) {
        const { left, top, width: side } = cellsOf({ width, height });
        const margins = [left, top - 13, 100 - left - width * side, 100 - top - height * side];
        assert.ok(Math.min(...margins) > 0, `${width}×${height}`);
      }
    }
  });

  test("a card shows its face only on the near side of a turn", () => {
    const faces = (up) =>
      [0, 200, 300].map((t) => poseOf({ face: 3, up, turnedAt: 0 }, t, 300).face);
    assert.deepEqual(faces(true), [null, 3, 3]);
    assert.deepEqual(faces(false), [3, null, null]);
  });

  test("a card that has turned back does not keep its face's name", () => {
    const config = { faces: [["🦊", "fox"]] };
    const label = (card) =>
      cardLabel({ width: 2, cards: [{}, {}, { face: 0, ...card }] }, 2, config);
    assert.equal(label({ up: true, pairedAt: null }), "Row 2, column 1: fox");
    assert.equal(label({ up: true, pairedAt: 0 }), "Row 2, column 1: fox, paired");
    assert.equal(label({ up: false, pairedAt: null }), "Row 2, column 1: face down");
  });

  test("a face that the config lacks or garbles is a number", () => {
    for (const faces of [undefined, 7, "ab", [], [null, null], [[], [1, 2]]]) {
      assert.deepEqual(faceOf({ faces }, 1), { emoji: "2", name: "number 2" });
    }
  });
});
