// Finding the way on a board larger than the screen: a map of it, and a pointer to the food.

import { clamp, css, mix } from "../../parts/blend.js";
import { inShot } from "./camera.js";
import { headOf } from "./model.js";
import { angleOf } from "./pose.js";
import { disc, star } from "./shapes.js";

/** @import { Cell } from "./model.js" */
/** @import { Picture } from "./renderer.js" */

export class Minimap {
  /** One pixel for each cell of the body, painted once a move and not once a frame. */
  #body = document.createElement("canvas");
  /** @type {Cell | null} */
  #paintedHead = null;

  /**
   * @param {Picture} picture
   * @param {number} share of the screen's side that the map takes
   */
  draw(picture, share) {
    const { context, snake, pose, shot, colours } = picture;
    const unit = shot.span / 100;
    const scale = (shot.span * share) / Math.max(snake.width, snake.height);
    const left = shot.left + shot.span - snake.width * scale - 2.5 * unit;
    const top = shot.top + 2.5 * unit;
    /** @param {Cell | null} cell */
    const covers = (cell) =>
      cell && inShot({ ...shot, left, top, span: shot.span * share }, cell, 1.5);

    context.save();
    context.globalAlpha = covers(pose.head) || covers(snake.food) ? 0.3 : 1;
    context.translate(left, top);
    context.scale(scale, scale);
    const dot = unit / scale;
    context.fillStyle = "rgba(0,0,0,0.78)";
    context.fillRect(0, 0, snake.width, snake.height);
    context.lineWidth = 0.35 * dot;
    context.strokeStyle = css(mix(colours.board, colours.tail, 0.8));
    context.strokeRect(0, 0, snake.width, snake.height);

    const x = Math.max(shot.left, 0);
    const y = Math.max(shot.top, 0);
    const right = Math.min(shot.left + shot.span, snake.width);
    const bottom = Math.min(shot.top + shot.span, snake.height);
    context.fillStyle = "rgba(255,255,255,0.14)";
    context.fillRect(x, y, right - x, bottom - y);
    context.drawImage(this.#paint(picture), 0, 0);
    disc(context, pose.head, 0.7 * dot, css(colours.head));
    if (snake.food) {
      const diamond = { points: 2, outer: 1.2 * dot, inner: 1.2 * dot };
      star(context, snake.food, diamond, css(colours.food));
    }
    context.restore();
  }

  /** @param {Picture} picture */
  #paint({ snake, colours }) {
    const context = this.#body.getContext("2d");
    if (!context || this.#paintedHead === headOf(snake)) return this.#body;
    this.#paintedHead = headOf(snake);
    if (this.#body.width !== snake.width) this.#body.width = snake.width;
    if (this.#body.height !== snake.height) this.#body.height = snake.height;
    const image = context.createImageData(snake.width, snake.height);
    const pixels = new Uint32Array(image.data.buffer);
    const [ink] = new Uint32Array(new Uint8Array([...colours.body, 255]).buffer);
    for (let index = snake.tail; index < snake.trail.length; index++) {
      pixels[snake.trail[index][1] * snake.width + snake.trail[index][0]] = ink;
    }
    context.putImageData(image, 0, 0);
    return this.#body;
  }
}

/**
 * An arrow towards food that is out of sight, with the number of steps to it. It circles the head,
 * which is where the player is looking.
 * @param {Picture} picture
 */
export function drawFoodPointer({ context, snake, pose, shot, colours }) {
  if (!snake.food || snake.ending || inShot(shot, snake.food, -0.5)) return;
  const angle = angleOf(pose.head, snake.food);
  const [x, y] = headOf(snake);
  const steps = Math.abs(snake.food[0] - x) + Math.abs(snake.food[1] - y);
  const unit = shot.span / 100;
  const [orbit, inset] = [22 * unit, 9 * unit];

  context.save();
  context.translate(
    clamp(pose.head[0] + orbit * Math.cos(angle), shot.left + inset, shot.left + shot.span - inset),
    clamp(pose.head[1] + orbit * Math.sin(angle), shot.top + inset, shot.top + shot.span - inset),
  );
  // Browsers lay out tiny fonts badly, so the text is drawn large in a space scaled down.
  context.scale(unit / 10, unit / 10);
  context.fillStyle = css(colours.food);
  context.font = "700 32px system-ui, sans-serif";
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(String(steps), 0, 2);
  context.rotate(angle);
  context.beginPath();
  context.moveTo(76, 0);
  context.lineTo(42, -20);
  context.lineTo(49, 0);
  context.lineTo(42, 20);
  context.fill();
  context.restore();
}
