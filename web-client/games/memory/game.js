import { clockText } from "../../format/figures.js";
import { attachControls } from "./controls.js";
import { elapsedMs, folding } from "./model.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { SOUNDS } from "./sounds.js";
import { ending, narrate } from "./wording.js";

/** @import { Game } from "../game.js" */
/** @import { Memory } from "./model.js" */

/** @type {Game<Memory>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: 1,
  colour: (config) => config.palette.pattern,
  attractFromMs: 2000,
  wording: ["faces"],
  attachControls,
  prompt: { keys: "Click a card, or use the arrows", touch: "Tap a card to turn it up" },
  legend: [
    ["← ↑ ↓ →", "Choose a card"],
    ["W A S D", "Choose a card"],
    ["Space Enter", "Turn it up"],
  ],
  score: (memory) => memory.moves,
  gauges: (memory, t) => [["Time", clockText(elapsedMs(memory, t))]],
  ending,
  sounds: ([, name]) => SOUNDS[name] ?? [],
  narrate,
};
