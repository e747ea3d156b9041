// Light and a comet's tail, for games with a ball.

import { css } from "./blend.js";

/** @import { Rgb } from "./blend.js" */
/** @import { Point } from "./rally.js" */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} at
 * @param {number} radius
 * @param {Rgb} colour
 * @param {number} strength from 0 to 1
 */
export function drawHalo(context, [x, y], radius, colour, strength) {
  if (strength <= 0) return;
  const light = context.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, css(colour, strength));
  light.addColorStop(0.4, css(colour, strength * 0.3));
  light.addColorStop(1, css(colour, 0));
  context.fillStyle = light;
  context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/**
 * Strokes of growing length and shrinking width, which add up to a tail that tapers and fades.
 * @param {CanvasRenderingContext2D} context
 * @param {readonly Point[]} trail newest first
 * @param {number} width
 * @param {Rgb} colour
 */
export function drawTail(context, trail, width, colour) {
  const layers = Math.min(trail.length - 1, 8);
  context.lineCap = context.lineJoin = "round";
  context.strokeStyle = css(colour, 1.1 / (layers + 1));
  for (let layer = 1; layer <= layers; layer++) {
    const reach = 1 + Math.round(((trail.length - 1) * layer) / layers);
    context.lineWidth = width * (1 - (0.75 * (layer - 1)) / layers);
    context.beginPath();
    for (const [x, y] of trail.slice(0, reach)) context.lineTo(x, y);
    context.stroke();
  }
}
