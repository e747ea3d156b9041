import { attachDirections } from "../../parts/directions.js";
import { onKeys } from "../../parts/keys.js";
import { folding } from "./model.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";

/** @import { Game } from "../game.js" */
/** @import { Street } from "./model.js" */

/** @type {Game<Street>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: 6 / 5,
  colour: (config) => config.palette.cyan,
  attractFromMs: 0,
  attractPreset: "fresh-medium",
  attachControls(controls) {
    attachDirections(controls);
    onKeys({ KeyZ: () => controls.act(["undo"]), KeyR: () => controls.act(["restart"]) });
  },
  prompt: { keys: "Press an arrow key to start", touch: "Swipe to start" },
  legend: [
    ["← ↑ ↓ →", "Step"],
    ["W A S D", "Step"],
    ["Z U ⌫", "Undo"],
    ["R", "Restart"],
  ],
  score: ({ moves }) => moves,
  gauges: ({ par }) => (par === null ? [] : [["Par", String(par)]]),
  ending: ({ won, moves, par }) => {
    if (!won) return null;
    return par === null
      ? "Safe!"
      : moves <= par
        ? "Safe, at par!"
        : `Safe, ${moves - par} over par`;
  },
  summary: ({ par }) => (par === null ? [] : [["Par", String(par)]]),
  sounds: () => [],
  wording: ["theme"],
};
