import { css } from "../../parts/blend.js";

/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Cell } from "./model.js" */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Cell} middle
 * @param {number} radius
 * @param {string | CanvasGradient} fill
 */
export function disc(context, [x, y], radius, fill) {
  context.fillStyle = fill;
  context.beginPath();
  context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
  context.fill();
}

/**
 * A pool of light. A gradient costs far less than `shadowBlur`.
 * @param {CanvasRenderingContext2D} context
 * @param {Cell} middle
 * @param {number} radius
 * @param {Rgb} colour
 * @param {number} strength
 */
export function glow(context, [x, y], radius, colour, strength) {
  const light = context.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, css(colour, strength));
  light.addColorStop(0.45, css(colour, strength * 0.3));
  light.addColorStop(1, css(colour, 0));
  disc(context, [x, y], radius, light);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Cell} middle
 * @param {{points: number, outer: number, inner: number}} shape
 * @param {string} fill
 */
export function star(context, [x, y], { points, outer, inner }, fill) {
  context.fillStyle = fill;
  context.beginPath();
  for (let corner = 0; corner < 2 * points; corner++) {
    const radius = corner % 2 ? inner : outer;
    const angle = (corner / points) * Math.PI;
    context.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  context.fill();
}
