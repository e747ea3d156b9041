// The flight as the events describe it, in pixels. Nothing here decides a fall, a point or a crash.

import { SUBPIXELS, TICK_MS } from "../../parts/ticks.js";

/** @import { Folding } from "../../timeline/scene.js" */

/**
 * @typedef {object} Flight
 * @property {number} width
 * @property {number} height
 * @property {number} ground
 * @property {number} x the bird's, on screen
 * @property {number} y
 * @property {number} velocity downwards, in px/s
 * @property {number} scrolled
 * @property {{y: number, scrolled: number}} before as they were until the last tick
 * @property {{x: number, y: number}[]} pipes the middle of each gap; `x` includes `scrolled`
 * @property {{at: number, velocity: number}} flap the last one, and the speed that it broke
 * @property {number} score
 * @property {number} scoredAt
 * @property {number} movedAt
 * @property {number} crashedAt when the tumble starts, once there is an ending
 * @property {"pipe" | "ground" | null} ending
 */

/** The sizes that the rules fix. */
export const BIRD_PX = 28;
export const PIPE_PX = 72;

/** @param {number} subpixels */
const px = (subpixels) => subpixels / SUBPIXELS;
/** @param {number} velocity in subpixels a tick */
const perSecond = (velocity) => (px(velocity) * 1000) / TICK_MS;

/** @type {Folding<Flight>} */
export const folding = {
  fromView(view) {
    const [x, y] = view.bird.map(px);
    const scrolled = px(view.scrolled);
    return {
      width: view.width,
      height: view.height,
      ground: view.ground,
      x,
      y,
      velocity: perSecond(view.velocity),
      scrolled,
      before: { y, scrolled },
      pipes: view.pipes.map((/** @type {number[]} */ at) => pipeAt(at, scrolled)),
      flap: { at: -Infinity, velocity: 0 },
      score: view.score,
      scoredAt: -Infinity,
      movedAt: view.moved_at,
      crashedAt: view.moved_at,
      ending: view.ending,
    };
  },

  copy: (flight) => ({ ...flight }),

  apply(flight, [t, name, ...args]) {
    switch (name) {
      case "moved":
        flight.before = { y: flight.y, scrolled: flight.scrolled };
        flight.y = px(args[0]);
        flight.velocity = perSecond(args[1]);
        flight.scrolled = px(args[2]);
        flight.movedAt = t;
        break;
      case "flapped":
        flight.flap = { at: t, velocity: flight.velocity };
        flight.velocity = perSecond(args[0]);
        break;
      case "piped": {
        const inSight = flight.pipes.filter(({ x }) => x + PIPE_PX > flight.scrolled);
        flight.pipes = [...inSight, pipeAt(args, flight.scrolled)];
        break;
      }
      case "passed":
        flight.score = args[0];
        flight.scoredAt = t;
        break;
      case "crashed":
        flight.crashedAt = t;
        flight.ending = args[0] ? "ground" : "pipe";
        break;
    }
  },
};

/** @type {(onScreen: number[], scrolled: number) => {x: number, y: number}} */
const pipeAt = ([x, y], scrolled) => ({ x: px(x) + scrolled, y: px(y) });
