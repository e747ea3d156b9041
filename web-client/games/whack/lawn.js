// The garden and its holes, in the easel's units.

import { oval, placed, SIDE, slab, tint, trace } from "../../parts/easel.js";

/** @import { Cells } from "../../parts/grid.js" */
/** @import { Palette } from "../game.js" */

/** @type {Cells} A cell holds a hole and all of the mole above it. */
export const CELLS = { columns: 3, rows: 3, left: 2, top: 19, width: 32, height: 25 };
export const HOLES = CELLS.columns * CELLS.rows;
/** The two radii of a hole's mouth. */
export const MOUTH = [10.4, 3.7];

const HORIZON = 21;
const TUFT = "M0 0Q-.3 -1.4 -1.4 -2.2M0 0Q.1 -1.8 0 -3M0 0Q.5 -1.3 1.5 -2";
const TUFTS = [4, 30, 33, 31, 68, 29, 96, 33, 36, 55, 65, 58, 3, 55, 97, 80, 32, 81, 67, 83, 5, 79];
const DAISIES = [35, 47, 66, 71, 96, 52, 4, 71, 33, 96, 69, 97, 94, 96, 64, 35];
const CLODS = [
  -11.2, 2.4, 1.5, -7.4, 4.3, 1.2, -2.6, 5, 1.6, 3.4, 5.3, 1.1, 8, 4.1, 1.6, 11.6, 2, 1,
];

/**
 * @param {number} hole
 * @returns {{x: number, y: number}} the middle of its mouth
 */
export const mouthOf = (hole) => ({
  x: CELLS.left + ((hole % CELLS.columns) + 0.5) * CELLS.width,
  y: CELLS.top + (Math.floor(hole / CELLS.columns) + 0.76) * CELLS.height,
});

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 */
export function paintGarden(context, palette) {
  const sky = context.createLinearGradient(0, 0, 0, HORIZON);
  sky.addColorStop(0, "#4db4f0");
  sky.addColorStop(1, "#c9f0ff");
  slab(context, [0, 0, SIDE, SIDE, 0], sky);
  for (let x = 0; x <= SIDE; x += 9) {
    oval(context, [x, HORIZON - 3, 7, 6 + (x % 4)], tint(palette.shade, -0.25));
  }
  slab(context, [0, HORIZON - 4.2, SIDE, 1.3, 0], "#d9cdb4");
  for (let x = 0.8; x < SIDE; x += 5) {
    slab(context, [x, HORIZON - 6.6, 3.4, 7, 1.7, 1.7, 0, 0], "#fbf3df");
  }

  const turf = context.createLinearGradient(0, HORIZON, 0, SIDE);
  turf.addColorStop(0, tint(palette.grass, 0.14));
  turf.addColorStop(1, tint(palette.grass, -0.1));
  slab(context, [0, HORIZON, SIDE, SIDE, 0], turf);
  for (let y = HORIZON, stripe = 5; y < SIDE; y += 2 * stripe, stripe += 1.6) {
    slab(context, [0, y, SIDE, stripe, 0], tint(palette.shade, 0, 0.2));
  }
  for (let at = 0; at < TUFTS.length; at += 2) {
    const [x, y] = TUFTS.slice(at);
    placed(context, { x, y }, () => trace(context, TUFT, palette.shade, 0.55));
  }
  for (let at = 0; at < DAISIES.length; at += 2) {
    const [x, y] = DAISIES.slice(at);
    for (let turn = 0; turn < 6; turn += 1.26) {
      oval(context, [x + Math.sin(turn), y + 0.8 * Math.cos(turn), 0.7], "#fff");
    }
    oval(context, [x, y, 0.6], palette.star);
  }
  for (let hole = 0; hole < HOLES; hole++) {
    placed(context, mouthOf(hole), () => paintHole(context, palette));
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 */
function paintHole(context, { shade, soil, hole }) {
  const [across, down] = MOUTH;
  oval(context, [0, 2, 14.6, 5.8], tint(shade, -0.2, 0.55));
  oval(context, [0, 1, 13.5, 5.7], tint(soil, -0.15));
  oval(context, [0, 0.2, 12.9, 5.1], tint(soil, 0.12));
  oval(context, [0, 0, across, down], tint(soil, -0.45));
  oval(context, [0, 0.7, across - 0.7, down - 0.7], hole);
  for (let at = 0; at < CLODS.length; at += 3) {
    const [x, y, size] = CLODS.slice(at);
    oval(context, [x, y + 0.3, size * 1.2, size * 0.8], tint(soil, -0.25));
    oval(context, [x - 0.1, y, size, size * 0.6], tint(soil, 0.22));
  }
}
