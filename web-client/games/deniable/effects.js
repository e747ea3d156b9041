// Passing effects: snow, sparks and rings. Each is a function of time, so a seek needs no history.

import { CLEAR, INK, scatter } from "./art/bitmap.js";
import { middleOf } from "./layout.js";
import { markAt } from "./model.js";
import { between, progress } from "./motion.js";

/** @import { Cell } from "./model.js" */
/** @import { Shot } from "./motion.js" */

/** Each effect fades through its list of inks. */
const JOINING = [INK.white, INK.cyan, INK.blue, INK.navy];
const PARTING = [INK.cyan, INK.blue, INK.steel, INK.stone];
const WINNING = [INK.white, INK.yellow, INK.yellow, INK.orange, INK.brown];
const ALARMING = [INK.white, INK.red, INK.red, INK.brown];

/**
 * Snow settles on the roofs only, where it cannot be taken for a sight line.
 * @param {Shot} shot
 * @param {number} now
 */
export function drawSnow({ bitmap, street, tile, calm, look }, now) {
  for (let flake = 0; flake < (calm ? 0 : look.snowflakes); flake++) {
    const fallen = Math.floor((now * (8 + scatter(flake, 0, 9))) / 1000);
    const x = bitmap.left + ((scatter(flake, 1, 997) + (fallen >> 2)) % bitmap.width);
    const y = bitmap.top + ((scatter(flake, 2, 997) + fallen) % bitmap.height);
    if (markAt(street.map, Math.floor(x / tile), Math.floor(y / tile)) !== "#") continue;
    bitmap.fill([x, y, 1, 1], flake % 3 ? INK.steel : INK.white);
  }
}

/** @param {Shot} shot */
export function drawEffects(shot) {
  const { street, spots, tile, t, look } = shot;
  street.people.forEach(({ joinedAt, cutAt }, index) => {
    drawRing(shot, spots[index], progress(t - joinedAt, look.burstMs), 0.9 * tile, JOINING);
    drawSparks(shot, spots[index], progress(t - cutAt, look.burstMs), tile, PARTING);
  });
  const sinceMs = t - street.last.at;
  for (const [, person] of street.exposed) {
    drawRing(shot, spots[person], progress(sinceMs, look.burstMs), 2 * tile, ALARMING);
  }
  if (!street.won) return;
  const door = middleOf(street.people[0].at, tile);
  for (const wave of [0, 1, 2]) {
    const share = progress(sinceMs - 220 * wave, 2 * look.burstMs);
    drawRing(shot, door, share, 3 * tile, WINNING);
    drawSparks(shot, door, share, (2 + wave) * tile, WINNING);
  }
}

/** @typedef {(shot: Shot, at: Cell, share: number, reach: number, inks: number[]) => void} Burst */

/** @type {Burst} */
function drawRing({ bitmap, calm }, [x, y], share, reach, inks) {
  if (calm || share <= 0 || share >= 1) return;
  const radius = 6 + (reach - 6) * Math.sqrt(share);
  const ink = inks[Math.floor(share * inks.length)];
  bitmap.paint(between([x, y], [x, y], Math.ceil(radius) + 1), (atX, atY) =>
    Math.abs(Math.hypot(atX + 0.5 - x, atY + 0.5 - y) - radius) < 0.6 ? ink : CLEAR,
  );
}

/** @type {Burst} */
function drawSparks({ bitmap, calm, look }, [x, y], share, reach, inks) {
  if (calm || share <= 0 || share >= 1) return;
  for (let spark = 0; spark < look.sparks; spark++) {
    const angle = (2 * Math.PI * spark) / look.sparks + reach;
    const far = reach * Math.sqrt(share) * (0.6 + scatter(spark, reach, 5) / 10);
    const [dx, dy] = [far * Math.cos(angle), far * Math.sin(angle) + 6 * share ** 2];
    const ink = inks[Math.floor(share * inks.length)];
    bitmap.fill([x + Math.round(dx), y + Math.round(dy), 2, 2], ink);
  }
}
