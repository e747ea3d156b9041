// Whack-a-Mole as the events describe it. Nothing here decides a hit or a miss.

/** @import { Folding } from "../../timeline/scene.js" */

/**
 * Holes are counted row by row.
 * @typedef {object} Mole
 * @property {number} hole
 * @property {number} upAt
 * @property {number} goneAt Infinity while it is up
 * @property {boolean} hit
 */

/**
 * @typedef {object} Whack
 * @property {number} width
 * @property {number} height
 * @property {Mole | null} mole the one that can be hit
 * @property {Mole | null} leaving the one before it, which may still be on its way down
 * @property {{hole: number, at: number, hit: boolean} | null} swing the latest
 * @property {number} score
 * @property {number} misses
 * @property {boolean} ranked
 * @property {number} endsAt
 * @property {boolean} timeUp
 */

/** @type {(hole: number, upAt: number) => Mole} */
const moleIn = (hole, upAt) => ({ hole, upAt, goneAt: Infinity, hit: false });

/** @type {Folding<Whack>} */
export const folding = {
  fromView: (view) => ({
    width: view.width,
    height: view.height,
    mole: view.mole && moleIn(view.mole[1] * view.width + view.mole[0], view.up_at),
    leaving: null,
    swing: null,
    score: view.score,
    misses: view.misses,
    ranked: view.ranked,
    endsAt: view.ends_at,
    timeUp: view.time_up,
  }),

  copy: (whack) => ({ ...whack }),

  apply(whack, [t, name, x, y, count, ranked]) {
    const hole = y * whack.width + x;
    switch (name) {
      case "appeared":
        whack.mole = moleIn(hole, t);
        break;
      case "ducked":
        sendDown(whack, t, false);
        break;
      case "hit":
        sendDown(whack, t, true);
        whack.swing = { hole, at: t, hit: true };
        whack.score = count;
        break;
      case "missed":
        whack.swing = { hole, at: t, hit: false };
        whack.misses = count;
        whack.ranked = Boolean(ranked);
        break;
      case "time_up":
        whack.timeUp = true;
        break;
    }
  },
};

/**
 * @param {Whack} whack
 * @param {number} goneAt
 * @param {boolean} hit
 */
function sendDown(whack, goneAt, hit) {
  whack.leaving = whack.mole && { ...whack.mole, goneAt, hit };
  whack.mole = null;
}

/**
 * Rounded up, so that 0 shows only when the time is up.
 * @param {Whack} whack
 * @param {number} t
 */
export const secondsLeft = ({ endsAt, timeUp }, t) =>
  timeUp ? 0 : Math.max(Math.ceil((endsAt - t) / 1000), 1);
