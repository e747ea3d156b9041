// The figures above the board, and the banner across it.

import { clamp, easeOutBack } from "../../parts/blend.js";
import { tint } from "../../parts/easel.js";
import { write } from "../../parts/writing.js";
import { gridOf, WIDTH } from "./layout.js";
import { topTile } from "./model.js";

/** @import { Surface } from "../../parts/types.js" */
/** @import { Board } from "./model.js" */

const MUTED = "#b3abd0";

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Board} board
 * @param {{goal: number, withScore: boolean}} strip
 */
export function drawStrip(context, board, { goal, withScore }) {
  /** @type {(label: string, value: number, x: number, align: CanvasTextAlign) => void} */
  const figure = (label, value, x, align) => {
    write(context, label, [x, 22], { size: 14, fill: MUTED, align });
    write(context, String(value), [x, 47], { size: 25, fill: "#fff", align });
  };
  if (board.won) figure("TOP TILE", topTile(board), 16, "left");
  else figure("GOAL", goal, 16, "left");
  figure("MOVES", board.moves, WIDTH / 2, "center");
  if (withScore) figure("SCORE", board.score, WIDTH - 16, "right");
}

/**
 * The banner lies between two rows, so that it hides no number.
 * @param {Surface} surface
 * @param {Board} board
 * @param {{text: string, fill: string, ground: string, shown: number}} banner unseen up to a
 *   `shown` of 0, and whole from 1
 */
export function drawBanner({ context, calm }, { size }, { text, fill, ground, shown }) {
  if (shown <= 0) return;
  const { side, middle } = gridOf(size);
  const [, y] = middle(0, Math.floor(size / 2) - 0.5);
  context.globalAlpha = clamp(shown);
  context.fillStyle = tint(ground, 0, 0.92);
  const tall = Math.min(0.64 * side, 72);
  context.fillRect(0, y - tall / 2, WIDTH, tall);
  const grown = calm ? 1 : easeOutBack(shown);
  write(context, text, [WIDTH / 2, y], { size: 0.66 * tall * grown, fill });
}
