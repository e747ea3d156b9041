// The picture: a strip of figures, and under it the square board. 2048.css has the same strip.

export const WIDTH = 500;
const STRIP = 64;
export const HEIGHT = STRIP + WIDTH;
const MARGIN = 8;

/**
 * @param {number} size cells a side
 * @returns {{side: number, middle: (x: number, y: number) => [number, number]}} a tile's side, and
 *   where a cell lies
 */
export function gridOf(size) {
  const pitch = (WIDTH - 2 * MARGIN) / size;
  return {
    side: 0.9 * pitch,
    middle: (x, y) => [MARGIN + (x + 0.5) * pitch, STRIP + MARGIN + (y + 0.5) * pitch],
  };
}
