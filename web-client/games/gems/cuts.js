// The seven shapes, so that no gem is known by its colour alone. A cell is one unit across.

/** @typedef {[x: number, y: number]} Point */

/**
 * @typedef {object} Cut
 * @property {string} name
 * @property {Point[]} outline clockwise
 * @property {Point} centre of the flat top, to which the facets rise
 */

/** @type {(count: number, radiusOf: (corner: number) => number, drop?: number) => Point[]} */
export const ring = (count, radiusOf, drop = 0) =>
  Array.from({ length: count }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / count;
    return [radiusOf(corner) * Math.sin(angle), drop - radiusOf(corner) * Math.cos(angle)];
  });

/** @type {(...right: number[]) => Point[]} from x, y… down the right side, in hundredths */
export function mirrored(...right) {
  /** @type {Point[]} */
  const side = right.flatMap((x, at) => (at % 2 ? [] : [[x / 100, right[at + 1] / 100]]));
  /** @type {Point[]} */
  const left = side.filter(([x]) => x > 0).map(([x, y]) => [-x, y]);
  return [...side, ...left.reverse()];
}

/** @type {Cut[]} by colour */
export const CUTS = [
  {
    name: "heart",
    outline: mirrored(0, -22, 12, -35, 29, -35, 41, -21, 39, 1, 0, 40),
    centre: [0, 0],
  },
  { name: "diamond", outline: mirrored(0, -44, 37, 0, 0, 44), centre: [0, 0] },
  {
    name: "star",
    outline: ring(10, (corner) => (corner % 2 ? 0.235 : 0.45), 0.035),
    centre: [0, 0.035],
  },
  { name: "square", outline: mirrored(23, -34, 34, -23, 34, 23, 23, 34), centre: [0, 0] },
  {
    name: "drop",
    outline: mirrored(0, -44, 27, -7, 33, 12, 27, 30, 11, 41),
    centre: [0, 0.09],
  },
  { name: "triangle", outline: mirrored(4, -38, 42, 28, 38, 35), centre: [0, 0.1] },
  { name: "pearl", outline: ring(16, () => 0.365), centre: [0, 0] },
];
