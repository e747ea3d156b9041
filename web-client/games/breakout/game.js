import { attachControls } from "./controls.js";
import { folding } from "./model.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { sounds } from "./sounds.js";
import { narrate, VERDICTS } from "./wording.js";

/** @import { Game } from "../game.js" */
/** @import { Wall } from "./model.js" */

/** @type {Game<Wall>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: 1,
  colour: (config) => config.palette.row2,
  attractFromMs: 2000,
  attachControls,
  prompt: { keys: "Click or press Space to serve", touch: "Tap to serve, slide to move" },
  legend: [
    ["← →", "Move, or use the mouse"],
    ["A D", "Move"],
    ["Space ↑", "Serve, or click"],
  ],
  score: (wall) => wall.score,
  gauges: (wall) => [["Lives", String(wall.lives)]],
  ending: (wall) => wall.ending && VERDICTS[wall.ending],
  sounds,
  narrate,
};
