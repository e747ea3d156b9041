import { attachDirections } from "../../parts/directions.js";
import { melody } from "../../parts/melody.js";
import { attachPrediction } from "../../parts/prediction.js";
import { folding } from "./model.js";
import { predictionRules } from "./prediction.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";

/** @import { Tone } from "../../parts/types.js" */
/** @import { Game } from "../game.js" */
/** @import { Snake } from "./model.js" */

/** @type {Record<string, () => Tone[]>} by event */
const SOUNDS = {
  ate: () => [{ hz: CONFIG.eatHz, wave: "triangle", ms: 90, gain: 0.25 }],
  crashed: () => [{ hz: CONFIG.crashHz, wave: "sawtooth", ms: 400, gain: 0.18 }],
  won: () =>
    melody([660, 831, 990, 1320], 120, { wave: "triangle", ms: 220, gain: 0.2, afterMs: 120 }),
};

const ENDINGS = {
  wall: "Hit the wall",
  self: "Bit your own tail",
  won: "Filled the whole board!",
};

/** @type {Game<Snake>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: 1,
  colour: (config) => config.palette.body,
  attractFromMs: 60_000,
  attachControls(controls) {
    attachDirections(controls);
    attachPrediction(controls, predictionRules);
  },
  prompt: {
    keys: "Press an arrow key to start",
    touch: "Swipe or tap to start",
    above: ({ food, height }) => food !== null && food[1] >= Math.floor(height / 2),
  },
  legend: [
    ["← ↑ ↓ →", "Steer"],
    ["W A S D", "Steer"],
  ],
  score: (snake) => snake.score,
  gauges: (snake) => [["Level", String(snake.level)]],
  ending: (snake) => snake.ending && ENDINGS[snake.ending],
  sounds: ([, name]) => SOUNDS[name]?.() ?? [],
};
