// Where things lie in the picture, for drawing them and for pointing at them.

import { CRATE_SIDE } from "./model.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** The picture is a square of this many units. On a small phone a unit is about a pixel. */
export const SIZE = 360;
export const MIDDLE = SIZE / 2;

/** @type {(x: number, y: number, width: number, height: number) => Box} */
export const box = (x, y, width, height) => ({ x, y, width, height });

/** @type {(area: Box, by: number) => Box} */
export const inset = ({ x, y, width, height }, by) =>
  box(x + by, y + by, width - 2 * by, height - 2 * by);

/** @type {(area: Box) => [x: number, y: number]} */
export const centreOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** @type {(area: Box, x: number, y: number) => boolean} */
export const holds = (area, x, y) =>
  x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;

/** @type {(crate: Box, x: number, y: number) => Box} */
export function cellBox(crate, x, y) {
  const side = crate.width / CRATE_SIDE;
  return box(crate.x + x * side, crate.y + y * side, side, side);
}

/** The two ends of the bottom row. A double click on one never lands on the next screen's. */
export const BACK_BUTTON = box(10, 324, 76, 28);
export const ONWARD_BUTTON = box(214, 324, 136, 28);

export const HIRE = {
  crate: box(144, 35, 72, 72),
  coach: box(10, 165, 340, 30),
  /** @param {number} place */
  poster: (place) => box(10 + place * 115, 196, 110, 123),
  keep: box(10, 324, 130, 28),
};

export const PACK = {
  coach: box(10, 28, 340, 30),
  crate: box(14, 65, 192, 192),
  /** @param {number} index */
  step: (index) => box(215, 77 + index * 42, 135, 39),
  /** @type {(side: number, place: number) => Box} */
  gunhand: (side, place) => box(266 + place * 28, 205 + side * 28, 27, 27),
  /** @param {number} range */
  range: (range) => box(10 + range * 115, 266, 110, 53),
};

export const DUEL = {
  streetHeight: 182,
  /** @param {number} side */
  plate: (side) => box(10 + side * 173, 185, 167, 25),
  /** @param {number} side */
  crate: (side) => box(14 + side * 200, 217, 132, 132),
  /** @param {number} index */
  button: (index) => box(155, 255 + index * 33, 50, 30),
};
