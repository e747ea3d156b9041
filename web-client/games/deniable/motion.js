import { clamp, lerp } from "../../parts/blend.js";

/** @import { Bitmap } from "./art/bitmap.js" */
/** @import { Cell, Person, Street } from "./model.js" */
/** @import { CONFIG } from "./renderer.js" */

/**
 * What each layer of one picture is drawn from.
 * @typedef {object} Shot
 * @property {Bitmap} bitmap
 * @property {Street} street
 * @property {Cell[]} spots the pixel that each person is at
 * @property {number} tile
 * @property {number} t game time
 * @property {number} beat counts up slowly in local time, and stays 0 if the player asks for calm
 * @property {boolean} calm
 * @property {typeof CONFIG} look
 */

/**
 * From 0 to 1 over a time that may be none.
 * @type {(elapsedMs: number, ms: number) => number}
 */
export const progress = (elapsedMs, ms) => (ms > 0 ? clamp(elapsedMs / ms) : 1);

/**
 * Only the latest step is ever walked, so the picture cannot fall behind the keys.
 * @param {Street} street
 * @param {Person} person
 * @param {number} t
 * @param {number} stepMs
 * @returns {Cell}
 */
export function placeOf({ last }, { at, from, movedAt }, t, stepMs) {
  const isStep = Math.abs(at[0] - from[0]) + Math.abs(at[1] - from[1]) === 1;
  if (!isStep || movedAt < last.at || last.name === "restarted") return at;
  const share = 1 - (1 - progress(t - movedAt, stepMs)) ** 2;
  return [lerp(from[0], at[0], share), lerp(from[1], at[1], share)];
}

/**
 * The box that holds two pixels, grown on every side.
 * @type {(from: Cell, to: Cell, margin: number) => import("./art/bitmap.js").Box}
 */
export const between = ([x, y], [toX, toY], margin) => [
  Math.min(x, toX) - margin,
  Math.min(y, toY) - margin,
  Math.abs(toX - x) + 2 * margin,
  Math.abs(toY - y) + 2 * margin,
];

/**
 * The direction in which one pixel mostly lies from another.
 * @type {(from: Cell, to: Cell) => string}
 */
export function wayBetween([x, y], [toX, toY]) {
  if (Math.abs(toX - x) > Math.abs(toY - y)) return toX < x ? "left" : "right";
  return toY < y ? "up" : "down";
}
