import { ending, PROMPT } from "./caption.js";
import { attachControls } from "./controls.js";
import { ASPECT } from "./layout.js";
import { folding } from "./model.js";
import { narrate } from "./narration.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { sounds } from "./sounds.js";

/** @import { Game } from "../game.js" */
/** @import { Street } from "./model.js" */

/** @type {(street: Street) => [string, string][]} */
const parOf = ({ par }) => (par === null ? [] : [["Par", String(par)]]);

/** @type {Game<Street>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: ASPECT,
  colour: (config) => config.palette.cyan,
  attractFromMs: 0,
  // A level in the hall would give its solution away.
  attractPreset: "fresh-medium",
  attachControls,
  prompt: PROMPT,
  legend: [
    ["← ↑ ↓ →", "Step"],
    ["W A S D", "Step"],
    ["Z U ⌫", "Undo"],
    ["R", "Restart"],
  ],
  score: ({ moves }) => moves,
  gauges: parOf,
  ending: (street) => (street.won ? ending(street) : null),
  summary: parOf,
  sounds,
  narrate,
  wording: ["theme"],
};
