// Draws what the snake moves among: the floor, the wall and the food, in cell units.

import { css, easeOutBack, mix } from "../../parts/blend.js";
import { WALL_CELLS } from "./camera.js";
import { disc, glow } from "./shapes.js";

/** @import { Cell } from "./model.js" */
/** @import { Picture } from "./renderer.js" */

const FOOD_ARRIVES_MS = 260;

/** @param {Picture} picture */
export function drawFloor({ context, snake: { width, height }, shot, colours }) {
  const wall = WALL_CELLS;
  context.fillStyle = css(mix(colours.board, colours.tail, 0.45));
  context.fillRect(-0.5 - wall, -0.5 - wall, width + 2 * wall, height + 2 * wall);
  context.fillStyle = css(colours.board);
  context.fillRect(-0.5, -0.5, width, height);

  const left = Math.max(Math.floor(shot.left), 0);
  const top = Math.max(Math.floor(shot.top), 0);
  const right = Math.min(shot.left + shot.span + 1, width);
  const bottom = Math.min(shot.top + shot.span + 1, height);
  context.fillStyle = css(colours.grid);
  for (let y = top; y < bottom; y++) {
    for (let x = left + ((left + y) % 2); x < right; x += 2) {
      context.fillRect(x - 0.5, y - 0.5, 1, 1);
    }
  }
}

/**
 * @param {Picture} picture
 * @param {number} t
 * @param {number} strength of the glow
 */
export function drawFood(picture, t, strength) {
  const { context, snake, pose, shot, colours, calm, now } = picture;
  if (snake.meal) drawApple(picture, snake.meal, 1 - pose.slide ** 2);
  if (!snake.food) return;

  if (shot.following) {
    // Guide lines through the food help the player to line up with it on so large a board.
    context.fillStyle = css(colours.food, 0.09);
    context.fillRect(snake.food[0] - 0.5, -0.5, 1, snake.height);
    context.fillRect(-0.5, snake.food[1] - 0.5, snake.width, 1);
  }
  const size = calm
    ? 1
    : easeOutBack((t - snake.foodAt) / FOOD_ARRIVES_MS) * (1 + 0.06 * Math.sin(now / 210));
  glow(context, snake.food, 2, colours.food, strength);
  drawApple(picture, snake.food, size);
}

/**
 * @param {Picture} picture
 * @param {Cell} cell
 * @param {number} size
 */
function drawApple({ context, colours }, cell, size) {
  context.save();
  context.translate(...cell);
  context.scale(size, size);
  disc(context, [-0.08, 0.06], 0.36, css(colours.food));
  disc(context, [0.08, 0.06], 0.36, css(colours.food));
  disc(context, [-0.17, -0.06], 0.09, "rgba(255,255,255,0.6)");
  context.fillStyle = css(colours.body);
  context.beginPath();
  context.ellipse(0.13, -0.37, 0.19, 0.09, -0.6, 0, 2 * Math.PI);
  context.fill();
  context.restore();
}
