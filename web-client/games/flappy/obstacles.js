// The pipes and the ground. Each is drawn at least as large as the rules have it.

import { css, mix } from "../../parts/blend.js";
import { scatter } from "./backdrop.js";
import { PIPE_PX } from "./model.js";

/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Picture } from "./renderer.js" */

/** @type {Rgb} */
const SHADE = [43, 20, 40];
/** @type {Rgb} */
const SHINE = [255, 240, 205];
/** The collar stands out at the sides, where brushing it does no harm. */
const COLLAR = { width: PIPE_PX + 10, height: 28 };
const JOINT_EVERY_PX = 104;
const TUFT_PX = 24;
/** The ground is drawn this far beyond the picture's edges, since a shake uncovers them. */
const BLEED_PX = 24;

/**
 * @param {Picture} picture
 * @param {number} scrolled
 * @param {number} gap its height
 */
export function drawPipes({ context, flight, colours }, scrolled, gap) {
  const shaft = metal(context, colours.pipe, PIPE_PX);
  const collar = metal(context, mix(colours.pipe, colours.bird, 0.4), COLLAR.width);
  const edge = css(mix(colours.pipe, SHADE, 0.8));
  /** @type {(width: number, top: number, height: number, fill: CanvasGradient) => void} */
  const tube = (width, top, height, fill) => {
    context.beginPath();
    context.roundRect(1 - width / 2, top + 1, width - 2, height - 2, 3);
    context.fillStyle = fill;
    context.fill();
    context.stroke();
  };
  context.lineWidth = 2;
  context.strokeStyle = edge;
  for (const { x, y } of flight.pipes) {
    for (const way of [-1, 1]) {
      const mouth = y + (way * gap) / 2;
      const length = (way > 0 ? flight.ground - mouth : mouth) + BLEED_PX;
      context.save();
      context.translate(x - scrolled, mouth);
      context.scale(1, way);
      tube(PIPE_PX, 0, length, shaft);
      for (let along = JOINT_EVERY_PX; along < length; along += JOINT_EVERY_PX) {
        tube(PIPE_PX + 4, along, 11, shaft);
      }
      context.fillStyle = css(SHADE, 0.28);
      context.fillRect(-PIPE_PX / 2, COLLAR.height, PIPE_PX, 6);
      tube(COLLAR.width, 0, COLLAR.height, collar);
      context.beginPath();
      for (const across of [-29, -11, 11, 29]) {
        context.moveTo(across, COLLAR.height / 2);
        context.arc(across, COLLAR.height / 2, 2.6, 0, 2 * Math.PI);
      }
      context.fillStyle = css(SHADE, 0.55);
      context.fill();
      context.restore();
    }
  }
}

/** @type {(context: CanvasRenderingContext2D, colour: Rgb, width: number) => CanvasGradient} */
function metal(context, colour, width) {
  const sheen = context.createLinearGradient(-width / 2, 0, width / 2, 0);
  sheen.addColorStop(0, css(mix(colour, SHADE, 0.45)));
  sheen.addColorStop(0.4, css(colour));
  sheen.addColorStop(0.66, css(mix(colour, SHINE, 0.35)));
  sheen.addColorStop(0.72, css(mix(colour, SHINE, 0.75)));
  sheen.addColorStop(0.8, css(mix(colour, SHINE, 0.15)));
  sheen.addColorStop(1, css(mix(colour, SHADE, 0.2)));
  return sheen;
}

/**
 * @param {Picture} picture
 * @param {number} scrolled
 * @param {number} night from 0 to 1
 */
export function drawGround({ context, flight, colours }, scrolled, night) {
  const { width, height, ground } = flight;
  /** @type {(rgb: Rgb, shade: number) => string} */
  const dimmed = (rgb, shade) => css(mix(rgb, SHADE, shade + 0.35 * night));
  /** @type {(top: number, depth: number, fill: string) => void} */
  const band = (top, depth, fill) => {
    context.fillStyle = fill;
    context.fillRect(-BLEED_PX, top, width + 2 * BLEED_PX, depth);
  };
  /** @type {(fill: string, shape: (x: number, index: number) => void) => void} */
  const row = (fill, shape) => {
    const first = Math.floor(scrolled / TUFT_PX) - 1;
    context.beginPath();
    for (let index = first; index < first + width / TUFT_PX + 4; index++) {
      shape(index * TUFT_PX - scrolled, index);
    }
    context.fillStyle = fill;
    context.fill();
  };
  /** @type {(x: number, y: number, across: number, down: number) => void} */
  const oval = (x, y, across, down) => {
    context.moveTo(x + across, y);
    context.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  };

  band(ground, height - ground + BLEED_PX, dimmed(colours.ground, 0));
  row(dimmed(mix(colours.ground, SHINE, 0.2), 0), (x, index) => {
    const size = 2 + 4 * scatter(index + 0.2);
    oval(x, ground + 36 + 38 * scatter(index), 1.5 * size, size);
  });
  row(dimmed(colours.ground, 0.35), (x) => oval(x, ground + 18, TUFT_PX / 2 + 1, 10));
  row(dimmed(colours.grass, 0.12), (x) => oval(x, ground + 13, TUFT_PX / 2 + 1, 10));
  band(ground, 11, dimmed(colours.grass, 0));
  band(ground, 2, dimmed(colours.grass, 0.6));
}
