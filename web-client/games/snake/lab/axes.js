// The axes of the charts. Each places a value from 0 to 1, or beyond 1 if it is off the scale.

import { guessesPerPick, microsPerPick } from "./points.js";

/** @import { Point } from "./points.js" */

/** @typedef {{place: (value: number) => number, ticks: number[]}} Axis */
/** @typedef {[x: number, y: number]} Spot */

/** A linear scale has room for guess-and-retry up to this fullness, and little more. */
export const KNEE = 0.95;
export const GUESSES_AT_KNEE = Math.round(1 / (1 - KNEE));
const HEADROOM = 1.15;

/** @type {Axis} */
export const EVEN_FULLNESS = { place: (full) => full, ticks: [0, 0.25, 0.5, 0.75, KNEE] };

/**
 * Each third leaves a tenth as many cells free.
 * @type {Axis}
 */
export const STRETCHED_FULLNESS = {
  place: (full) => -Math.log10(1 - full) / 3,
  ticks: [0, 0.9, 0.99, 0.999],
};

/**
 * From zero to a round number a little above `value`.
 * @param {number} value
 * @returns {Axis}
 */
export function linearAxis(value) {
  const least = HEADROOM * value;
  const unit = 10 ** Math.floor(Math.log10(least / 6));
  const step = unit * ([1, 2, 2.5, 5].find((each) => 6 * each * unit >= least) ?? 10);
  const steps = Math.ceil(least / step);
  return {
    place: (each) => each / (steps * step),
    ticks: Array.from({ length: steps + 1 }, (_, index) => index * step),
  };
}

/**
 * The powers of ten that span the values. Zero, from a clock too coarse, lies at the bottom.
 * @param {number[]} values
 * @returns {Axis}
 */
export function logAxis(values) {
  const powers = values.filter((value) => value > 0).map(Math.log10);
  const low = Math.floor(Math.min(...powers));
  const span = Math.max(Math.ceil(Math.max(...powers)) - low, 1);
  return {
    place: (value) => Math.max(Math.log10(value) - low, 0) / span,
    ticks: Array.from({ length: span + 1 }, (_, index) => 10 ** (low + index)),
  };
}

/**
 * Guess-and-retry's time at the knee, foreseen from the cost of a guess so that the scale is there
 * before the line is. It is a median, since the server may be interrupted in any one step.
 * @param {Point[]} points
 */
export function microsAtKnee(points) {
  const costs = points
    .filter(({ full }) => full <= KNEE)
    .slice(-5)
    .map((point) => microsPerPick(point, "retry") / guessesPerPick(point, "retry"))
    .sort((a, b) => a - b);
  const plausible = 0.015;
  return GUESSES_AT_KNEE * (costs[costs.length >> 1] || plausible);
}

/**
 * Where a line that ends off the scale last crossed its top.
 * @param {Spot[]} line placed on its axes
 * @returns {number | null} null if it ends on the scale
 */
export function exitOf(line) {
  const inside = line.map(([, y]) => y <= 1).lastIndexOf(true);
  if (inside === line.length - 1) return null;
  if (inside < 0) return line[0][0];
  const [[x1, y1], [x2, y2]] = line.slice(inside);
  return x1 + ((x2 - x1) * (1 - y1)) / (y2 - y1);
}
