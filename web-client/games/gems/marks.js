// What points at gems: the cursor, the selection, and arrows between two that could swap.

import { css } from "../../parts/blend.js";
import { cellsIn } from "./model.js";
import { INK, polygon, WHITE } from "./sprites.js";

/** @import { Point } from "./cuts.js" */
/** @import { Cell, Swap } from "./model.js" */
/** @import { Picture } from "./renderer.js" */

/** @typedef {{swap: Swap, bright: boolean}} Arrow */

/** @type {import("../../parts/blend.js").Rgb} the arcade's own accent, which no theme changes */
const GOLD = [255, 197, 61];

/** @type {Point[]} */
const ARROW_HEAD = [
  [0.1, -0.045],
  [0.1, -0.15],
  [0.29, 0],
  [0.1, 0.15],
  [0.1, 0.045],
];
/** @type {Point[]} */
const ARROW = [...ARROW_HEAD, ...ARROW_HEAD.map(([x, y]) => /** @type {Point} */ ([-x, -y]))];

/**
 * A lit plate around one cell, or two neighbours.
 * @param {CanvasRenderingContext2D} context
 * @param {Cell[]} cells
 * @param {import("../../parts/blend.js").Rgb} tint
 * @param {number} strength
 */
function drawPlate(context, [a, b = a], tint, strength) {
  const [left, top] = [Math.min(a[0], b[0]) - 0.47, Math.min(a[1], b[1]) - 0.47];
  context.beginPath();
  context.roundRect(left, top, Math.abs(a[0] - b[0]) + 0.94, Math.abs(a[1] - b[1]) + 0.94, 0.16);
  context.fillStyle = css(tint, 0.26 * strength);
  context.fill();
  context.lineWidth = 0.05;
  context.strokeStyle = css(tint, strength);
  context.stroke();
}

/**
 * What lies under the gems.
 * @param {Picture} picture
 */
export function drawPlates({ context, gems, intent, now, calm }) {
  const hint = gems.hint ?? intent?.hint;
  if (hint) drawPlate(context, cellsIn(hint), GOLD, calm ? 1 : 0.8 + 0.2 * Math.sin(now / 160));
  if (intent?.pointedAt) drawPlate(context, cellsIn(intent.pointedAt), WHITE, 0.9);
  const moveInput = intent?.moveInput;
  if (moveInput?.hovered) drawPlate(context, [moveInput.hovered], WHITE, 0.22);
  if (moveInput?.selected) drawPlate(context, [moveInput.selected.cell], WHITE, 1);
  const waiting = moveInput?.queued?.map(({ cell }) => cell);
  if (waiting) drawPlate(context, waiting, WHITE, 0.7);
}

/**
 * What lies over them.
 * @param {Picture} picture
 */
export function drawPointers({ context, gems, intent }) {
  // The bright arrow is drawn first, as it is large enough to hide a neighbour.
  const arrows = [...(intent?.arrows ?? [])].sort((a, b) => Number(b.bright) - Number(a.bright));
  if (gems.hint) arrows.push({ swap: gems.hint, bright: true });
  if (intent?.small) {
    context.fillStyle = css(INK, 0.42);
    context.fillRect(-0.5, -0.5, gems.width, gems.height);
  }
  for (const arrow of arrows) drawArrow(context, arrow, intent?.small ? 1.7 : 1);
  if (intent?.moveInput?.cursor) drawCursor(context, intent.moveInput.cursor);
}

/**
 * A bright arrow is also larger, so that it is not known by its colour alone.
 * @type {(context: CanvasRenderingContext2D, arrow: Arrow, size: number) => void}
 */
function drawArrow(context, { swap: [x1, y1, x2, y2], bright }, size) {
  context.save();
  context.translate((x1 + x2) / 2, (y1 + y2) / 2);
  if (x1 === x2) context.rotate(Math.PI / 2);
  const scale = size * (bright ? 1.3 : 0.95);
  context.scale(scale, scale);
  if (bright) polygon(context, ARROW, css(GOLD), css(WHITE), 0.14);
  polygon(context, ARROW, bright ? css(GOLD) : "#b9b4d6", css(INK), 0.09);
  context.restore();
}

/** @type {(context: CanvasRenderingContext2D, cell: Cell) => void} */
function drawCursor(context, [x, y]) {
  context.beginPath();
  for (const dx of [-0.47, 0.47]) {
    for (const dy of [-0.47, 0.47]) {
      context.moveTo(x + dx / 2, y + dy);
      context.lineTo(x + dx, y + dy);
      context.lineTo(x + dx, y + dy / 2);
    }
  }
  context.lineWidth = 0.14;
  context.strokeStyle = css(INK);
  context.stroke();
  context.lineWidth = 0.07;
  context.strokeStyle = css(WHITE);
  context.stroke();
}
