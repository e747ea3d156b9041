// The machine's case and its four pads, in the easel's units.

import { css, mix, rgbOf } from "../../parts/blend.js";
import { oval, placed, SIDE, slab, tint, trace } from "../../parts/easel.js";
import { write } from "../../parts/writing.js";

/** @import { Cells } from "../../parts/grid.js" */
/** @import { Palette } from "../game.js" */

/** @type {Cells} */
export const CELLS = { columns: 2, rows: 2, left: 9, top: 15, width: 41, height: 41 };
export const HUB = { x: 50, y: 56, radius: 15 };
export const PADS = [1, 2, 3, 4];

const HALF = 19.3;
const OUTLINES = [
  "M0 -6L6.4 5H-6.4Z",
  "M-5.8 0a5.8 5.8 0 1 0 11.6 0a5.8 5.8 0 1 0 -11.6 0Z",
  "M-5.1 -5.1H5.1V5.1H-5.1Z",
  "M0 -6.6L2 -2.3L6.6 -1.8L3.2 1.4L4.1 6L0 3.7L-4.1 6L-3.2 1.4L-6.6 -1.8L-2 -2.3Z",
];
const CROSS = "M-8 -8L8 8M8 -8L-8 8";

/** @type {(palette: Palette, pad: number) => string} */
export const colourOf = ({ pad1, pad2, pad3, pad4 }, pad) => [pad1, pad2, pad3, pad4][pad - 1];

/**
 * Which way a pad lies from the hub, and its middle.
 * @param {number} pad
 */
export function placeOf(pad) {
  const [dx, dy] = [pad % 2 ? -1 : 1, pad <= 2 ? -1 : 1];
  return { dx, dy, x: HUB.x + (dx * CELLS.width) / 2, y: HUB.y + (dy * CELLS.height) / 2 };
}

/**
 * A petal: a square whose outer corner is far rounder than the rest.
 * @param {number} pad
 * @param {number} grown on every side
 */
function petal(pad, grown) {
  const half = HALF + grown;
  const corners = [1, 2, 4, 3].map((corner) => (corner === pad ? 17 : 4) + grown);
  return [-half, -half, 2 * half, 2 * half, ...corners];
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 */
export function paintCase(context, palette) {
  const haze = context.createRadialGradient(HUB.x, HUB.y, 20, HUB.x, HUB.y, 68);
  haze.addColorStop(0, tint(palette.glow, 0, 0.3));
  haze.addColorStop(1, tint(palette.glow, 0, 0));
  slab(context, [0, 0, SIDE, SIDE, 0], tint(palette.case, -0.3));
  slab(context, [0, 0, SIDE, SIDE, 0], haze);
  context.strokeStyle = tint(palette.glow, 0, 0.1);
  context.lineWidth = 0.3;
  for (let radius = 44; radius < 78; radius += 4) {
    context.beginPath();
    context.arc(HUB.x, HUB.y, radius, 0, 2 * Math.PI);
    context.stroke();
  }
  slab(context, [7.6, 13.6, 84.8, 84.8, 19.6], tint(palette.glow, -0.6));
  slab(context, [8.1, 14.1, 83.8, 83.8, 19.1], palette.case);
}

/**
 * The light that a pad throws on the case, and a ring that spreads from it at each flash.
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {number} pad
 * @param {{glow: number, ripple: number}} state
 */
export function drawSpill(context, colour, pad, { glow, ripple }) {
  placed(context, placeOf(pad), () => {
    if (glow > 0) {
      for (let grown = 1; grown < 8; grown += 1.5) {
        slab(context, petal(pad, grown), tint(colour, 0, 0.14 * glow));
      }
    }
    if (ripple === 1) return;
    const [left, top, width, height, ...corners] = petal(pad, 11 * ripple);
    context.strokeStyle = tint(colour, 0.3, 1 - ripple);
    context.lineWidth = 0.8;
    context.beginPath();
    context.roundRect(left, top, width, height, corners);
    context.stroke();
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {number} pad
 * @param {{light: number, rest: number, sunk: number, crossed: boolean}} state `rest` is the
 *   share of its colour that it has while dark
 */
export function drawPad(context, colour, pad, { light, rest, sunk, crossed }) {
  const { x, y, dx, dy } = placeOf(pad);
  const rgb = rgbOf(colour);
  const body = mix(mix([8, 6, 16], rgb, rest), mix(rgb, [255, 255, 255], 0.05), light);
  const lit = light > 0.5;
  placed(context, { x, y, scale: 1 - 0.035 * sunk }, () => {
    slab(context, petal(pad, 0), tint(colour, lit ? 0.8 : rest - 0.5));
    slab(context, petal(pad, -0.7), css(body));
    slab(context, petal(pad, -3), `rgba(255,255,255,${0.04 + 0.16 * light})`);
    const ink = lit ? tint(colour, -0.8) : tint(colour, 0.6);
    placed(context, { x: 2 * dx, y: 2 * dy, scale: 1.1 + 0.2 * light }, () => {
      if (lit) trace(context, OUTLINES[pad - 1], ink);
      trace(context, OUTLINES[pad - 1], ink, 1.2);
      if (!crossed) return;
      trace(context, CROSS, "#000", 4.4);
      trace(context, CROSS, "#fff", 2.6);
    });
    write(context, String(pad), [-12.4 * dx, 12.2 * dy], { size: 6, fill: lit ? ink : "#fff" });
  });
}

/**
 * The level, in a ring that has a segment for each of its pads.
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {{level: number, step: number, colour: string, beat: number}} state
 */
export function drawHub(context, palette, { level, step, colour, beat }) {
  placed(context, HUB, () => {
    oval(context, [0, 0, HUB.radius], palette.case);
    oval(context, [0, 0, HUB.radius - 4.4], tint(palette.case, 0.07));
    const segments = Math.max(level, 1);
    const arc = (2 * Math.PI) / segments;
    const gap = segments === 1 ? 0 : Math.min(0.06, arc / 6);
    context.lineCap = "butt";
    context.lineWidth = 1.9;
    for (let segment = 0; segment < segments; segment++) {
      const from = segment * arc - Math.PI / 2;
      context.strokeStyle = segment < step ? colour : tint(palette.case, 0.2);
      context.beginPath();
      context.arc(0, 0, HUB.radius - 2.6, from + gap, from + arc - gap);
      context.stroke();
    }
    write(context, "LEVEL", [0, -6], { size: 2.7, fill: tint(palette.glow, 0.3) });
    write(context, String(segments), [0, 0], { size: 8.4 + 2 * beat, fill: "#fff" });
    write(context, `${step}/${segments}`, [0, 6.3], { size: 3, fill: colour });
  });
}
