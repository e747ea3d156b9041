// What lies under the play and over it: the floor, the points and the signs.

import { drawHalo } from "../../parts/ball-art.js";
import { css, easeOut, easeOutBack, mix } from "../../parts/blend.js";
import { placed, slab } from "../../parts/easel.js";
import { write } from "../../parts/writing.js";
import { clockText } from "../../shell/figures.js";
import { HEIGHT, WIDTH } from "./model.js";

/** @import { Config } from "../../connection/messages.js" */
/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Match } from "./model.js" */

/** @typedef {Record<string, import("../../parts/blend.js").Rgb>} Colours */

/** @param {number} left */
export function pauseWarning(left) {
  if (left < 0) return "Too many pauses: this match does not rank";
  return left === 0 ? "Another pause will unrank this match" : "";
}

export const VERDICTS = { won: "You win!", lost: "The computer wins" };

/** @type {(colours: Colours, side: number) => Rgb} */
export const colourOf = (colours, side) => (side ? colours.computer : colours.you);

const MIDDLE = WIDTH / 2;
const DASHES = 15;
const GRID_PX = 50;

/** Each digit as a bent tube, in a box 10 wide and 18 high. */
const DIGITS = [
  "M0 5A5 5 0 0 1 10 5V13A5 5 0 0 1 0 13Z",
  "M1 3.5L6 0V18",
  "M0 4.5C0-2 11.5-1.5 9.5 6Q9 8 0 18H10",
  "M.5 0H9.5L4 7.5C12 7 12 18 4.5 18Q1 18 0 15",
  "M7.5 18V0L0 12.5H10",
  "M9 0H1.5L.7 8C13 3.5 12 18 4.5 18Q1 18 0 15",
  "M7 0L.6 10.6A5 5 0 1 0 1.2 9.8",
  "M0 0H10L3 18",
  "M5 8A4 4 0 0 1 5 0A4 4 0 0 1 5 8A5 5 0 0 0 5 18A5 5 0 0 0 5 8",
  "M3 18L9.4 7.4A5 5 0 1 0 8.8 8.2",
];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Colours} colours
 */
export function paintFloor(context, { court, line, you, computer }) {
  slab(context, [0, 0, WIDTH, HEIGHT, 0], css(court));
  drawHalo(context, [-60, HEIGHT / 2], 480, you, 0.22);
  drawHalo(context, [WIDTH + 60, HEIGHT / 2], 480, computer, 0.22);
  context.fillStyle = css(line, 0.22);
  for (let x = GRID_PX; x < WIDTH; x += GRID_PX) context.fillRect(x - 0.5, 0, 1, HEIGHT);
  for (let y = GRID_PX; y < HEIGHT; y += GRID_PX) context.fillRect(0, y - 0.5, WIDTH, 1);

  const pitch = HEIGHT / DASHES;
  const chalk = css(mix(line, [255, 255, 255], 0.22));
  for (let dash = 0; dash < DASHES; dash++) {
    slab(context, [MIDDLE - 3, (dash + 0.22) * pitch, 6, 0.56 * pitch, 3], chalk);
  }
  const rail = context.createLinearGradient(0, 0, WIDTH, 0);
  [you, line, computer].forEach((colour, stop) => rail.addColorStop(stop / 2, css(colour)));
  for (const top of [0, HEIGHT - 3]) slab(context, [0, top, WIDTH, 3, 0], rail);
}

/**
 * One side's points, as a neon sign over its name.
 * @param {CanvasRenderingContext2D} context
 * @param {Colours} colours
 * @param {{side: number, points: number, lit: number, swell: number}} sign
 */
export function drawPoints(context, colours, { side, points, lit, swell }) {
  const colour = colourOf(colours, side);
  const x = MIDDLE + (side ? 120 : -120);
  const digits = [...String(points)];
  placed(context, { x, y: 80, scale: 4.8 * (1 + swell) }, () => {
    context.translate(-(15 * digits.length - 5) / 2, -9);
    for (const digit of digits) {
      const outline = new Path2D(DIGITS[Number(digit)]);
      context.strokeStyle = css(colour, 0.1 + 0.3 * lit);
      context.lineWidth = 4.4;
      context.stroke(outline);
      context.strokeStyle = css(mix(mix(colours.court, colour, 0.72), colours.ball, lit));
      context.lineWidth = 2;
      context.stroke(outline);
      context.translate(15, 0);
    }
  });
  write(context, side ? "COMPUTER" : "PLAYER", [x, 152], { size: 19, fill: css(colour, 0.8) });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Colours} colours
 * @param {Match} match
 */
export function drawFigures(context, { court, ball }, { playedMs, rally }) {
  if (playedMs === 0) return;
  const style = { size: 24, fill: css(mix(court, ball, 0.6)) };
  const y = HEIGHT - 32;
  write(context, clockText(playedMs), [MIDDLE - 24, y], { ...style, align: "right" });
  if (rally > 1) write(context, `Rally ${rally}`, [MIDDLE + 24, y], { ...style, align: "left" });
}

/**
 * Dims the court behind a headline.
 * @param {CanvasRenderingContext2D} context
 * @param {Colours} colours
 * @param {{title: string, note?: string, warning?: string, colour: Rgb,
 *   entered: number, calm: boolean}} sign
 */
export function drawVeil(
  context,
  { court, ball },
  { title, note, warning, colour, entered, calm },
) {
  const alpha = easeOut(entered);
  slab(context, [-20, -20, WIDTH + 40, HEIGHT + 40, 0], css(court, 0.5 * alpha));
  const scale = calm ? 1 : 0.6 + 0.4 * easeOutBack(entered);
  const edge = css(court);
  placed(context, { x: MIDDLE, y: HEIGHT / 2 + 12, scale, alpha }, () => {
    write(context, title, [0, 0], { size: title.length > 10 ? 60 : 88, fill: css(colour), edge });
    if (note) write(context, note, [0, 76], { size: 28, fill: css(ball), edge });
    if (warning) write(context, warning, [0, 124], { size: 26, fill: css(ball), edge });
  });
}
