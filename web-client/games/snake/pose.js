// Where the snake is between ticks. Places along the body are fractional indices into its trail.

import { clamp, easeOut, lerp } from "../../parts/blend.js";
import { headOf } from "./model.js";

/** @import { Cell, Snake } from "./model.js" */

/**
 * @typedef {object} Pose
 * @property {number} slide how much of the last move is done, from 0 to 1
 * @property {number} from the tip of the tail
 * @property {number} to the middle of the head
 * @property {Cell} head
 * @property {number} angle where the head points, in radians
 */

/** The share of a move over which the head swings round to its new heading. */
const SWING = 0.6;
/** The share of the head's drift that each cell has, from the head back. */
const BEND = [1, 1, 0.75, 0.5, 0.25];

/**
 * The snake with its head moved by `drift`, and its neck bent to follow.
 * @param {Snake} snake
 * @returns {Snake}
 */
export function bent(snake) {
  const [dx, dy] = snake.drift ?? [0, 0];
  if (dx === 0 && dy === 0) return snake;
  /** @type {(cell: Cell, index: number) => Cell} */
  const moved = (cell, index) => {
    const share = BEND[snake.trail.length - 1 - index];
    return share ? [cell[0] + share * dx, cell[1] + share * dy] : cell;
  };
  return { ...snake, trail: snake.trail.map(moved) };
}

/**
 * The head slides into a cell during the tick that follows its `moved`.
 * @param {Snake} snake
 * @param {number} t
 * @returns {Pose}
 */
export function poseAt(snake, t) {
  const { trail, tail } = snake;
  const last = trail.length - 1;
  const slide = snake.movedAt === 0 ? 1 : clamp((t - snake.movedAt) / snake.tickMs);
  const to = last - 1 + slide;
  const before = angleOf(trail[last - 2], trail[last - 1]);
  const heading = angleOf(trail[last - 1], trail[last]);
  const swing = Math.atan2(Math.sin(heading - before), Math.cos(heading - before));
  return {
    slide,
    from: snake.tailMoved ? tail - 1 + slide : tail,
    to,
    head: pointAt(trail, to),
    angle: snake.crash
      ? angleOf(headOf(snake), snake.crash)
      : before + swing * easeOut(slide / SWING),
  };
}

/**
 * @param {Cell[]} trail
 * @param {number} place
 * @returns {Cell}
 */
export function pointAt(trail, place) {
  const index = clamp(Math.floor(place), 0, trail.length - 2);
  const from = trail[index];
  const to = trail[index + 1];
  return [lerp(from[0], to[0], place - index), lerp(from[1], to[1], place - index)];
}

/** @type {(from: Cell, to: Cell) => number} */
export const angleOf = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
