// The games with no physics, scored again from their pages in docs/games/ alone.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { streamZero } from "../support/keystream.js";

/** One of `n`, and not `last`. */
function another(below, n, last) {
  if (last === undefined) return below(n);
  const drawn = below(n - 1);
  return drawn < last ? drawn : drawn + 1;
}

function twenty48({ size, board, four_percent }, inputs, below) {
  const places = [...Array(size * size).keys()];
  const cells = board.length > 0 ? board.flat() : places.map(() => 0);
  const addTile = () => {
    const empty = places.filter((place) => cells[place] === 0);
    const place = empty[below(empty.length)];
    cells[place] = below(100) < four_percent ? 4 : 2;
  };
  if (board.length === 0) [1, 2].forEach(addTile);

  let score = 0;
  for (const [, , verb] of inputs) {
    for (let number = 0; number < size; number++) {
      const across = verb === "left" || verb === "right";
      const line = places.filter((at) => (across ? Math.floor(at / size) : at % size) === number);
      if (verb === "right" || verb === "down") line.reverse();
      const tiles = line.map((place) => cells[place]).filter(Boolean);
      for (let i = 0; i + 1 < tiles.length; i++) {
        if (tiles[i] === tiles[i + 1]) score += tiles[i] += tiles.splice(i + 1, 1)[0];
      }
      line.forEach((place, i) => (cells[place] = tiles[i] ?? 0));
    }
    addTile();
  }
  return score;
}

function reaction({ shortest_ms, longest_ms, human_ms }, inputs, below) {
  const times = [];
  let drawn;
  for (let i = 0; i < inputs.length; i += 2) {
    drawn = another(below, longest_ms - shortest_ms + 1, drawn);
    const ms = inputs[i + 1][0] - (inputs[i][0] + shortest_ms + drawn);
    if (ms >= human_ms && inputs[i + 1][2] === "click") times.push(ms);
  }
  return Math.round(times.reduce((sum, ms) => sum + ms) / times.length);
}

function whack({ every_ms, first_stay_ms, last_stay_ms, duration_ms }, inputs, below) {
  let [hits, hole] = [0, undefined];
  for (let mole = 0; mole < 30; mole++) {
    const opens = 500 + mole * every_ms;
    const stay = first_stay_ms + Math.trunc(((last_stay_ms - first_stay_ms) * mole) / 29);
    const comes = opens + below(Math.min(every_ms, duration_ms - opens) - stay + 1);
    hole = another(below, 9, hole);
    const hitsIt = ([t, , , x, y]) => t >= comes && t < comes + stay && 3 * y + x === hole;
    if (inputs.some(hitsIt)) hits++;
  }
  return hits;
}

/** The moves up to the last pair, or all of them if some pair was never found. */
function memory({ width, height }, inputs, below) {
  const deck = Array.from({ length: width * height }, (_, i) => i >> 1);
  for (let i = deck.length - 1; i > 0; i--) {
    const other = below(i + 1);
    [deck[i], deck[other]] = [deck[other], deck[i]];
  }
  const faces = inputs.map(([, , , x, y]) => deck[y * width + x]);
  const pairs = faces.filter((face, i) => i % 2 === 1 && face === faces[i - 1]);
  if (inputs.length >= deck.length) assert.equal(new Set(pairs).size, deck.length / 2);
  return inputs.length >> 1;
}

function simon(_, inputs, below) {
  const presses = inputs.map((input) => input[3]);
  const sequence = [];
  for (let right = true; right && presses.length > 0;) {
    sequence.push(1 + below(4));
    right = presses.splice(0, sequence.length).join() === sequence.join();
  }
  return sequence.length;
}

function typing({ sentences }, inputs, below) {
  const sentence = [...sentences[below(sentences.length)]];
  const typed = [];
  for (const [, , verb, code] of inputs) {
    if (verb === "char") typed.push(String.fromCodePoint(code));
    if (verb === "backspace") typed.pop();
  }
  const wpm = typed.length / 5 / ((inputs.at(-1)[0] - inputs[0][0]) / 60_000);
  const accuracy = typed.filter((each, i) => each === sentence[i]).length / typed.length;
  return Math.round(10 * wpm * accuracy);
}

const GAMES = { 2048: twenty48, reaction, whack, memory, simon, typing };

for (const [game, score] of Object.entries(GAMES)) {
  const folder = new URL(`../../replays/golden/${game}/1/`, import.meta.url);
  for (const name of readdirSync(folder)) {
    it(`the documented rules and draws of ${game} give the score of ${name}`, () => {
      const { config, inputs, seed, scores } = JSON.parse(readFileSync(new URL(name, folder)));
      assert.deepEqual([score(config, inputs, streamZero(seed))], scores);
    });
  }
}
