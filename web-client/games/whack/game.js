import { attachControls } from "./controls.js";
import { folding, secondsLeft } from "./model.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { sounds } from "./sounds.js";
import { narrate } from "./wording.js";

/** @import { Game } from "../game.js" */
/** @import { Whack } from "./model.js" */

/** @type {Game<Whack>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: 1,
  colour: (config) => config.palette.grass,
  attractFromMs: 2000,
  attachControls,
  prompt: { keys: "Click Start, or press Space", touch: "Tap Start, then tap each mole" },
  legend: [
    ["Q W E", "Top row"],
    ["A S D", "Middle row"],
    ["Z X C", "Bottom row"],
    ["Numpad", "The same holes"],
    ["← ↑ ↓ →", "Aim"],
    ["Space Enter", "Swing"],
  ],
  score: (whack) => whack.score,
  gauges: (whack, t) => [["Time", String(secondsLeft(whack, t))]],
  ending: ({ timeUp, ranked }) => (timeUp ? `Time’s up!${ranked ? "" : " Too many misses"}` : null),
  sounds,
  narrate,
};
