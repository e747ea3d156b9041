// The five tokens. Each has its own outline and emblem, so none is told by colour alone.

import { blend } from "./pen.js";

/** @import { Picture } from "../types.js" */
/** @import { Pen } from "./pen.js" */

/** @type {(x: number, y: number, radius: number) => string} */
function ring(x, y, radius) {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0`;
}

const CHAMBERS = [0, 1, 2, 3, 4, 5]
  .map((index) =>
    ring(5.6 * Math.sin((index * Math.PI) / 3), 5.6 * Math.cos((index * Math.PI) / 3), 2.1),
  )
  .join("");

/** By kind, about the middle of a square of `GRID` units. */
const ART = [
  {
    outline: "M-10-13h20q3 0 3 3v20q0 3-3 3h-20q-3 0-3-3v-20q0-3 3-3z",
    emblem: "M-14 0l7-1.8 2-1.4h17v-1.2h1.5v3.4h-7l-1 1.6h-5.5q0 3.4-4 2.4l-1-1.4-8 3.9z",
    turn: -0.75,
  },
  { outline: ring(0, 0, 13.5), emblem: ring(0, 0, 9.4) + CHAMBERS + ring(0, 0, 1.2), turn: 0 },
  {
    outline: "M-7.5-12.5h15l7 12.5-7 12.5h-15l-7-12.5z",
    emblem:
      "M-6.5-6q0-2 2-2h1.5q2 0 2 2v9h-5.5zM-6.5 4.2h5.5v2.3h.6v1.5h-6.7v-1.5h.6z" +
      "M1-6q0-2 2-2h1.5q2 0 2 2v9h-5.5zM1 4.2h5.5v2.3h.6v1.5h-6.7v-1.5h.6z",
    turn: 0,
  },
  {
    outline: "M-4.5-14h9v5q7 2 7 8v11q0 3.5-3.5 3.5h-16q-3.5 0-3.5-3.5v-11q0-6 7-8z",
    emblem:
      "M-3-12.5h6v2.5h-6zM-8-1h16v10h-16z" +
      "M-4 1.5l1.3-1 2.7 2.4 2.7-2.4 1.3 1-2.6 2.5 2.6 2.5-1.3 1-2.7-2.4-2.7 2.4-1.3-1 2.6-2.5z",
    turn: 0,
  },
  {
    outline: "M-7 11a7.5 7.5 0 0 1-3.5-14a8 8 0 0 1 14-6a6 6 0 0 1 7.5 6.5a7.3 7.3 0 0 1-4 13.5z",
    emblem:
      "M-8-.5h9a2.8 2.8 0 1 0-2.6-3.8l1.5.6a1.2 1.2 0 1 1 1.1 1.6h-9z" +
      "M-9 1.5h17v1.7h-17zM-5 5.3h11v1.7h-11z",
    turn: 0,
  },
];
const GRID = 32;

/**
 * @param {Picture} picture
 * @param {number} kind
 * @param {number} x of its middle
 * @param {number} y
 * @param {number} size
 * @param {number} [scale] for a token that swells or shrinks
 */
export function drawToken({ pen, sprites, lore, colours }, kind, x, y, size, scale = 1) {
  const stamp = sprites.get(`token ${kind} ${size}`, size, size, (brush) =>
    brush.within({ x: size / 2, y: size / 2, scale: size / GRID }, () =>
      paint(brush, kind, lore.theme.tokens[kind].colour, colours.ink),
    ),
  );
  const side = size * scale;
  pen.context.drawImage(stamp, x - side / 2, y - side / 2, side, side);
}

/** @type {(pen: Pen, kind: number, colour: string, ink: string) => void} */
function paint(pen, kind, colour, ink) {
  const { outline, emblem, turn } = ART[kind];
  pen.within({ y: 1.2 }, () => pen.shape(outline, blend(colour, ink, 0.6)));
  pen.within({ y: -0.4 }, () => {
    pen.shape(
      outline,
      pen.wash(-14, 14, blend(colour, "#ffffff", 0.3), colour, blend(colour, ink, 0.18)),
    );
    pen.within({ turn }, () => pen.shape(emblem, blend(colour, ink, 0.88)));
  });
}

/**
 * A row of tokens, each with how many there are.
 * @param {Picture} picture
 * @param {number[]} counts by kind
 * @param {number} x
 * @param {number} y
 * @param {number} room
 */
export function drawCounts(picture, counts, x, y, room) {
  const kinds = [...counts.keys()].filter((kind) => counts[kind] > 0);
  const pitch = Math.min(27, room / kinds.length);
  kinds.forEach((kind, index) => {
    const left = x + index * pitch;
    drawToken(picture, kind, left + 7, y, 15);
    if (pitch < 21) return;
    const style = { colour: picture.colours.text, size: 11, room: pitch - 15 };
    picture.pen.text(String(counts[kind]), left + 15, y + 1, { ...style, face: "bold" });
  });
}
