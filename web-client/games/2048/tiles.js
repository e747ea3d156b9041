// One tile: its colours, its face and its number.

import { css, mix, rgbOf } from "../../parts/blend.js";
import { write } from "../../parts/writing.js";

/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Palette } from "../game.js" */

/** @typedef {{face: Rgb, light: Rgb, ink: string, ringed: boolean}} Paint */

/** The colours of 2, 8, 32 and so on to 2048. The tiles between them are blends. */
const RAMP = /** @type {const} */ (["low", "mint", "blue", "pink", "orange", "gold"]);
const RAMP_TILES = 2 * RAMP.length - 1;
/** The width of a digit in the widest common bold font, as a share of the font's size. */
const DIGIT_WIDTH = 0.7;
const MOST_DIGITS = 6;
/** @type {Rgb} */
const WHITE = [255, 255, 255];
/** @type {Rgb} */
const DARK = [24, 14, 44];

/**
 * Past the end of the ramp, tiles are dark, and its colours come round again as their rings.
 * @param {Palette} palette
 * @param {number} value
 * @returns {Paint}
 */
export function paintOf(palette, value) {
  const rank = Math.max(Math.round(Math.log2(value)) - 1, 0);
  const ringed = rank >= RAMP_TILES;
  const step = (ringed ? 2 + ((rank - RAMP_TILES) % (RAMP_TILES - 2)) : rank) / 2;
  const [from, to] = [Math.floor(step), Math.ceil(step)].map((at) => rgbOf(palette[RAMP[at]]));
  const light = mix(from, to, 0.5);
  const face = ringed ? mix(rgbOf(palette.beyond), light, 0.1) : light;
  const bright = 0.3 * face[0] + 0.59 * face[1] + 0.11 * face[2] > 125;
  return { face, light, ink: css(bright ? DARK : mix(light, WHITE, 0.75)), ringed };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} side
 * @param {number} corner the radius, as a share of the side
 * @param {number} [lip] how much of its foot is left out
 */
export function traceTile(context, side, corner, lip = 0) {
  context.beginPath();
  context.roundRect(-side / 2, -side / 2, side, side - lip, side * corner);
}

/**
 * Draws around the origin.
 * @param {CanvasRenderingContext2D} context
 * @param {number} value
 * @param {Paint} paint
 * @param {{side: number, corner: number, glow: number, flash: number}} style
 */
export function drawTile(context, value, { face, light, ink, ringed }, style) {
  const { side, corner, glow, flash } = style;
  const lip = 0.06 * side;
  if (value >= 128 && glow > 0) {
    context.strokeStyle = css(light, 0.3 * glow);
    traceTile(context, side, corner);
    for (const reach of [0.05, 0.11]) {
      context.lineWidth = reach * side;
      context.stroke();
    }
  }
  traceTile(context, side, corner);
  context.fillStyle = css(mix(light, DARK, 0.38));
  context.fill();
  const sheen = context.createLinearGradient(0, -side / 2, 0, side / 2);
  sheen.addColorStop(0, css(mix(face, WHITE, (ringed ? 0.08 : 0.22) + 0.5 * flash)));
  sheen.addColorStop(1, css(mix(face, WHITE, 0.5 * flash)));
  traceTile(context, side, corner, lip);
  context.fillStyle = sheen;
  context.fill();
  if (ringed) {
    context.strokeStyle = css(light);
    context.lineWidth = 0.03 * side;
    context.stroke();
  }
  writeValue(context, value, side, -lip / 2, ink);
}

/**
 * A number too long to be read at a glance is shown as a power of two, with its digits below.
 * @param {CanvasRenderingContext2D} context
 * @param {number} value
 * @param {number} side
 * @param {number} y
 * @param {string} fill
 */
function writeValue(context, value, side, y, fill) {
  const digits = String(value);
  const size = side * Math.min(0.5, 0.84 / (DIGIT_WIDTH * digits.length));
  if (digits.length <= MOST_DIGITS) {
    write(context, digits, [0, y], { size, fill });
    return;
  }
  const power = String(Math.round(Math.log2(value)));
  write(context, "2", [-0.05 * side, y - 0.05 * side], { size: 0.44 * side, fill, align: "right" });
  write(context, power, [-0.04 * side, y - 0.19 * side], {
    size: 0.28 * side,
    fill,
    align: "left",
  });
  write(context, digits, [0, y + 0.27 * side], { size, fill });
}
