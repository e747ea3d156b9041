// What the games that tick in fixed point share: docs/games/motion.md.

import { clamp, lerp } from "./blend.js";

export const TICK_MS = 16;
/** The server's positions are in these parts of a pixel. */
export const SUBPIXELS = 256;

/**
 * A value that the last tick changed, part of the way from what it was. So drawing runs one tick
 * behind, and never shows anything that did not happen.
 * @param {number} before
 * @param {number} after
 * @param {number} tickAt the game time of that tick
 * @param {number} t
 */
export const between = (before, after, tickAt, t) =>
  lerp(before, after, clamp((t - tickAt) / TICK_MS));
