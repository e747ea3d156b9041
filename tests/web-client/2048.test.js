import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { folding, rowsOf, winningTile } from "../../web-client/games/2048/model.js";
import { spritesAt } from "../../web-client/games/2048/motion.js";
import { sounds } from "../../web-client/games/2048/sounds.js";
import { paintOf } from "../../web-client/games/2048/tiles.js";
import { checkFolding } from "../support/folding.js";

const PACE = { slideMs: 100, popMs: 100, popPercent: 20, appearMs: 100 };
const VALUES = Array.from({ length: 31 }, (_, index) => 2 ** (index + 1));

function project(board) {
  const { score, moves, won, stuck } = board;
  return { rows: rowsOf(board), score, moves, won, stuck };
}

/** A 3×3 board with this top row, after some events. */
function boardAfter(row, ...events) {
  const rows = [row, [0, 0, 0], [0, 0, 0]];
  const board = folding.fromView({ board: rows, score: 0, moves: 0, won: false, stuck: false });
  for (const event of events) folding.apply(board, event);
  return board;
}

const drawn = (board, t, pace = PACE) =>
  spritesAt(board, t, pace)
    .map(({ value, x, y }) => [value, x, y])
    .sort();

const JOIN_LEFT = [
  [1000, "slid", 2, 1, 2, 0, 0, 0],
  [1000, "merged", 0, 0, 4, 4],
  [1000, "appeared", 2, 2, 2],
];

describe("2048's model", () => {
  test("the events of a whole game fold into its views", () => {
    const args = ["--set", "size=3", "--set", "goal=32"];
    const seen = checkFolding("2048", folding, { args, project, untilMs: 600_000, stepMs: 1000 });
    assert.deepEqual([...seen].sort(), ["appeared", "merged", "slid", "stuck", "won"]);
  });

  test("so do rows of equal tiles, the largest among them", () => {
    const board = [
      [2, 2, 2, 2],
      [2, 2, 4, 0],
      [2 ** 30, 2 ** 30, 0, 0],
      [4, 0, 4, 4],
    ];
    const lines = ["left", "up", "right", "down"].map((way) => ({ act: [way] }));
    const args = ["--set", `board=${JSON.stringify(board)}`];
    assert.ok(checkFolding("2048", folding, { args, project, lines }).has("merged"));
  });
});

describe("2048's motion", () => {
  test("two tiles slide together, swell as one, and then the new tile appears", () => {
    const board = boardAfter([2, 0, 2], ...JOIN_LEFT);
    assert.deepEqual(drawn(board, 1000), [
      [2, 0, 0],
      [2, 2, 0],
    ]);
    assert.deepEqual(drawn(board, 1050), [
      [2, 0, 0],
      [2, 0.25, 0],
    ]);
    assert.equal(spritesAt(board, 1125, PACE).at(-1).scale, 1.2);
    assert.deepEqual(drawn(board, 1200), [
      [2, 2, 2],
      [4, 0, 0],
    ]);
    assert.ok(spritesAt(board, 1200, PACE).every(({ scale }) => scale === 1));
  });

  test("a move made during another moves no tile by a jump", () => {
    const board = boardAfter([2, 0, 2], ...JOIN_LEFT);
    const before = drawn(board, 1050);
    folding.apply(board, [1050, "slid", 1, 2, 0, 0, 0, 2]);
    assert.deepEqual(drawn(board, 1050), before);
    assert.deepEqual(drawn(board, 1300), [
      [2, 2, 2],
      [4, 0, 2],
    ]);
  });

  test("with every duration at zero, a move is drawn finished", () => {
    const pace = { slideMs: 0, popMs: 0, popPercent: 20, appearMs: 0 };
    const board = boardAfter([2, 0, 2], ...JOIN_LEFT);
    assert.deepEqual(drawn(board, 1000, pace), [
      [2, 2, 2],
      [4, 0, 0],
    ]);
  });
});

describe("2048's tiles", () => {
  const file = new URL("../../sim/games/2048/2048.json", import.meta.url);
  const { config } = JSON.parse(readFileSync(file, "utf8"));

  function luminance(rgb) {
    const [red, green, blue] = rgb.map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }

  test("every number has AA contrast", () => {
    for (const value of VALUES) {
      const { face, ink } = paintOf(config.palette, value);
      const ratio = luminance(face) / luminance(ink.match(/\d+/g).slice(0, 3));
      assert.ok(Math.max(ratio, 1 / ratio) >= 4.5, String(value));
    }
  });

  test("a larger merge never rings lower, and none is shrill", () => {
    const pitches = VALUES.slice(1).map((value) => sounds([0, "merged", 0, 0, value, 0])[0].hz);
    assert.ok(pitches.every((hz, index) => hz >= (pitches[index - 1] ?? 0) && hz < 2000));
  });
});

test("a goal that no tile can have is shown as the tile that wins", () => {
  assert.deepEqual([8, 672, 2048, 2049].map(winningTile), [8, 1024, 2048, 4096]);
});
