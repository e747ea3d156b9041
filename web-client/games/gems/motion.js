// Where each gem is at a game time, in cells.

import { clamp, easeOutBack, lerp } from "../../parts/blend.js";
import { fallenPx, fallMs, squash } from "../../parts/falls.js";

/** @import { Cell, Gem } from "./model.js" */
/** @typedef {typeof import("./renderer.js").CONFIG} Look */

/** @typedef {{x: number, y: number, size: number, tall: number}} Pose `tall` is its squash */

/** The server's pacing: a swap's first level comes this long after it. */
export const SWAP_MS = 150;
export const SHUFFLE_MS = 900;
/** The shortest level in which the look's default shrink, fall and squash all fit. */
const UNHURRIED_LEVEL_MS = 480;
const ROW_MS = 90;

/**
 * How many times faster a level's motion must run to fit between two levels.
 * @param {number} levelMs
 */
export const paceOf = (levelMs) => Math.max((UNHURRIED_LEVEL_MS + ROW_MS) / (levelMs + ROW_MS), 1);

/** @param {number} share */
export const easeInOut = (share) => (1 - Math.cos(Math.PI * clamp(share))) / 2;

/**
 * @param {Gem} gem
 * @param {Cell} cell where it will rest
 * @param {{t: number, pace: number, look: Look}} moment
 * @returns {Pose}
 */
export function poseOf({ came, madeAt = -Infinity }, cell, { t, pace, look }) {
  const [x, y] = cell;
  const size = easeOutBack(((t - madeAt) * pace) / (look.shrinkMs + look.squashMs + 1));
  if (!came) return { x, y, size, tall: 1 };
  const ageMs = t - came.at;
  if (came.by === "swap") return slide(came.from, cell, easeInOut(ageMs / SWAP_MS));
  if (came.by === "shuffle") return whirl(came.from, cell, easeInOut(ageMs / SHUFFLE_MS));

  // Nothing drops until the gems below it have gone.
  const fallingMs = ageMs * pace - look.shrinkMs;
  const landedMs = fallingMs - fallMs((y - came.from[1]) * look.cellPx, look);
  return {
    x,
    y: Math.min(came.from[1] + fallenPx(fallingMs, look) / look.cellPx, y),
    size,
    tall: squash(landedMs, look.squashMs, look.squashPercent / 100),
  };
}

/**
 * One of two gems that change places. One swells and the other dips, so that they seem to pass.
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} share
 * @param {number} [over] 1 for the one on top, or -1
 * @returns {Pose}
 */
export function slide(from, to, share, over = Math.sign(to[0] - from[0] + to[1] - from[1])) {
  const size = 1 + 0.16 * over * Math.sin(Math.PI * share);
  return { x: lerp(from[0], to[0], share), y: lerp(from[1], to[1], share), size, tall: 1 };
}

/**
 * Every gem bends the same way, which turns a shuffle into a whirl.
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} share
 * @returns {Pose}
 */
function whirl(from, to, share) {
  const bend = share < 1 ? Math.sin(Math.PI * share) : 0;
  return {
    x: lerp(from[0], to[0], share) + 0.15 * bend * (to[1] - from[1]),
    y: lerp(from[1], to[1], share) - 0.15 * bend * (to[0] - from[0]),
    size: 1 - 0.3 * bend,
    tall: 1,
  };
}
