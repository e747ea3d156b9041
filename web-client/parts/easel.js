// Drawing in units that do not depend on the canvas's size, 100 a side by default: a cached
// background layer, and a few basic shapes.

import { css, mix, rgbOf } from "./blend.js";

/** @import { Surface } from "./types.js" */

/** @typedef {string | CanvasGradient} Fill */

export const SIDE = 100;

/**
 * A cache of the background layer, which is painted once for each size of canvas and then copied.
 */
export class Easel {
  #paint;
  #units;
  /** @type {HTMLCanvasElement | null} */
  #backdrop = null;

  /**
   * @param {(context: CanvasRenderingContext2D) => void} paint the backdrop, in units
   * @param {[across: number, down: number]} [units]
   */
  constructor(paint, units = [SIDE, SIDE]) {
    this.#paint = paint;
    this.#units = units;
  }

  /**
   * Lays down the backdrop, and leaves the context scaled to units.
   * @param {Surface} surface
   */
  begin({ context, width, height }) {
    if (this.#backdrop?.width !== width || this.#backdrop.height !== height) {
      this.#backdrop = sketch(width, height, this.#units, this.#paint);
    }
    context.drawImage(this.#backdrop, 0, 0);
    context.scale(width / this.#units[0], height / this.#units[1]);
    context.lineCap = context.lineJoin = "round";
  }
}

/**
 * A picture off screen, to be copied many times.
 * @param {number} width in pixels
 * @param {number} height
 * @param {[number, number]} units its width and height as `paint` sees them
 * @param {(context: CanvasRenderingContext2D) => void} paint
 */
export function sketch(width, height, [across, down], paint) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(width / across, height / down);
  context.lineCap = context.lineJoin = "round";
  paint(context);
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} shape the middle's x and y, then one radius or two
 * @param {Fill} fill
 */
export function oval(context, [x, y, across, down = across], fill) {
  context.fillStyle = fill;
  context.beginPath();
  context.ellipse(x, y, Math.max(across, 0), Math.max(down, 0), 0, 0, 2 * Math.PI);
  context.fill();
}

/**
 * A rounded rectangle.
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} shape left, top, width and height, then one corner radius or four
 * @param {Fill} fill
 */
export function slab(context, [left, top, width, height, ...corners], fill) {
  context.fillStyle = fill;
  context.beginPath();
  context.roundRect(left, top, width, height, corners);
  context.fill();
}

/** @type {Map<string, Path2D>} */
const paths = new Map();

/**
 * Fills an outline, or strokes it if given a width.
 * @param {CanvasRenderingContext2D} context
 * @param {string} outline a constant, in the notation of SVG paths
 * @param {Fill} colour
 * @param {number} [lineWidth]
 */
export function trace(context, outline, colour, lineWidth) {
  const path = paths.get(outline) ?? new Path2D(outline);
  paths.set(outline, path);
  if (lineWidth === undefined) {
    context.fillStyle = colour;
    context.fill(path);
  } else {
    context.strokeStyle = colour;
    context.lineWidth = lineWidth;
    context.stroke(path);
  }
}

/**
 * Draws about another origin, and puts the context back as it was.
 * @param {CanvasRenderingContext2D} context
 * @param {{x: number, y: number, scale?: number, turn?: number, alpha?: number}} place
 * @param {() => void} draw
 */
export function placed(context, { x, y, scale = 1, turn = 0, alpha = 1 }, draw) {
  context.save();
  context.translate(x, y);
  context.rotate(turn);
  context.scale(scale, scale);
  context.globalAlpha *= alpha;
  draw();
  context.restore();
}

/**
 * How far an effect has come, from 0 to 1. One that takes no time is over at once.
 * @param {number} ageMs
 * @param {number} lengthMs
 */
export const progress = (ageMs, lengthMs) =>
  ageMs >= lengthMs ? 1 : Math.max(ageMs, 0) / (lengthMs || 1);

/**
 * @param {string} hex as `#rrggbb`
 * @param {number} share towards white, or towards black if it is negative
 * @param {number} [alpha]
 */
export const tint = (hex, share, alpha) =>
  css(mix(rgbOf(hex), share < 0 ? [0, 0, 0] : [255, 255, 255], Math.abs(share)), alpha);
