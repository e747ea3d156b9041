// Glazed bricks, whole and in pieces.

import { css, easeOut, mix } from "../../parts/blend.js";
import { placed, slab } from "../../parts/easel.js";
import { waning } from "../../parts/impact.js";
import { write } from "../../parts/writing.js";
import { FIELD } from "./model.js";

/** @import { Colours, Rgb } from "../../parts/blend.js" */
/** @import { Surface } from "../../parts/types.js" */
/** @import { Wall } from "./model.js" */

/** @typedef {{x: number, y: number, width: number, colour: Rgb}} Brick its middle */

const TOP = 96;
const ROW_PX = 28;
const MORTAR_PX = 3;
const HEIGHT = ROW_PX - MORTAR_PX;
/**
 * Only this many broken bricks are drawn, as a fast replay breaks them more quickly than they fall.
 */
const MOST_BREAKS = 10;

/**
 * @param {Wall} wall
 * @param {Colours} colours
 * @param {number} column
 * @param {number} row
 * @returns {Brick}
 */
export function brickAt({ bricks }, { row1, row2, row3, row4, row5 }, column, row) {
  const pitch = FIELD / bricks[0].length;
  const colour = [row1, row2, row3, row4, row5][Math.floor((5 * row) / Math.max(bricks.length, 5))];
  const [x, y] = [(column + 0.5) * pitch, TOP + (row + 0.5) * ROW_PX];
  return { x, y, width: pitch - MORTAR_PX, colour };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Wall} wall
 * @param {Colours} colours
 * @param {(brick: Brick) => number} lightOn from 0 to 1
 */
export function drawWall(context, wall, colours, lightOn) {
  wall.bricks.forEach((bricks, row) => {
    bricks.forEach((standing, column) => {
      if (!standing) return;
      const brick = brickAt(wall, colours, column, row);
      const { x, y, width, colour } = brick;
      const [left, top] = [x - width / 2, y - HEIGHT / 2];
      const glaze = mix(colour, colours.ball, lightOn(brick));
      slab(context, [left, top, width, HEIGHT, 5], css(mix(colour, colours.field, 0.42)));
      slab(context, [left, top, width, HEIGHT - 4, 5], css(glaze));
      context.fillStyle = css(mix(glaze, colours.ball, 0.45));
      context.fillRect(left + 6, top + 4, width * 0.42, 3);
      context.fillRect(left + 10 + width * 0.42, top + 4, 5, 3);
    });
  });
}

/** Broken bricks. Each piece's place follows from its age, so any frame rate draws one fall. */
export class Rubble {
  /** @type {(Brick & {born: number, words: string, pieces: number[][]})[]} */
  #breaks = [];
  #look;

  /** @param {{shards: number, shatterMs: number, gravity: number}} look */
  constructor(look) {
    this.#look = look;
  }

  /**
   * @param {Brick} brick
   * @param {string} words rise from where it was
   * @param {number} now
   */
  add(brick, words, now) {
    const { shards } = this.#look;
    const pieces = Array.from({ length: shards }, (_, index) => {
      const across = (index + 0.5) / shards - 0.5;
      const [drift, leap, spin] = [0, 0, 0].map(() => Math.random() - 0.5);
      return [across, index % 2 ? 6 : -6, 260 * across + 90 * drift, 160 * leap - 90, 16 * spin];
    });
    this.#breaks = [...this.#breaks.slice(1 - MOST_BREAKS), { ...brick, born: now, words, pieces }];
  }

  /**
   * @param {Surface} surface
   * @param {Colours} colours
   */
  draw({ context, now, calm }, { ball, field }) {
    const { shatterMs, gravity } = this.#look;
    this.#breaks = this.#breaks.filter(({ born }) => now - born < shatterMs);
    for (const { x, y, width, colour, born, words, pieces } of this.#breaks) {
      const left = waning(now - born, shatterMs);
      const seconds = (now - born) / 1000;
      const ghost = css(calm ? colour : ball, 0.9 * left ** (calm ? 2 : 9));
      slab(context, [x - width / 2, y - HEIGHT / 2, width, HEIGHT, 5], ghost);
      (calm ? [] : pieces).forEach(([across, down, vx, vy, spin], index) => {
        const place = {
          x: x + across * width + vx * seconds,
          y: y + down + (vy + (gravity * seconds) / 2) * seconds,
          turn: index + spin * seconds,
          scale: easeOut(left) * (1 + (index % 3) / 4),
        };
        context.fillStyle = css(mix(colour, index % 2 ? field : ball, 0.2));
        placed(context, place, () => drawShard(context));
      });
      const rise = calm ? 0 : 22 * easeOut(1 - left);
      placed(context, { x, y: y - rise, alpha: easeOut(left) }, () =>
        write(context, words, [0, 0], { size: 20, fill: css(ball), edge: css(field) }),
      );
    }
  }
}

/** @param {CanvasRenderingContext2D} context */
function drawShard(context) {
  context.beginPath();
  context.moveTo(-7, -4);
  context.lineTo(7, -5);
  context.lineTo(3, 5);
  context.lineTo(-3, 4);
  context.fill();
}
