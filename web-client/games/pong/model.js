// A match as the events describe it. Nothing here decides a bounce or a point.

import { applyMotion, glidedTo, rallyOf, restingAt } from "../../parts/rally.js";
import { TICK_MS } from "../../parts/ticks.js";

/** @import { Lane } from "../../parts/paddle.js" */
/** @import { Glide, Rally } from "../../parts/rally.js" */
/** @import { Folding } from "../../timeline/scene.js" */

/**
 * @typedef {object} Tally
 * @property {Glide} computer
 * @property {readonly [yours: number, theirs: number]} points
 * @property {{side: number, at: number, y: number} | null} lastPoint and where the ball went out
 * @property {number} rally
 * @property {number} playedMs
 * @property {boolean} paused
 * @property {number} pausesLeft below 0, the match does not rank
 * @property {"won" | "lost" | null} ending
 */

/** @typedef {Rally & Tally} Match */

export const WIDTH = 800;
export const HEIGHT = 500;
/** @type {Lane} */
export const LANE = { axis: 1, span: HEIGHT, line: 37, facing: 1 };

/** @type {Folding<Match>} */
export const folding = {
  fromView: (view) => ({
    ...rallyOf(view, view.paddles[0]),
    computer: restingAt(view.paddles[1]),
    points: view.points,
    lastPoint: null,
    rally: view.rally,
    playedMs: view.played_ms,
    paused: view.paused,
    pausesLeft: view.pauses_left,
    ending: view.ending,
  }),

  copy: (match) => ({ ...match }),

  apply(match, event) {
    const [t, name, ...args] = event;
    applyMotion(match, event);
    switch (name) {
      case "moved":
        match.computer = glidedTo(match.computer, args[5]);
        match.playedMs += TICK_MS;
        break;
      case "returned":
        match.rally = args[3];
        break;
      case "scored":
        match.points = [args[1], args[2]];
        match.lastPoint = { side: args[0], at: t, y: (match.path[1] ?? match.path[0])[1] };
        match.rally = 0;
        match.path = [[WIDTH / 2, HEIGHT / 2]];
        match.velocity = [0, 0];
        break;
      case "paused":
        match.paused = true;
        match.pausesLeft = args[0];
        break;
      case "resumed":
        match.paused = false;
        break;
      case "finished":
        match.ending = args[0] ? "lost" : "won";
        break;
    }
  },
};
