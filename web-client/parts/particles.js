import { easeOut } from "./blend.js";

/**
 * @typedef {object} Burst
 * @property {number} x
 * @property {number} y
 * @property {number} count
 * @property {number} reach how far the fastest spark flies
 * @property {number} size
 * @property {number} lifeMs
 * @property {string[]} colours
 */

/** A fast replay can ask for bursts far more quickly than they fade. */
const MOST_BURSTS = 12;

/** Sparks whose place follows from their age alone, so any frame rate draws the same flight. */
export class Particles {
  /** @type {(Burst & {born: number, sparks: {angle: number, pace: number}[]})[]} */
  #bursts = [];

  /**
   * @param {Burst} burst
   * @param {number} now
   */
  add(burst, now) {
    const sparks = Array.from({ length: burst.count }, (_, index) => ({
      angle: ((index + Math.random()) / burst.count) * 2 * Math.PI,
      pace: 0.4 + 0.6 * Math.random(),
    }));
    this.#bursts = [...this.#bursts.slice(1 - MOST_BURSTS), { ...burst, born: now, sparks }];
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} now
   */
  draw(context, now) {
    this.#bursts = this.#bursts.filter(({ born, lifeMs }) => now - born < lifeMs);
    for (const { x, y, reach, size, lifeMs, colours, born, sparks } of this.#bursts) {
      const age = (now - born) / lifeMs;
      sparks.forEach(({ angle, pace }, index) => {
        const flown = reach * pace * easeOut(age);
        const side = size * (1 - age * age) * (1.5 - pace / 2);
        context.fillStyle = colours[index % colours.length];
        context.fillRect(
          x + Math.cos(angle) * flown - side / 2,
          y + Math.sin(angle) * flown - side / 2,
          side,
          side,
        );
      });
    }
  }
}
