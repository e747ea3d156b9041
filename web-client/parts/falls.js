// How a token drops, lands and goes. Each is a pure function of its age, so a seek draws it right.

import { clamp } from "./blend.js";

/** @typedef {{gravity: number, topSpeed: number}} Pull in px/s² and px/s */

/**
 * How far a token has dropped from rest, in px.
 * @param {number} ageMs
 * @param {Pull} pull
 */
export function fallenPx(ageMs, { gravity, topSpeed }) {
  const seconds = Math.max(ageMs, 0) / 1000;
  const speeding = Math.min(seconds, topSpeed / gravity);
  return (gravity * speeding ** 2) / 2 + topSpeed * (seconds - speeding);
}

/**
 * How long a drop from rest takes.
 * @param {number} distancePx
 * @param {Pull} pull
 */
export function fallMs(distancePx, { gravity, topSpeed }) {
  const speedingPx = Math.min(distancePx, topSpeed ** 2 / (2 * gravity));
  return 1000 * (Math.sqrt((2 * speedingPx) / gravity) + (distancePx - speedingPx) / topSpeed);
}

/**
 * A token's height as a share of its own.
 * @param {number} landedMs time since it landed; negative while it is in the air
 * @param {number} squashMs
 * @param {number} squashed the share while it is squashed
 */
export const squash = (landedMs, squashMs, squashed) =>
  landedMs >= 0 && landedMs < squashMs ? squashed : 1;

/**
 * A cleared token's size and opacity, from 1 down to 0.
 * @param {number} ageMs
 * @param {number} shrinkMs
 */
export const shrink = (ageMs, shrinkMs) => (shrinkMs > 0 ? 1 - clamp(ageMs / shrinkMs) ** 2 : 0);
