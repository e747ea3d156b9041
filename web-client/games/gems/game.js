import { attachControls } from "./controls.js";
import { ASPECT } from "./layout.js";
import { folding } from "./model.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { sounds } from "./sounds.js";

/** @import { Game } from "../game.js" */
/** @import { Gems } from "./model.js" */

/** @type {Game<Gems>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: ASPECT,
  colour: (config) => config.palette.accent,
  attractFromMs: 0,
  attachControls,
  prompt: { keys: "Drag a gem, or use the arrows, to start", touch: "Swipe a gem to start" },
  legend: [
    ["← ↑ ↓ →", "Move, or swap"],
    ["Enter", "Pick up a gem"],
    ["Shift →", "Swap at once"],
  ],
  score: (gems) => gems.score,
  gauges: ({ movesLeft, movesMade }) => [
    movesLeft === null ? ["Moves", String(movesMade)] : ["Left", String(movesLeft)],
  ],
  ending: (gems) => (gems.movesLeft === 0 && gems.settled ? "Out of moves" : null),
  sounds,
  // Cells count from 1, as they do everywhere on the page.
  actionText: ([verb, ...cells]) => {
    const [x1, y1, x2, y2] = cells.map((each) => Number(each) + 1);
    return verb === "swap" ? `${x1},${y1} ↔ ${x2},${y2}` : null;
  },
};
