/** @import { Cells } from "../../parts/grid.js" */

/** The part of the table that is left for cards, in the easel's units. */
const AREA = { left: 2, top: 14, width: 96, height: 84 };
/** Cells are no larger than this, so that a small layout does not have huge cards. */
const LARGEST_CELL = 34;

/**
 * Square cells, as large as fit, in the middle of the table.
 * @param {{width: number, height: number}} board in cards
 * @returns {Cells}
 */
export function cellsOf({ width: columns, height: rows }) {
  const side = Math.min(AREA.width / columns, AREA.height / rows, LARGEST_CELL);
  const left = AREA.left + (AREA.width - columns * side) / 2;
  const top = AREA.top + (AREA.height - rows * side) / 2;
  return { columns, rows, left, top, width: side, height: side };
}

/** @type {(cells: Cells, place: number) => {x: number, y: number}} */
export const middleOf = ({ columns, left, top, width, height }, place) => ({
  x: left + ((place % columns) + 0.5) * width,
  y: top + (Math.floor(place / columns) + 0.5) * height,
});
