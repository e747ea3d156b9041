// The sky and the far country. A long flight passes through dusk, night and dawn.

import { clamp, css, mix } from "../../parts/blend.js";

/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Picture } from "./renderer.js" */

/** @type {Record<string, Rgb>} */
const TINTS = {
  duskSky: [104, 84, 184],
  duskHorizon: [255, 178, 128],
  nightSky: [14, 18, 58],
  nightHorizon: [62, 66, 132],
};
const STARS = 36;
const CLOUDS = 5;
/** @type {[x: number, y: number, radius: number][]} */
const PUFFS = [
  [-38, -12, 12],
  [-18, -21, 21],
  [11, -28, 28],
  [40, -15, 15],
];
const TREE_EVERY_PX = 46;

/**
 * The same share from 0 to 1 whenever it is asked about the same number.
 * @param {number} index
 */
export const scatter = (index) => Math.abs(Math.sin(index * 12.9898 + 4.1) * 43758.5453) % 1;

/** @type {(value: number, span: number) => number} */
const wrap = (value, span) => ((value % span) + span) % span;

/**
 * @param {Picture} picture
 * @param {number} night from 0 at noon to 1 at midnight
 * @param {number} travelled how far the ground has moved, for the layers to follow in part
 * @param {number} wind how far the clouds have moved by themselves
 */
export function drawBackdrop(picture, night, travelled, wind) {
  const { context, flight, colours } = picture;
  /** @type {(day: Rgb, dusk: Rgb, dark: Rgb) => Rgb} */
  const lit = (day, dusk, dark) =>
    night < 0.5 ? mix(day, dusk, 2 * night) : mix(dusk, dark, 2 * night - 1);
  const sky = lit(colours.sky, TINTS.duskSky, TINTS.nightSky);
  const horizon = lit(colours.horizon, TINTS.duskHorizon, TINTS.nightHorizon);
  const air = context.createLinearGradient(0, 0, 0, flight.ground - 90);
  air.addColorStop(0, css(sky));
  air.addColorStop(1, css(horizon));
  context.fillStyle = air;
  context.fillRect(-flight.width, -flight.height, 3 * flight.width, flight.height + flight.ground);

  drawLights(picture, night);
  drawClouds(picture, 0.1 * travelled + wind, mix(colours.cloud, horizon, 0.1 + 0.7 * night));
  /** @type {(rgb: Rgb, haze: number) => string} */
  const far = (rgb, haze) => css(mix(mix(rgb, sky, 0.7 * night), horizon, haze));
  drawRidge(picture, 0.06 * travelled + 700, far(colours.peaks, 0.5), (x) => 44 + peaks(x));
  drawRidge(picture, 0.13 * travelled, far(colours.peaks, 0.12), (x) => 8 + peaks(1.2 * x));
  drawRidge(picture, 0.26 * travelled + 300, far(colours.hills, 0.4), (x) => 34 + hills(x));
  drawTrees(picture, 0.45 * travelled, far(mix(colours.hills, TINTS.nightSky, 0.22), 0));
  drawRidge(picture, 0.45 * travelled, far(colours.hills, 0), hills);
}

/** @param {number} x */
const zigzag = (x) => Math.abs(wrap(x, 2) - 1);
/** @param {number} x */
const peaks = (x) => 70 + 84 * zigzag(x / 132) + 34 * zigzag(x / 57 + 0.4);
/** @param {number} x */
const hills = (x) => 40 + 15 * Math.sin(x / 83) + 8 * Math.sin(x / 41 + 1);

/**
 * @param {Picture} picture
 * @param {number} shift
 * @param {string} fill
 * @param {(x: number) => number} heightAt above the ground
 */
function drawRidge({ context, flight }, shift, fill, heightAt) {
  const step = 12;
  // The corners are fixed in the land. Fixed on the screen, they would make the outline ripple.
  const first = (Math.floor(shift / step) - 2) * step;
  const last = first + flight.width + 5 * step;
  context.beginPath();
  context.moveTo(first - shift, flight.ground);
  for (let x = first; x <= last; x += step) context.lineTo(x - shift, flight.ground - heightAt(x));
  context.lineTo(last - shift, flight.ground);
  context.fillStyle = fill;
  context.fill();
}

/** @type {(picture: Picture, shift: number, fill: string) => void} */
function drawTrees({ context, flight }, shift, fill) {
  const first = Math.floor(shift / TREE_EVERY_PX) - 1;
  context.beginPath();
  for (let index = first; index < first + flight.width / TREE_EVERY_PX + 3; index++) {
    if (scatter(index) < 0.35) continue;
    const x = (index + scatter(index + 0.3)) * TREE_EVERY_PX;
    const foot = flight.ground - hills(x) + 4;
    const tall = 24 + 18 * scatter(index + 0.6);
    context.moveTo(x - shift - 0.3 * tall, foot);
    context.lineTo(x - shift, foot - tall);
    context.lineTo(x - shift + 0.3 * tall, foot);
  }
  context.fillStyle = fill;
  context.fill();
}

/** @type {(picture: Picture, shift: number, colour: Rgb) => void} */
function drawClouds({ context, flight }, shift, colour) {
  const margin = 100;
  const span = flight.width + 2 * margin;
  for (let index = 0; index < CLOUDS; index++) {
    const size = 0.6 + 0.16 * ((3 * index) % CLOUDS);
    const x = wrap((index * span) / CLOUDS - shift * size, span) - margin;
    const y = 84 + 54 * ((2 * index + 1) % CLOUDS);
    context.beginPath();
    context.rect(x - 38 * size, y - 14 * size, 78 * size, 14 * size);
    for (const [dx, dy, radius] of PUFFS) {
      context.moveTo(x + dx * size, y + dy * size);
      context.arc(x + dx * size, y + dy * size, radius * size, 0, 2 * Math.PI);
    }
    context.fillStyle = css(colour, 0.65 * size);
    context.fill();
  }
}

/**
 * The sun sinks behind the peaks, and the moon and the stars come out.
 * @type {(picture: Picture, night: number) => void}
 */
function drawLights({ context, flight }, night) {
  const sunY = 130 + 480 * night;
  for (const radius of [62, 46, 32]) {
    context.fillStyle = css([255, 248, 214], (radius > 32 ? 0.16 : 1) * clamp(4 - 5 * night));
    context.beginPath();
    context.arc(0.8 * flight.width, sunY, radius, 0, 2 * Math.PI);
    context.fill();
  }
  if (night <= 0.5) return;
  context.fillStyle = css([255, 252, 236], 2 * night - 1);
  context.beginPath();
  context.arc(0.8 * flight.width, 110, 26, -1.2, 2.6);
  context.arc(0.8 * flight.width - 9.5, 102, 24.5, 2.1, -0.7, true);
  context.fill();
  for (let star = 0; star < STARS; star++) {
    const side = 1.5 + (star % 3) / 2;
    context.fillRect(scatter(star) * flight.width, scatter(star + 0.5) * 360, side, side);
  }
}
