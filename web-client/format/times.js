import { clockText } from "./figures.js";

export const HOUR_MS = 3_600_000;

/**
 * As 0:07.120.
 * @param {number} ms
 */
export const exactTime = (ms) =>
  `${clockText(ms)}.${String(Math.floor(ms) % 1000).padStart(3, "0")}`;
