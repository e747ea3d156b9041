import { attachControls } from "./controls.js";
import { HEIGHT, WIDTH } from "./layout.js";
import { folding, topTile } from "./model.js";
import { narrate } from "./wording.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { sounds } from "./sounds.js";

/** @import { Game } from "../game.js" */
/** @import { Board } from "./model.js" */

/** @type {Game<Board>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: WIDTH / HEIGHT,
  colour: (config) => config.palette.mint,
  attractFromMs: 30_000,
  attachControls,
  prompt: { keys: "Press an arrow key to start", touch: "Swipe to start" },
  legend: [
    ["← ↑ ↓ →", "Slide"],
    ["W A S D", "Slide"],
  ],
  score: (board) => board.score,
  gauges: () => [],
  ending: ({ stuck, won }) => (stuck ? (won ? "You win! No moves left" : "Game over") : null),
  summary: (board) => [["Top tile", String(topTile(board))]],
  sounds,
  narrate,
};
