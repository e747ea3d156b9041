// Colours, light, a comet's tail and a jolt, for games with a ball.

import { clamp, css, rgbOf } from "./blend.js";

/** @import { Rgb } from "./blend.js" */
/** @import { Point } from "./rally.js" */

/**
 * The config's palette, ready for mixing.
 * @param {import("../connection/messages.js").Config} config
 * @returns {Record<string, Rgb>}
 */
export const coloursOf = ({ palette }) =>
  Object.fromEntries(Object.entries(palette).map(([part, hex]) => [part, rgbOf(hex)]));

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

/**
 * From 1 down to 0 over `lifeMs`.
 * @param {number} ageMs
 * @param {number} lifeMs
 */
export const waning = (ageMs, lifeMs) => (ageMs >= 0 && ageMs < lifeMs ? 1 - ageMs / lifeMs : 0);

const SHAKE_MS = 320;

/**
 * Jolts whatever is drawn next.
 * @param {import("../games/game.js").Surface} surface
 * @param {number} px
 * @param {number} since local time
 */
export function shake({ context, now, calm }, px, since) {
  const reach = calm ? 0 : px * waning(now - since, SHAKE_MS) ** 2;
  context.translate(reach * Math.sin(now / 11), reach * Math.cos(now / 7));
}

/**
 * How far a game's last word has come in, from 0 to 1. It leaves for the result panel, round which
 * its ends would show.
 * @param {number} ageMs
 * @param {number} [panelAtMs] on a page that has one
 */
export const verdictShown = (ageMs, panelAtMs = Infinity) =>
  clamp(Math.min(ageMs / 400, (panelAtMs - ageMs) / 150));
