// The wall as the events describe it. Nothing here decides a bounce or a break.

import { applyMotion, rallyOf } from "../../parts/rally.js";
import { TICK_MS } from "../../parts/ticks.js";

/** @import { Lane } from "../../parts/paddle.js" */
/** @import { Rally } from "../../parts/rally.js" */
/** @import { Folding } from "../../timeline/scene.js" */

/**
 * @typedef {object} Tally
 * @property {readonly (readonly number[])[]} bricks rows of 1 and 0, replaced and never changed
 * @property {boolean} riding the ball waits on the paddle
 * @property {{at: number, x: number} | null} lastMiss and where the ball went out
 * @property {number} score
 * @property {number} lives
 * @property {"won" | "lost" | null} ending
 */

/** @typedef {Rally & Tally} Wall */

/** The field's width and height. */
export const FIELD = 640;
/** @type {Lane} */
export const LANE = { axis: 0, span: FIELD, line: 597, facing: -1 };
/** What a lost ball changes. */
export const STAKES = ["lives", "lastMiss", "riding", "ending"];

/** @type {Folding<Wall>} */
export const folding = {
  fromView: (view) => ({
    ...rallyOf(view, view.paddle),
    bricks: view.bricks,
    riding: view.velocity[1] === 0,
    lastMiss: null,
    score: view.score,
    lives: view.lives,
    ending: view.ending,
  }),

  copy: (wall) => ({ ...wall }),

  apply(wall, event) {
    const [t, name, ...args] = event;
    applyMotion(wall, event);
    switch (name) {
      case "moved":
        wall.riding = wall.velocity[1] === 0;
        // No trail follows a waiting ball, or leads to it from a lost one.
        if (wall.riding || wall.lastMiss?.at === t - TICK_MS) wall.path = [wall.path[0]];
        break;
      case "served":
        wall.riding = false;
        break;
      case "broke": {
        const [column, row, score] = args;
        wall.bricks = wall.bricks.map((bricks, y) =>
          y === row ? bricks.map((brick, x) => (x === column ? 0 : brick)) : bricks,
        );
        wall.score = score;
        break;
      }
      case "missed":
        wall.lives = args[0];
        wall.lastMiss = { at: t, x: wall.path[0][0] };
        break;
      case "won":
      case "lost":
        wall.ending = name;
        break;
    }
  },
};
