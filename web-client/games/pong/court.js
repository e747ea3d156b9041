// The floor, with its dashed centre line.

import { drawHalo } from "../../parts/ball-art.js";
import { css, mix } from "../../parts/blend.js";
import { slab } from "../../parts/easel.js";
import { HEIGHT, WIDTH } from "./model.js";

/** @import { Colours } from "../../parts/blend.js" */

const DASHES = 15;
const GRID_PX = 50;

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
    slab(context, [WIDTH / 2 - 3, (dash + 0.22) * pitch, 6, 0.56 * pitch, 3], chalk);
  }
  const rail = context.createLinearGradient(0, 0, WIDTH, 0);
  [you, line, computer].forEach((colour, stop) => rail.addColorStop(stop / 2, css(colour)));
  for (const top of [0, HEIGHT - 3]) slab(context, [0, top, WIDTH, 3, 0], rail);
}
