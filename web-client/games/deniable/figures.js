// The people, the ribbon that joins the file, and the barriers.

import { DARKER, INK } from "./art/bitmap.js";
import { POINTER } from "./art/marks.js";
import { BARRIER, PEOPLE, SAFE_HOUSE } from "./art/sprites.js";
import { middleOf } from "./layout.js";
import { hasMole, markAt, NO_WATCHER } from "./model.js";
import { between, progress, wayBetween } from "./motion.js";

/** @import { Cell } from "./model.js" */
/** @import { Shot } from "./motion.js" */

/**
 * The file stands on one ribbon, with a plate for each person and a link to the next.
 * @param {Shot} shot
 */
export function drawRibbon({ bitmap, street, spots, tile }) {
  const order = [0, ...street.file];
  const links = street.file.flatMap((index, place) => {
    const [behind, ahead] = [spots[index], spots[order[place]]];
    // Round a corner, the one behind is still on the way that it was going.
    const goesAcross = street.people[index].at[1] === street.people[index].from[1];
    /** @type {Cell} */
    const corner = goesAcross ? [ahead[0], behind[1]] : [behind[0], ahead[1]];
    return [
      [behind, corner],
      [corner, ahead],
    ];
  });
  const half = (tile >> 1) - 2;
  for (const [ink, inset] of [
    [INK.night, -1],
    [INK.cyan, 0],
    [INK.blue, 1],
  ]) {
    for (const [from, to] of links) bitmap.fill(between(from, to, half - 1 - inset), ink);
    for (const index of order) {
      const [x, y, side] = between(spots[index], spots[index], half - inset);
      bitmap.fill([x + 1, y, side - 2, side], ink);
      bitmap.fill([x, y + 1, side, side - 2], ink);
    }
  }
}

/**
 * Each link has a pointer to the person ahead, which tells the order where the file coils.
 * @param {Shot} shot
 */
export function drawPointers({ bitmap, street, spots }) {
  street.file.forEach((index, place) => {
    const [[x, y], [toX, toY]] = [spots[index], spots[street.file[place - 1] ?? 0]];
    bitmap.stamp(POINTER[wayBetween([x, y], [toX, toY])], (x + toX) >> 1, (y + toY) >> 1);
  });
}

/**
 * Barriers and safe houses, which stay lit when the street goes dark.
 * @param {Shot} shot
 */
export function drawLandmarks({ bitmap, street, tile, t, look }) {
  const swung = Math.floor(2 * progress(t - street.moleChangedAt, look.barrierMs));
  const barrier = BARRIER[hasMole(street) ? swung : 2 - swung];
  const [left, top, width, height] = bitmap.box;
  for (let y = Math.floor(top / tile); y * tile < top + height; y++) {
    for (let x = Math.floor(left / tile); x * tile < left + width; x++) {
      const landmark = { "+": barrier, X: SAFE_HOUSE }[markAt(street.map, x, y)];
      if (landmark) bitmap.stamp(landmark, ...middleOf([x, y], tile));
    }
  }
}

/** @param {Shot} shot */
export function drawPeople({ bitmap, street, spots, tile, t, calm, look }) {
  const order = [...spots.keys()].sort((a, b) => spots[a][1] - spots[b][1] || b - a);
  for (const index of order) {
    const { role, at, from, joinedAt, cutAt } = street.people[index];
    const [x, y] = spots[index];
    const place = index === 0 ? 0 : street.file.indexOf(index) + 1 || -1;
    if (place < 0) bitmap.shade([x - 6, y + 5, 12, 4], DARKER);

    const [restX, restY] = middleOf(at, tile);
    const isWalking = Math.abs(restX - x) + Math.abs(restY - y) > 2;
    const cheer = street.won && place >= 0 ? (t - street.last.at - 70 * place) / 160 : NaN;
    const isCheering = cheer > 1 && cheer < 7 && Math.floor(cheer) % 2 === 1;
    const hop = calm ? 0 : Number(isWalking) + 3 * Number(isCheering);
    const flash = progress(t - Math.max(joinedAt, cutAt), look.flashMs);
    const inks = joinedAt > cutAt ? [INK.white, INK.cyan] : [INK.steel, INK.stone];
    const flip = place >= 0 && (street.last.name === "undone" ? at[0] > from[0] : at[0] < from[0]);
    // The house is what a mole has seen, so the handler only looks over its roof.
    const isIndoors = index === 0 && street.exposed.some(([by]) => by === NO_WATCHER);
    const lift = isIndoors && !isWalking ? 9 : hop;
    bitmap.stamp(PEOPLE[role], x, y - lift, { flip, ink: inks[Math.floor(2 * flash)] });
    if (isIndoors) bitmap.stamp(SAFE_HOUSE, restX, restY);
  }
}
