// Draws the head, in a space where it faces along x.

import { css } from "../../parts/blend.js";
import { angleOf } from "./pose.js";
import { disc } from "./shapes.js";

/** @import { Picture } from "./renderer.js" */

const BLINK = { everyMs: 3700, forMs: 120 };
const TONGUE = { everyMs: 2300, forMs: 380 };

/**
 * @param {Picture} picture
 * @param {number} width of the body, in cells
 * @param {number} lunge how far a crash has thrown the head forward, in cells
 */
export function drawHead(picture, width, lunge) {
  const { context, pose, colours, crashed, calm, now } = picture;
  context.save();
  context.translate(...pose.head);
  context.rotate(pose.angle);
  context.translate(lunge, 0);
  context.scale(width, width);

  const flick = (now % TONGUE.everyMs) / TONGUE.forMs;
  if (flick < 1 && !calm && !crashed) drawTongue(picture, Math.sin(flick * Math.PI));
  context.fillStyle = css(colours.head);
  context.beginPath();
  context.ellipse(0, 0, 0.72, 0.64, 0, 0, 2 * Math.PI);
  context.fill();
  // On a crowded board the neck is as bright as the head, so a rim sets them apart.
  context.strokeStyle = css(colours.board, 0.45);
  context.lineWidth = 0.07;
  context.stroke();
  for (const side of [-1, 1]) drawEye(picture, side * 0.3);
  context.restore();
}

/**
 * @param {Picture} picture
 * @param {number} out from 0 to 1
 */
function drawTongue({ context, colours }, out) {
  const fork = 0.55 + 0.42 * out;
  context.strokeStyle = css(colours.food);
  context.lineWidth = 0.09;
  context.beginPath();
  context.moveTo(0.4, 0);
  context.lineTo(fork, 0);
  context.moveTo(fork + 0.14, -0.12);
  context.lineTo(fork, 0);
  context.lineTo(fork + 0.14, 0.12);
  context.stroke();
}

/**
 * @param {Picture} picture
 * @param {number} y
 */
function drawEye({ context, snake, pose, colours, crashed, calm, now }, y) {
  const x = 0.1;
  const dark = css(colours.board);
  context.strokeStyle = dark;
  context.lineWidth = 0.09;
  if (crashed) {
    context.beginPath();
    for (const slant of [-0.14, 0.14]) {
      context.moveTo(x - 0.14, y - slant);
      context.lineTo(x + 0.14, y + slant);
    }
    context.stroke();
  } else if (!calm && now % BLINK.everyMs < BLINK.forMs) {
    context.beginPath();
    context.arc(x - 0.1, y, 0.18, -1, 1);
    context.stroke();
  } else {
    // A glance answers a key at once, though the turn itself waits for the tick.
    const [turn] = snake.turns;
    const toFood = snake.food ? angleOf(pose.head, snake.food) : pose.angle;
    const gaze = (turn ? angleOf([0, 0], turn) : toFood) - pose.angle;
    disc(context, [x, y], 0.25, "#fff");
    disc(context, [x + 0.09 * Math.cos(gaze), y + 0.09 * Math.sin(gaze)], 0.15, dark);
  }
}
