// Snake, written again from docs/games/snake.md and docs/replay-format.md alone, on OpenSSL's
// ChaCha20. It shows that a score can be checked with none of our code.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { streamZero } from "../support/keystream.js";

const GOLDEN = new URL("../../replays/golden/snake/1/", import.meta.url);
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

function play({ config, seed, inputs, end }) {
  const { width, height } = config;
  const below = streamZero(seed);
  const free = [...Array(width * height).keys()];
  const body = [];
  const take = (cell) => {
    free[free.indexOf(cell)] = free.at(-1);
    free.pop();
    body.push(cell);
  };
  let [x, y] = [Math.floor(width / 2), Math.floor(height / 2)];
  for (const behind of [2, 1, 0]) take(y * width + x - behind);

  const turns = [...inputs];
  let [food, heading, foods, tick] = [free[below(free.length)], "right", 0, config.tick_ms];
  for (let t = tick; t <= end; t += tick) {
    if (turns.length > 0 && turns[0][0] < t) heading = turns.shift()[2];
    [x, y] = [x + STEPS[heading][0], y + STEPS[heading][1]];
    const cell = y * width + x;
    if (x < 0 || x >= width || y < 0 || y >= height || body.indexOf(cell) > 0) return [foods, t];
    if (cell !== food) free.push(body.shift());
    take(cell);
    if (cell !== food) continue;
    foods += 1;
    if (free.length === 0) return [foods, t];
    if (foods % config.speedup_every === 0 && tick > config.min_tick_ms) {
      tick = Math.max(config.min_tick_ms, tick - config.speedup_ms);
    }
    food = free[below(free.length)];
  }
  return [foods, end];
}

for (const name of readdirSync(GOLDEN)) {
  it(`the documented rules and draws give the score and end of ${name}`, () => {
    const replay = JSON.parse(readFileSync(new URL(name, GOLDEN), "utf8"));
    const [foods, end] = play(replay);
    assert.deepEqual([[foods * replay.config.food_points], end], [replay.scores, replay.end]);
  });
}
