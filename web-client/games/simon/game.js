import { attachControls } from "./controls.js";
import { folding } from "./model.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { sounds } from "./sounds.js";
import { ending, narrate, summary } from "./wording.js";

/** @import { Game } from "../game.js" */
/** @import { Echo } from "./model.js" */

/** @type {Game<Echo>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: 1,
  colour: (config) => config.palette.glow,
  attractFromMs: 20_000,
  attachControls,
  prompt: { keys: "Press Space or a pad to start", touch: "Tap a pad to start" },
  legend: [
    ["1 2 3 4", "Press a pad"],
    ["← ↑ ↓ →", "Choose a pad"],
    ["Space Enter", "Press it"],
  ],
  score: (echo) => Math.max(echo.level, 1),
  gauges: () => [],
  ending,
  summary,
  sounds,
  narrate,
};
