import { attachControls } from "./controls.js";
import { folding } from "./model.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { sounds } from "./sounds.js";

/** @import { Game } from "../game.js" */
/** @import { Flight } from "./model.js" */

const ENDINGS = { pipe: "Hit a pipe", ground: "Hit the ground" };

/** @type {Game<Flight>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: 3 / 4,
  colour: (config) => config.palette.bird,
  attractFromMs: 4000,
  attachControls,
  prompt: { keys: "Press Space or click to flap", touch: "Tap to flap" },
  legend: [["Space ↑ W", "Flap"]],
  score: (flight) => flight.score,
  gauges: () => [],
  ending: (flight) => flight.ending && ENDINGS[flight.ending],
  sounds,
  narrate([, name, figure]) {
    if (name === "crashed") return `${figure ? ENDINGS.ground : ENDINGS.pipe}.`;
    return name === "passed" ? `${figure}.` : null;
  },
};
