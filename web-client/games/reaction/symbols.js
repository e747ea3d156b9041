// A shape for each phase, so that colour never carries it alone. Each fits a circle of radius 1.

import { placed, trace } from "../../parts/easel.js";

/** @import { Phase } from "./model.js" */

/** @type {(radius: number, x?: number, y?: number) => string} */
const circle = (radius, x = 0, y = 0) =>
  `M${x - radius} ${y}` +
  [2, -2].map((way) => `a${radius} ${radius} 0 0 0 ${way * radius} 0`).join("");

const RING = circle(0.92);

/** @type {Record<Phase | "spare", {stroked?: string, filled?: string}>} */
const SYMBOLS = {
  ready: { filled: "M.22 -1L-.62 .16H-.08L-.22 1L.62 -.2H.08Z" },
  waiting: { filled: [-0.8, 0, 0.8].map((x) => circle(0.25, x)).join("") },
  green: { stroked: RING, filled: circle(0.55) },
  timed: { stroked: `${circle(0.78, 0, 0.14)}M0 .14L.3 -.22M-.24 -.94H.24` },
  early: { stroked: `${RING}M-.36 -.36L.36 .36M.36 -.36L-.36 .36` },
  done: { stroked: `${RING}M-.42 .02L-.12 .34L.44 -.3` },
  spare: { stroked: RING },
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {keyof typeof SYMBOLS} name
 * @param {[x: number, y: number]} at
 * @param {number} radius
 * @param {string} colour
 */
export function drawSymbol(context, name, [x, y], radius, colour) {
  const { stroked, filled } = SYMBOLS[name];
  placed(context, { x, y, scale: radius }, () => {
    context.lineCap = context.lineJoin = "round";
    if (stroked) trace(context, stroked, colour, 0.17);
    if (filled) trace(context, filled, colour);
  });
}
