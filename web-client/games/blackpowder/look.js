/** @import { Range } from "../../protocol/messages.js" */

/** Numbers that shape only the look. The tuning panel changes them while the game runs. */
export const CONFIG = {
  tube: 1,
  bulgePercent: 4,
  bloomPercent: 28,
  scanlinePercent: 20,
  fringePercent: 35,
  swapMs: 150,
  shakePx: 3,
  endHoldMs: 4000,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "tube", label: "Arcade tube, off or on", min: 0, max: 1 },
  { key: "bulgePercent", label: "Bulge in %", min: 0, max: 20 },
  { key: "bloomPercent", label: "Bloom in %", min: 0, max: 100 },
  { key: "scanlinePercent", label: "Scanlines in %", min: 0, max: 60 },
  { key: "fringePercent", label: "Colour fringe in %", min: 0, max: 100 },
  { key: "swapMs", label: "Swap in ms", min: 0, max: 600, step: 10 },
  { key: "shakePx", label: "Shake of a hit in px", min: 0, max: 12 },
  { key: "endHoldMs", label: "Verdict for a watcher in ms", min: 0, max: 9000, step: 250 },
];

/**
 * The moments of a beat, in ms of a beat that lasts `length`. Other beats are stretched to fit.
 * Drawing and sound both keep to it.
 */
export const BEAT = {
  length: 1500,
  firstShot: 160,
  betweenShots: 70,
  hit: 300,
  tokensGo: 300,
  tokensFall: 480,
  reloadSwap: 750,
  flee: 850,
  advance: 1080,
};

/** @returns {import("../../parts/types.js").Glass | null} */
export const glass = () =>
  CONFIG.tube
    ? {
        bulge: CONFIG.bulgePercent / 100,
        bloom: CONFIG.bloomPercent / 100,
        scanlines: CONFIG.scanlinePercent / 100,
        fringe: CONFIG.fringePercent / 100,
      }
    : null;
