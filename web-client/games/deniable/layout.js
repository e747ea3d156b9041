// Where things lie on a canvas of any size. Pixels grow by whole numbers, and the cells take up
// the slack: a figure is always 16 pixels high, and a cell is as much wider as there is room for.

import { clamp } from "../../parts/blend.js";
import { LINE } from "./art/font.js";
import { SOLID } from "./model.js";

/** @import { Box } from "./art/bitmap.js" */
/** @import { Cell } from "./model.js" */

export const ASPECT = 6 / 5;
/** The strips above and below the street, in their own pixels. */
export const HEAD_HEIGHT = LINE + 3;
export const FOOT_HEIGHT = 2 * LINE + 4;

/** A strip is at least this wide, which a caption's line needs. */
const STRIP_WIDTH = 210;
const TILE = { least: 16, roomy: 19, most: 26 };
/** How much is shown of a wall beside the street, and of a house front above it, in cells. */
const RIM = 0.3;
const FRONT = 0.7;
/** A map that is too large to be read whole is shown about this many cells wide. */
const CELLS_IN_SIGHT = 16;

/**
 * @typedef {object} Layout
 * @property {number} stripScale device pixels to one of a strip's
 * @property {number} scale device pixels to one of the street's
 * @property {number} top where the street begins on the canvas
 * @property {number} tile the side of a cell
 * @property {Box} view the part of the street that is seen
 */

/**
 * @param {{width: number, height: number}} canvas
 * @param {string[]} map
 * @param {Cell} focus what to follow if the map does not fit. It may lie between cells.
 * @returns {Layout}
 */
export function layOut({ width, height }, map, focus) {
  const stripScale = Math.max(Math.floor(width / STRIP_WIDTH), 1);
  const top = HEAD_HEIGHT * stripScale;
  const room = Math.max(height - top - FOOT_HEIGHT * stripScale, 1);
  const [wide, high] = extentOf(map);
  const [columns, rows] = [wide[1] - wide[0], high[1] - high[0]];
  const side = Math.max(Math.min(width / columns, room / rows), width / CELLS_IN_SIGHT);
  // The file's links need roomy cells, but not at the price of tiny figures.
  const roomy = Math.floor(side / TILE.roomy);
  const scale = Math.max(roomy, Math.min(Math.floor(side / TILE.least), 3), 1);
  const tile = clamp(Math.floor(side / scale), TILE.least, TILE.most);
  const [across, down] = [Math.ceil(width / scale), Math.ceil(room / scale)];

  /** @type {(span: number[], seen: number, at: number) => number} */
  const start = ([from, to], seen, at) => {
    const [first, last] = [from * tile, to * tile - seen];
    const following = clamp((at + 0.5) * tile - seen / 2, first, last);
    return Math.round(last <= first ? (first + last) / 2 : following);
  };
  const [left, upper] = [start(wide, across, focus[0]), start(high, down, focus[1])];
  return { stripScale, scale, top, tile, view: [left, upper, across, down] };
}

/** @type {WeakMap<string[], number[][]>} */
const extents = new WeakMap();

/**
 * The part of a map that must be seen, as a span of columns and one of rows. The outer walls need
 * not be whole, unless a watcher stands in them.
 * @param {string[]} map
 */
function extentOf(map) {
  const known = extents.get(map);
  if (known) return known;
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  map.forEach((row, y) => {
    for (const { 0: mark, index: x } of row.matchAll(/[^#]/g)) {
      const [rim, above] = SOLID.includes(mark) ? [0, 0] : [RIM, FRONT];
      [left, right] = [Math.min(left, x - rim), Math.max(right, x + 1 + rim)];
      [top, bottom] = [Math.min(top, y - above), Math.max(bottom, y + 1 + rim)];
    }
  });
  const extent = [
    [left, right],
    [top, bottom],
  ];
  extents.set(map, extent);
  return extent;
}

/**
 * The pixel in the middle of a cell, or of a place between cells.
 * @type {(at: Cell, tile: number) => Cell}
 */
export const middleOf = ([x, y], tile) => [
  Math.round(x * tile) + (tile >> 1),
  Math.round(y * tile) + (tile >> 1),
];

/**
 * The cell under a point of the canvas.
 * @type {(layout: Layout, point: Cell) => Cell}
 */
export const cellAt = ({ scale, top, tile, view }, [x, y]) => [
  Math.floor((x / scale + view[0]) / tile),
  Math.floor(((y - top) / scale + view[1]) / tile),
];
