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
  // The hall's bot plays a fresh map, since on a level it would give the solution away.
  attractPreset: "fresh-medium",
  attachControls,
  prompt: PROMPT,
  legend: [
    ["← ↑ ↓ →", "Step"],
    ["W A S D", "Step"],
    ["Z", "Undo"],
    ["R", "Restart"],
  ],
  rules: [
    ["Step,", "and your file follows. You cannot turn back onto the person right behind you."],
    ["Recruit", "someone by stepping onto them. They fall in right behind you."],
    [
      "Disavow",
      "by stepping onto your own file: all behind that person stay standing. " +
        "Stepping onto the last cuts nobody, so a cut takes a file of at least four.",
    ],
    ["A checkpoint", "opens only if a mole is in your file."],
    [
      "A watcher",
      "sees only the nearest person in his line. If that is a defector, you are exposed.",
    ],
    ["The safe house", "wins if every defector is in your file, and exposes you if a mole is."],
  ],
  score: ({ moves }) => moves,
  gauges: parOf,
  ending: (street) => (street.won ? ending(street) : null),
  summary: parOf,
  sounds,
  narrate,
  wording: ["theme"],
};
