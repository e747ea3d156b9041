import { clamp, lerp } from "../../parts/blend.js";

/** @import { Cell, Snake } from "./model.js" */

/**
 * The part of the board on screen, in cells. Whole numbers are the middles of cells.
 * @typedef {{left: number, top: number, span: number, following: boolean}} Shot
 */

/** A board that is shown whole leaves this much room for its wall. */
export const WALL_CELLS = 0.3;
/** A following camera goes this far past the wall, so that the edge is plain to see. */
const OVERSHOOT_CELLS = 2;

/** Centres a board that fits, and follows the head over one that does not. */
export class Camera {
  /** @type {Cell | null} */
  #aim = null;
  #aimedAt = 0;

  /**
   * @param {Snake} snake
   * @param {Cell} head
   * @param {{cells: number, lagMs: number, now: number}} lens
   * @returns {Shot}
   */
  frame({ width, height }, head, { cells, lagMs, now }) {
    const span = cells + 2 * WALL_CELLS;
    const caughtUp = lagMs > 0 ? 1 - Math.exp((this.#aimedAt - now) / lagMs) : 1;
    // The leash keeps the head near the middle through a seek or a fast replay.
    const leash = span / 6;
    const [x, y] = head.map((target, axis) =>
      clamp(lerp(this.#aim?.[axis] ?? target, target, caughtUp), target - leash, target + leash),
    );
    this.#aim = [x, y];
    this.#aimedAt = now;

    /** @type {(aim: number, size: number) => number} */
    const edge = (aim, size) =>
      size <= cells
        ? (size - 1 - span) / 2
        : clamp(aim - span / 2, -0.5 - OVERSHOOT_CELLS, size - 0.5 + OVERSHOOT_CELLS - span);
    const following = Math.max(width, height) > cells;
    return { left: edge(x, width), top: edge(y, height), span, following };
  }
}

/**
 * @param {Shot} shot
 * @param {Cell} cell
 * @param {number} margin how far outside the shot still counts, in cells
 */
export function inShot({ left, top, span }, cell, margin) {
  return (
    cell[0] > left - margin &&
    cell[0] < left + span + margin &&
    cell[1] > top - margin &&
    cell[1] < top + span + margin
  );
}
