// The figures and words on the canvas.

import { clamp, easeOutBack } from "../../parts/blend.js";
import { placed, progress, SIDE, slab, tint, trace } from "../../parts/easel.js";
import { write } from "../../parts/writing.js";
import { secondsLeft } from "./model.js";
import { tooManyMisses } from "./wording.js";

/** @import { Whack } from "./model.js" */
/** @import { Palette } from "../game.js" */

export const HURRY_SECONDS = 5;
export const CREAM = "#fff6df";
export const BROWN = "#3a1f0d";
const ALARM = "#ff9c8a";
const GRAIN = "M5 3.4h16M60 3.2h12M30 11.9h20M80 11.7h14";

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 */
export function paintPlank(context, { soil }) {
  slab(context, [2, 1.6, 96, 12.2, 2.6], tint(soil, -0.6));
  slab(context, [2.5, 2, 95, 10.8, 2.2], tint(soil, -0.2));
  trace(context, GRAIN, tint(soil, -0.32), 0.4);
  slab(context, [23, 4.6, 42, 5.6, 2.8], tint(soil, -0.7));
  write(context, "HITS", [12, 4.4], { size: 2.9, fill: CREAM });
  write(context, "MISSES", [87.5, 4.4], { size: 2.9, fill: CREAM });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {Whack} whack
 * @param {{t: number, allowed: number, calm: boolean}} moment
 */
export function drawFigures(context, palette, whack, { t, allowed, calm }) {
  const seconds = secondsLeft(whack, t);
  const hurry = seconds <= HURRY_SECONDS;
  const length = 40.6 * clamp(1 - t / whack.endsAt);
  const bar = hurry ? palette.mallet : palette.star;
  slab(context, [23.7, 5.3, length, 4.2, 2.1], bar);
  slab(context, [25, 5.9, Math.max(length - 2.6, 0), 1, 0.5], tint(bar, 0.5));
  const beat = hurry && !calm ? (((whack.endsAt - t) % 1000) / 1000) ** 4 : 0;
  write(context, `${seconds}s`, [71.5, 7.4], { size: 4.6 + beat, fill: hurry ? ALARM : CREAM });
  write(context, String(whack.score), [12, 9.2], { size: 6, fill: palette.star });
  const misses = whack.ranked ? `${whack.misses}/${allowed}` : String(whack.misses);
  const size = Math.min(4.8, 26 / misses.length);
  write(context, misses, [87.5, 9.2], { size, fill: whack.ranked ? CREAM : ALARM });
  if (whack.ranked) return;
  slab(context, [0, 94.4, SIDE, 5.6, 0], "#7d1a12");
  write(context, tooManyMisses(), [50, 97.2], { size: 3.7, fill: CREAM });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {number} score
 * @param {number} ageMs since the time was up
 * @param {boolean} calm
 */
export function drawFinalScore(context, { soil, star }, score, ageMs, calm) {
  const shown = progress(ageMs, 300);
  slab(context, [0, 0, SIDE, SIDE, 0], tint(BROWN, -0.5, 0.35 * shown));
  placed(context, { x: 50, y: 54, scale: calm ? 1 : easeOutBack(shown), alpha: shown }, () => {
    slab(context, [-29, -19, 58, 39, 4], tint(soil, -0.6));
    slab(context, [-28, -18, 56, 36, 3.2], tint(soil, -0.2));
    write(context, "Time’s up!", [0, -11], { size: 7, fill: CREAM });
    write(context, String(score), [0, 1.5], { size: 16, fill: star, edge: BROWN });
    write(context, "FINAL SCORE", [0, 13], { size: 3.8, fill: CREAM });
  });
}
