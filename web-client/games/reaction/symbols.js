// A shape for each phase, so that colour never carries it alone. Each fits a circle of radius 1.

/** @import { Phase } from "./model.js" */

/** @typedef {(context: CanvasRenderingContext2D) => void} Shape */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[]} points x and y in turn
 */
function trace(context, ...points) {
  context.moveTo(points[0], points[1]);
  for (let at = 2; at < points.length; at += 2) context.lineTo(points[at], points[at + 1]);
}

/** @type {(radius: number, x?: number, y?: number) => Shape} */
const circle =
  (radius, x = 0, y = 0) =>
  (context) => {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  };

/** @type {(...points: number[]) => Shape} */
const line =
  (...points) =>
  (context) =>
    trace(context, ...points);

const CROSS = [line(-0.36, -0.36, 0.36, 0.36), line(0.36, -0.36, -0.36, 0.36)];
const BOLT = line(0.22, -1, -0.62, 0.16, -0.08, 0.16, -0.22, 1, 0.62, -0.2, 0.08, -0.2, 0.22, -1);

/** @type {Record<Phase | "spare", {stroked?: Shape[], filled?: Shape[]}>} */
const SYMBOLS = {
  ready: { filled: [BOLT] },
  waiting: { filled: [-0.8, 0, 0.8].map((x) => circle(0.25, x)) },
  green: { stroked: [circle(0.92)], filled: [circle(0.55)] },
  timed: {
    stroked: [circle(0.78, 0, 0.14), line(0, 0.14, 0.3, -0.22), line(-0.24, -0.94, 0.24, -0.94)],
  },
  early: { stroked: [circle(0.92), ...CROSS] },
  done: { stroked: [circle(0.92), line(-0.42, 0.02, -0.12, 0.34, 0.44, -0.3)] },
  spare: { stroked: [circle(0.92)] },
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {keyof typeof SYMBOLS} name
 * @param {[x: number, y: number]} at
 * @param {number} radius
 * @param {string} colour
 */
export function drawSymbol(context, name, [x, y], radius, colour) {
  const { stroked = [], filled = [] } = SYMBOLS[name];
  context.save();
  context.translate(x, y);
  context.scale(radius, radius);
  context.fillStyle = context.strokeStyle = colour;
  context.lineCap = context.lineJoin = "round";
  context.lineWidth = 0.17;
  context.beginPath();
  for (const shape of stroked) shape(context);
  context.stroke();
  context.beginPath();
  for (const shape of filled) shape(context);
  context.fill();
  context.restore();
}
