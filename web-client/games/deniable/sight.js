// The watchers and their lines, and who saw whom.

import { clamp } from "../../parts/blend.js";
import { CLEAR, INK, LIGHTER } from "./art/bitmap.js";
import { ALARM, GAZE, SIGHTING } from "./art/marks.js";
import { WATCHERS } from "./art/sprites.js";
import { middleOf } from "./layout.js";
import { NO_WATCHER, STEPS } from "./model.js";
import { between, wayBetween } from "./motion.js";

/** @import { Bitmap, Box } from "./art/bitmap.js" */
/** @import { Cell, Watcher } from "./model.js" */
/** @import { Shot } from "./motion.js" */

/** From the outside in: half the width, the ink, and the sixteenths that it covers. */
const BEAM = [
  [4, INK.orange, 8],
  [2, INK.yellow, 16],
];
const ALARMED_BEAM = [
  [5, INK.red, 8],
  [3, INK.red, 16],
  [1, INK.white, 16],
];

/**
 * A stretch of a watcher's line, in pixels from the watcher.
 * @param {Watcher} watcher
 * @param {number} tile
 * @param {[near: number, far: number]} span
 * @param {number} half of its width
 * @returns {Box}
 */
function stretch({ at, dir }, tile, [near, far], half) {
  const [[x, y], [dx, dy]] = [middleOf(at, tile), STEPS[dir]];
  const [start, length] = [dx + dy > 0 ? near : -far, Math.max(far - near, 0)];
  return dx ? [x + start, y - half, length, 2 * half] : [x - half, y + start, 2 * half, length];
}

/** @param {Shot} shot */
export function drawSightLines({ bitmap, street, tile }) {
  street.watchers.forEach((watcher, index) => {
    const { at, reach, sees } = watcher;
    const seen = sees === null ? null : street.people[sees].at;
    const end = reach * tile + (tile >> 1);
    const stop = seen ? (Math.abs(seen[0] - at[0]) + Math.abs(seen[1] - at[1])) * tile : end;
    const exposes = street.exposed.some(([by]) => by === index);
    // In an exposure, only the lines that caused it are drawn.
    if (street.exposed.length > 0 && !exposes) return;
    if (!exposes) bitmap.fill(stretch(watcher, tile, [stop, end], 3), INK.yellow, 4);
    for (const [half, ink, sixteenths] of exposes ? ALARMED_BEAM : BEAM) {
      bitmap.fill(stretch(watcher, tile, [4, stop], half), ink, sixteenths);
    }
  });
}

/** @param {Shot} shot */
export function drawWatchers({ bitmap, street, tile }) {
  for (const [index, { at, dir }] of street.watchers.entries()) {
    const exposes = street.exposed.some(([by]) => by === index);
    const [[x, y], [dx, dy]] = [middleOf(at, tile), STEPS[dir]];
    const half = Math.min(tile >> 1, 10);
    bitmap.fill(between([x, y], [x, y], half), exposes ? INK.white : INK.orange);
    bitmap.fill(between([x, y], [x, y], half - 1), exposes ? INK.red : INK.brown);
    if (!exposes) bitmap.stamp(GAZE[dir], x + 9 * dx, y + 9 * dy);
    bitmap.stamp(WATCHERS[dir] ?? WATCHERS.right, x, y, { flip: dir === "left" });
  }
}

/**
 * The two ends of each sighting that exposes.
 * @param {Shot} shot
 * @returns {[seer: Cell, seen: Cell][]}
 */
function sightings({ street, spots, tile }) {
  return street.exposed.map(([watcher, person]) =>
    watcher === NO_WATCHER
      ? [spots[person], middleOf(street.people[0].at, tile)]
      : [middleOf(street.watchers[watcher].at, tile), spots[person]],
  );
}

/**
 * The mole's line runs straight to the door, wherever in the file he is.
 * @param {Shot} shot
 */
export function drawMoleLines({ bitmap, street, spots }) {
  for (const [watcher, person] of street.exposed) {
    if (watcher !== NO_WATCHER) continue;
    const [[x, y], [toX, toY]] = [spots[person], spots[0]];
    const length = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
    for (const [half, ink, sixteenths] of ALARMED_BEAM) {
      for (let far = 0; far <= length; far++) {
        const [dx, dy] = [toX - x, toY - y].map((whole) => Math.round((whole * far) / length));
        bitmap.fill(between([x + dx, y + dy], [x + dx, y + dy], half), ink, sixteenths);
      }
    }
  }
}

/**
 * Who saw has the badge, what was seen has the brackets, and an arrow leads into them.
 * @param {Shot} shot
 */
export function drawAlarms(shot) {
  const { bitmap, tile, beat } = shot;
  const half = tile >> 1;
  for (const [[x, y], seen] of sightings(shot)) {
    const way = wayBetween([x, y], seen);
    const [dx, dy] = STEPS[way];
    drawBrackets(bitmap, seen, half + 1 + (beat & 1), INK.red);
    bitmap.stamp(SIGHTING[way], seen[0] - half * dx, seen[1] - half * dy);
    // On the shoulder that is turned away, to stay clear of a neighbour's brackets.
    drawBadge(shot, ALARM, [dx > 0 ? x - 18 : x, dy < 0 ? y + 16 : y]);
  }
}

/**
 * At a figure's shoulder, and never out of sight above the map.
 * @param {Shot} shot
 * @param {Bitmap} badge
 * @param {Cell} spot
 */
export function drawBadge({ bitmap, beat }, badge, [x, y]) {
  const right = bitmap.left + bitmap.width - 5;
  bitmap.stamp(
    badge,
    clamp(x + 9, bitmap.left + 4, right),
    Math.max(y - 8 - (beat & 1), bitmap.top + 4),
  );
}

/**
 * @param {Bitmap} bitmap
 * @param {Cell} spot
 * @param {number} half
 * @param {number} ink
 */
export function drawBrackets(bitmap, [x, y], half, ink) {
  bitmap.paint(between([x, y], [x, y], half), (atX, atY) => {
    const [across, down] = [Math.abs(atX + 0.5 - x), Math.abs(atY + 0.5 - y)];
    const depth = half - Math.max(across, down);
    if (depth > 2 || Math.min(across, down) < half - 6) return CLEAR;
    return depth > 1 ? LIGHTER[LIGHTER[LIGHTER[ink]]] : ink;
  });
}
