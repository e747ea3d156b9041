// What the lab answers, added up into one point for each fullness, and how its figures read.

import { countText } from "../../../format/figures.js";

/** @typedef {"retry" | "set"} Picker */
/** @typedef {{guesses: number, most: number, stops: number, pick_ps: number}} Cost */
/** @typedef {{taken: number, picks: number, retry: Cost, set: Cost}} Batch */
/** @typedef {{side: number, watchdog: number, points: Batch[], grid: string}} Findings */
/** @typedef {Batch & {full: number}} Point `full` is the share of cells taken, from 0 to 1 */

/** @type {Record<Picker, string>} */
export const NAMES = { retry: "Guess-and-retry", set: "Snake’s set" };
/** @type {Picker[]} */
export const PICKERS = ["retry", "set"];

/**
 * @param {Point[]} points
 * @param {Findings} findings a batch at the fullness of the last point joins that point
 * @returns {Point[]}
 */
export function withFindings(points, { side, points: batches }) {
  const all = [...points];
  for (const batch of batches) {
    const last = all.at(-1);
    if (last?.taken === batch.taken) all[all.length - 1] = joined(last, batch);
    else all.push({ ...batch, full: batch.taken / side ** 2 });
  }
  return all;
}

/**
 * @param {Point} point
 * @param {Batch} batch
 */
function joined(point, batch) {
  const picks = point.picks + batch.picks;
  /** @type {(old: Cost, more: Cost) => Cost} */
  const sum = (old, more) => ({
    guesses: old.guesses + more.guesses,
    most: Math.max(old.most, more.most),
    stops: old.stops + more.stops,
    pick_ps: (old.pick_ps * point.picks + more.pick_ps * batch.picks) / picks,
  });
  return { ...point, picks, retry: sum(point.retry, batch.retry), set: sum(point.set, batch.set) };
}

/** @typedef {(point: Point, picker: Picker) => number} ModerationAction */

/** @type {ModerationAction} */
export const guessesPerPick = (point, picker) => point[picker].guesses / point.picks;

/** @type {ModerationAction} */
export const microsPerPick = (point, picker) => point[picker].pick_ps / 1e6;

/** @type {(points: Point[], picker: Picker) => number} */
export const stopsOf = (points, picker) =>
  points.reduce((sum, point) => sum + point[picker].stops, 0);

/**
 * Three significant digits, or the whole number if it has more.
 * @param {number} value
 */
export const figureText = (value) =>
  value >= 100
    ? countText(Math.round(value))
    : value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @param {number} share */
export const percentText = (share) => `${Number((100 * share).toFixed(1))}%`;

/**
 * @param {string} hex four cells to a digit, the high bit first
 * @returns {boolean[]} whether each cell is taken, row by row
 */
export const cellsOf = (hex) =>
  [...hex].flatMap((digit) => [8, 4, 2, 1].map((bit) => (parseInt(digit, 16) & bit) !== 0));
