// Where the board lies on the canvas. Drawing and pointing both ask here, so they agree.

/** @import { Cell } from "./model.js" */

/** The canvas's width over its height: a square for the board, under a band for the banner. */
export const ASPECT = 0.9;
const MARGIN_SHARE = 0.018;

/**
 * In the unit of the box that was given.
 * @typedef {object} Layout
 * @property {number} band the height of the banner's band
 * @property {number} cell
 * @property {number} left
 * @property {number} top
 */

/**
 * @param {{width: number, height: number}} box the canvas; a square one has no band
 * @param {{width: number, height: number}} board in gems
 * @returns {Layout}
 */
export function layOut(box, board) {
  const band = Math.max(box.height - box.width, 0);
  const cell = (box.width * (1 - 2 * MARGIN_SHARE)) / Math.max(board.width, board.height);
  const left = (box.width - cell * board.width) / 2;
  return { band, cell, left, top: band + (box.height - band - cell * board.height) / 2 };
}

/**
 * A point of the canvas in cells, with whole numbers at their middles.
 * @type {(layout: Layout, x: number, y: number) => Cell}
 */
export const placeOf = ({ cell, left, top }, x, y) => [
  (x - left) / cell - 0.5,
  (y - top) / cell - 0.5,
];
