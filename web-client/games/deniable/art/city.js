// What never moves: cobbles, roofs, house fronts, and the light at the safe house's door.

import { markAt, SOLID } from "../model.js";
import { Bitmap, CLEAR, dithered, INK, LIGHTER, scatter } from "./bitmap.js";
import { ROOF_THINGS } from "./sprites.js";

/** @import { Layout } from "../layout.js" */
/** @import { Box } from "./bitmap.js" */

/**
 * @param {string[]} map
 * @param {Layout} layout
 */
export function drawCity(map, { view, tile }) {
  const [left, top, width, height] = view;
  const city = new Bitmap(width, height, left, top);
  /** @type {(x: number, y: number) => boolean} */
  const isOpen = (x, y) => !SOLID.includes(markAt(map, x, y));
  /** @type {Box[]} */
  const doors = [];
  for (let y = Math.floor(top / tile); y * tile < top + height; y++) {
    for (let x = Math.floor(left / tile); x * tile < left + width; x++) {
      /** @type {Box} */
      const box = [x * tile, y * tile, tile, tile];
      const mark = markAt(map, x, y);
      if (isOpen(x, y)) drawCobbles(city, box, !isOpen(x, y - 1));
      else drawBlock(city, box, (dx, dy) => isOpen(x + dx, y + dy), mark === "#");
      if (mark === "+") drawRoadLines(city, box);
      if (mark === "X") doors.push(box);
    }
  }
  for (const box of doors) drawDoorLight(city, box);
  return city;
}

/**
 * A dark seam parts the cells, so that steps can be counted.
 * @param {Bitmap} city
 * @param {Box} box
 * @param {boolean} shadowed by a wall above it
 */
function drawCobbles(city, box, shadowed) {
  const [left, top, tile] = box;
  city.paint(box, (x, y) => {
    if (x === left || y === top) return INK.plum;
    const row = y >> 2;
    const along = x + 3 * (row & 1);
    const isLit = scatter(Math.floor(along / 6), row, 3) === 0;
    const [across, down] = [along % 6, y & 3];
    if (isLit && down === 0 && across > 0 && across < 4) return INK.stone;
    return isLit && down === 2 && across > 1 && across < 5 ? INK.plum : INK.slate;
  });
  if (shadowed) city.fill([left, top + 1, tile, 2], INK.plum, 8);
}

/** @type {(city: Bitmap, box: Box) => void} */
function drawRoadLines(city, [left, top, tile]) {
  city.paint([left + 1, top + 1, tile - 1, tile - 1], (x, y) =>
    (x + y) % 6 < 2 ? INK.stone : INK.slate,
  );
}

/**
 * @param {Bitmap} city
 * @param {Box} box
 * @param {(dx: number, dy: number) => boolean} isOpen of the cells around
 * @param {boolean} isBare no watcher stands on it
 */
function drawBlock(city, box, isOpen, isBare) {
  const [left, top, tile] = box;
  const [x, y] = [left / tile, top / tile];
  const host = scatter(Math.floor((x + scatter(0, y, 3)) / 3), y, 6);
  const front = isOpen(0, 1) ? 10 : 0;
  const roof = tile - front;
  const ink = host % 3 === 0 ? INK.plum : INK.navy;
  // Slates near the street catch its light, and those further off sink into the night.
  const near = [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => isOpen(dx, dy)));
  city.paint(box, (atX, atY) => {
    const [along, course] = host < 4 ? [atX, atY] : [atY, atX];
    const shifted = along + 3 * ((course >> 2) & 1);
    const depth = course & 3;
    return (depth === 0 && near) || (depth === 1 && shifted % 6 !== 0) ? ink : INK.night;
  });
  const thing = ROOF_THINGS[scatter(x, y, 11)];
  if (thing && isBare && !front) city.stamp(thing, left + (tile >> 1), top + (tile >> 1));

  if (front) drawFront(city, [left, top + roof, tile, front], host, isBare);
  // A moonlit parapet, wherever the roof ends.
  if (front) city.fill([left, top + roof - 1, tile, 1], INK.steel);
  if (isOpen(0, -1)) city.fill([left, top, tile, 1], INK.steel);
  if (isOpen(-1, 0)) city.fill([left, top, 1, roof], INK.steel);
  if (isOpen(1, 0)) city.fill([left + tile - 1, top, 1, roof], INK.steel);
  for (const dx of [-1, 1]) {
    const besideFront = !front && !isOpen(dx, 0) && isOpen(dx, 1);
    const edge = dx < 0 ? left : left + tile - 1;
    if (besideFront) city.fill([edge, top + tile - 11, 1, 11], INK.steel);
  }
}

/**
 * @param {Bitmap} city
 * @param {Box} box
 * @param {number} host which kind it is
 * @param {boolean} hasWindows
 */
function drawFront(city, box, host, hasWindows) {
  const [left, top, width, height] = box;
  const [face, joint] = host % 2 ? [INK.plum, INK.brown] : [INK.navy, INK.night];
  city.paint(box, (x, y) => {
    const down = y - top;
    if (down === 0 || down === height - 1) return INK.night;
    return down % 2 === 0 && (x + down) % 4 < 2 && scatter(x >> 1, y, 3) === 0 ? joint : face;
  });
  if (!hasWindows) return;
  for (const x of [left + (width >> 2) - 1, left + width - (width >> 2) - 3]) {
    const kind = scatter(x, top, 7);
    if (kind === 0) {
      city.fill([x, top + 2, 4, 6], INK.skin);
      city.fill([x + 1, top + 3, 2, 2], INK.red);
      city.fill([x + 1, top + 6, 2, 1], INK.plum);
    } else {
      city.fill([x, top + 2, 4, 5], kind < 3 ? INK.orange : INK.night);
      city.fill([x, top + 4, 4, 1], kind < 3 ? INK.brown : INK.slate);
      city.fill([x, top + 7, 4, 1], INK.stone);
    }
  }
}

/** @type {(city: Bitmap, box: Box) => void} */
function drawDoorLight(city, [left, top, tile]) {
  const [x, y] = [left + (tile >> 1), top + (tile >> 1)];
  city.paint([x - tile, y - tile, 2 * tile, 2 * tile], (atX, atY, ink) => {
    const glow = 30 * (1 - Math.hypot(atX - x, atY - y - 2) / (0.95 * tile));
    return (ink === INK.slate || ink === INK.stone) && dithered(atX, atY, glow)
      ? LIGHTER[ink]
      : CLEAR;
  });
}
