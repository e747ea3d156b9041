// Draws the snake itself, in cell units.

import { clamp, css, easeOut, lerp, mix } from "../../parts/blend.js";
import { inShot } from "./camera.js";
import { pointAt } from "./pose.js";
import { disc } from "./shapes.js";

/** @import { Cell } from "./model.js" */
/** @import { Picture } from "./renderer.js" */

/** The body is stroked in this many shades at most, however long it is. */
const MOST_BANDS = 64;
const TAPER_CELLS = 2.4;
const TAPER_BANDS = 16;
const GULP_CELLS = 9;

/**
 * @param {Picture} picture
 * @param {number} width of the body, in cells
 * @param {number} gulp how far the last meal has gone down, from 0 to 1
 */
export function drawBody(picture, width, gulp) {
  const { context, snake, pose, colours } = picture;
  const length = pose.to - pose.from;
  /** @param {number} place */
  const shadeAt = (place) => {
    const share = (place - pose.from) / length;
    return share < 0.65
      ? css(mix(colours.tail, colours.body, share / 0.65))
      : css(mix(colours.body, colours.head, (share - 0.65) / 0.35));
  };
  const taper = Math.min(TAPER_CELLS, length * 0.7);
  /** @param {number} place */
  const widthAt = (place) => width * lerp(0.5, 1, easeOut((place - pose.from) / taper));

  context.lineCap = context.lineJoin = "round";
  /** @type {(from: number, to: number, bands: number) => void} */
  const strokeBands = (from, to, bands) => {
    for (let band = 0; band < bands; band++) {
      const start = lerp(from, to, band / bands);
      const end = lerp(from, to, (band + 1) / bands);
      context.strokeStyle = shadeAt(end);
      context.lineWidth = widthAt(start);
      trace(picture, start, end);
      context.stroke();
    }
  };
  const rest = Math.min(MOST_BANDS, Math.ceil((snake.trail.length - snake.tail) * 3));
  strokeBands(pose.from, pose.from + taper, TAPER_BANDS);
  strokeBands(pose.from + taper, pose.to, rest);

  if (gulp < 1) {
    const place = pose.to - gulp * Math.min(length, GULP_CELLS);
    const swell = 1 + 0.4 * Math.sin(Math.PI * Math.sqrt(clamp(gulp)));
    disc(context, pointAt(snake.trail, place), (widthAt(place) / 2) * swell, shadeAt(place));
  }
  drawMarkings(picture, width);
}

/**
 * Makes a path along part of the body, with a point only at corners and none far off screen.
 * @param {Picture} picture
 * @param {number} from
 * @param {number} to
 */
function trace({ context, snake: { trail }, shot }, from, to) {
  context.beginPath();
  const start = pointAt(trail, from);
  let drawing = inShot(shot, start, 2);
  if (drawing) context.moveTo(start[0], start[1]);
  for (let index = Math.floor(from) + 1; index < to; index++) {
    const cell = trail[index];
    const visible = inShot(shot, cell, 2);
    if (!drawing) {
      if (visible) context.moveTo(cell[0], cell[1]);
    } else if (!visible || isCorner(trail[index - 1], trail[index + 1])) {
      context.lineTo(cell[0], cell[1]);
    }
    drawing = visible;
  }
  if (drawing) context.lineTo(...pointAt(trail, to));
}

/** @type {(before: Cell, after: Cell) => boolean} */
const isCorner = (before, after) => before[0] !== after[0] && before[1] !== after[1];

/**
 * Diamonds travel with the body, so that it is seen to move even when it fills the board.
 * @param {Picture} picture
 * @param {number} width
 */
function drawMarkings({ context, snake: { trail }, pose, shot, colours }, width) {
  context.fillStyle = css(colours.board, 0.22);
  for (let place = pose.to - 1; place > pose.from + 0.3; place--) {
    if (!inShot(shot, trail[Math.floor(place)], 2)) continue;
    const [x, y] = pointAt(trail, place);
    const reach = width * 0.22 * clamp((place - pose.from) / TAPER_CELLS, 0.5, 1);
    context.beginPath();
    context.moveTo(x - reach, y);
    context.lineTo(x, y - reach);
    context.lineTo(x + reach, y);
    context.lineTo(x, y + reach);
    context.fill();
  }
}
