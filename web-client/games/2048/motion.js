// Where each tile is drawn. It follows from the model and the time, so a seek is right.

import { easeOut, easeOutBack } from "../../parts/blend.js";
import { progress } from "../../parts/easel.js";

/** @import { Board, Tile } from "./model.js" */

/** @typedef {{value: number, x: number, y: number, scale: number, flash: number}} Sprite */
/** @typedef {{slideMs: number, popMs: number, popPercent: number, appearMs: number}} Pace */

/** A slide is all but over by this share of its time, so what follows it starts there. */
export const ARRIVED = 0.75;

/**
 * @param {Board} board
 * @param {number} t
 * @param {Pace} pace
 * @returns {Sprite[]} the lowest first
 */
export function spritesAt({ cells, size }, t, pace) {
  return cells
    .flatMap((tile, at) => (tile ? spritesOf(tile, at % size, Math.floor(at / size), t, pace) : []))
    .filter(({ scale }) => scale > 0)
    .sort((one, other) => one.scale - other.scale);
}

/**
 * What is left of each slide adds up. So a move made during another bends a tile's path, and
 * neither waits nor makes it jump.
 * @type {(tile: Tile, x: number, y: number, t: number, pace: Pace) => Sprite[]}
 */
function spritesOf({ value, bornAt, parts, slides }, x, y, t, pace) {
  for (const { at, dx, dy } of slides) {
    const left = 1 - easeOut(progress(t - at, pace.slideMs));
    x -= dx * left;
    y -= dy * left;
  }
  const ageMs = t - bornAt - ARRIVED * pace.slideMs;
  if (parts.length === 0) {
    const grown = progress(ageMs, pace.appearMs);
    return [{ value, x, y, scale: grown > 0 ? easeOutBack(grown) : 0, flash: 0 }];
  }
  if (ageMs < 0) return parts.flatMap((part) => spritesOf(part, x, y, t, pace));
  const popped = progress(ageMs, pace.popMs);
  const swell = (4 * popped * (1 - popped) * pace.popPercent) / 100;
  return [{ value, x, y, scale: 1 + swell, flash: 1 - popped }];
}
