// Flashes, bullets, smoke and dust. Each follows from its age alone.

import { easeOut, lerp } from "../../../parts/blend.js";
import { DUST } from "../model.js";
import { faded, scatter } from "./pen.js";

/** @import { Picture } from "../types.js" */

const FLASH = "M0 0l5-5 1 3 7-3-2 3.5 9 1.5-9 1.5 2 3.5-7-3-1 3z";
const SPARK = "M0-7l1.5 4.5 5-2-3 4.5 3.5 4-5-1.5-2 4.5-1.5-4.5-5 1.5 3-4-3-4.5 5 2z";
const FLASH_MS = 150;
const FLIGHT_MS = 140;
const SPARK_MS = 160;
const SMOKE_MS = 800;
const BUCKSHOT = 2;

/**
 * @typedef {object} Shot
 * @property {number} gun
 * @property {number[]} from the muzzle
 * @property {number[]} to
 * @property {number} ageMs
 * @property {number} power 1 for a plain volley, more for a multiplied one
 * @property {boolean} hits
 */

/**
 * @param {Picture} picture
 * @param {Shot} shot
 */
export function drawShot({ pen, colours, lore }, { gun, from, to, ageMs, power, hits }) {
  if (ageMs < 0 || ageMs > SMOKE_MS) return;
  const [x, y] = from;
  const facing = Math.sign(to[0] - x) || 1;
  const drift = easeOut(ageMs / SMOKE_MS);
  for (const puff of [1, 2, 3]) {
    const smoke = faded(colours.text, 0.3 * (1 - ageMs / SMOKE_MS));
    pen.disc(
      x + facing * puff * 6 * drift,
      y - drift * (2 + puff * 3),
      2 + drift * (2 + puff),
      smoke,
    );
  }
  if (ageMs < FLIGHT_MS) {
    for (const spread of gun === BUCKSHOT ? [-8, 0, 8] : [0]) {
      /** @param {number} share */
      const along = (share) => [lerp(x, to[0], share), lerp(y, to[1] + spread, share)];
      const ends = [along(Math.max(ageMs / FLIGHT_MS - 0.3, 0)), along(ageMs / FLIGHT_MS)];
      pen.line(lore.theme.tokens[gun].colour, 2.2, ...ends);
      pen.line(colours.text, 0.8, ...ends);
    }
  } else if (hits && ageMs < FLIGHT_MS + SPARK_MS) {
    const scale = power * (1 - (ageMs - FLIGHT_MS) / SPARK_MS);
    pen.within({ x: to[0], y: to[1], scale, turn: x }, () => pen.shape(SPARK, colours.text));
  }
  if (ageMs > FLASH_MS) return;
  pen.within({ x, y, facing, scale: power * (1.1 - (0.5 * ageMs) / FLASH_MS) }, () => {
    pen.disc(7, 0, 13, faded(colours.gold, 0.25));
    pen.shape(FLASH, colours.text, colours.gold, 2);
  });
}

/**
 * A cloud over a gang.
 * @param {Picture} picture
 * @param {number} x its middle
 * @param {number} y the ground
 * @param {number} thickness from 0 to 1
 */
export function drawDust({ pen, sprites, lore, t, calm }, x, y, thickness) {
  const { colour } = lore.theme.tokens[DUST];
  const stamp = sprites.get("puff", 40, 40, (brush) => {
    const haze = brush.context.createRadialGradient(20, 17, 6, 20, 20, 20);
    haze.addColorStop(0, faded(colour, 0.5));
    haze.addColorStop(1, faded(colour, 0));
    brush.disc(20, 20, 20, haze);
  });
  pen.within({ x, y, alpha: thickness }, () => {
    for (let puff = 0; puff < 14; puff++) {
      const across = (puff / 13 - 0.5) * 88 + (calm ? 0 : 4 * Math.sin(t / 500 + puff));
      const up = (2 + (puff % 2) * 14 + scatter(puff) * 12) * thickness;
      const size = 30 + scatter(puff + 20) * 18;
      pen.context.drawImage(stamp, across - size / 2, -up - size / 2, size, size);
    }
  });
}

/**
 * It crosses the street now and then, while nobody shoots.
 * @param {Picture} picture
 */
export function drawTumbleweed({ pen, colours, t, calm }) {
  if (calm) return;
  const x = ((t / 18) % 700) - 30;
  pen.within({ x, y: 141 - 6 * Math.abs(Math.sin(x / 14)), turn: x / 6 }, () => {
    pen.shape("M-5 0a5 5 0 1 1 5 5a4 4 0 1 1 3-7l-6 5 2-8 4 8-8-4", null, colours.town, 0.9);
  });
}
