import { attachControls } from "./controls.js";
import { pauseWarning, VERDICTS } from "./court.js";
import { folding, HEIGHT, WIDTH } from "./model.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { sounds } from "./sounds.js";

/** @import { Game } from "../game.js" */
/** @import { Match } from "./model.js" */

/** @type {Game<Match>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: WIDTH / HEIGHT,
  colour: (config) => config.palette.you,
  attractFromMs: 1000,
  attachControls,
  prompt: { keys: "Click, or press W or S, to start", touch: "Slide a finger to start" },
  legend: [
    ["W S", "Move, or use the mouse"],
    ["↑ ↓", "Move"],
  ],
  score: ({ points: [yours, theirs] }) => yours - theirs,
  // The points and the time are on the court, as the pause button takes their room on a phone.
  gauges: () => [],
  ending: ({ ending, points }) =>
    ending && `${VERDICTS[ending]} ${Math.max(...points)}–${Math.min(...points)}`,
  sounds,
  narrate([, name, ...args]) {
    if (name === "paused") return pauseWarning(args[0]) || null;
    if (name !== "scored") return null;
    return `${args[0] ? "The computer’s" : "Your"} point. ${args[1]} to ${args[2]}.`;
  },
};
