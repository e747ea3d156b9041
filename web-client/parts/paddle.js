// The player's own paddle: which aims to send, and where to draw it before the server has answered.

import { clamp } from "./blend.js";
import { BALL_PX, ballAt, PADDLE_THICKNESS_PX, paddleAt } from "./rally.js";
import { TICK_MS } from "./ticks.js";

/** @import { Config } from "../connection/messages.js" */
/** @import { Point, Rally } from "./rally.js" */

/**
 * The line that a paddle runs along.
 * @typedef {object} Lane
 * @property {0 | 1} axis 0 if it runs across, 1 if down
 * @property {number} span its length
 * @property {number} line its place on the other axis
 * @property {1 | -1} facing on that axis
 */

/** An aim that has left no trace this long after its answer was turned away, and is sent again. */
const LOST_AFTER_MS = 1500;
/** An error shrinks to about a third in this time. */
const CORRECTION_MS = 40;
/** A little over the server's lag window. No answer after that can turn the ball round. */
export const LONGEST_GUESS_MS = 350;
/** From the paddle's middle to that of a ball on its face. */
const CONTACT_PX = (BALL_PX + PADDLE_THICKNESS_PX) / 2;

export class Paddle {
  /** Where to draw it. */
  place;
  /** @type {Point | null} where to draw the ball, if not where the model has it */
  ball = null;
  #lane;
  #half;
  #pxPerMs;
  #wanted;
  #sent;
  #waitedAt = 0;
  /** @type {{from: Point, velocity: Point, t: number, aimedAt: number} | null} */
  #rebound = null;
  #wasInFront = true;

  /**
   * @param {Lane} lane
   * @param {Config} config
   * @param {Rally} rally
   */
  constructor(lane, config, rally) {
    this.#lane = lane;
    this.#half = config.paddle_size / 2;
    this.#pxPerMs = config.paddle_speed / 1000;
    this.place = rally.paddle[1];
    this.#wanted = rally.aim;
    this.#sent = { aim: Math.round(rally.aim), at: -Infinity, nextAt: 0 };
  }

  /** @param {number} place */
  aimAt(place) {
    this.#wanted = this.#withinWalls(place);
  }

  /**
   * Moves the aim, but never so far ahead that the paddle would run on after a key's release.
   * @param {number} px
   * @param {number} elapsedMs
   */
  nudge(px, elapsedMs) {
    const reach = this.#pxPerMs * (elapsedMs + TICK_MS);
    this.aimAt(clamp(this.#wanted + px, this.place - reach, this.place + reach));
  }

  /**
   * The aim to send now, if any. One that must wait for the next tick is given by a later call.
   * @param {Rally} rally
   * @param {number} t
   * @param {boolean} [waiting] for the server to answer an input
   * @returns {{aim: number, at: number} | null}
   */
  takeAim(rally, t, waiting = false) {
    // The picture is a tick behind its scene, and the aim answers the picture.
    const at = Math.max(Math.floor(t) - TICK_MS, 0);
    const aim = Math.round(this.#wanted);
    const sent = this.#sent;
    if (waiting) this.#waitedAt = at;
    const lost = !this.#isHeard(rally) && at - Math.max(sent.at, this.#waitedAt) > LOST_AFTER_MS;
    if (at < sent.nextAt || (aim === sent.aim && !lost)) return null;
    const ticks = Math.floor((at - rally.movedAt) / TICK_MS) + 1;
    this.#sent = { aim, at, nextAt: rally.movedAt + ticks * TICK_MS };
    return { aim, at };
  }

  /**
   * Glides towards the aim as the server will, and works off any difference from the server's.
   * @param {Rally} rally
   * @param {number} t
   * @param {number} elapsedMs
   */
  lead(rally, t, elapsedMs) {
    const from = this.place;
    const aim = this.#withinWalls(Math.round(this.#wanted));
    const ball = ballAt(rally, t);
    const reach = this.#pxPerMs * elapsedMs;
    const gap = ball[this.#lane.axis] - from;
    const room = Math.abs(gap) - this.#half - BALL_PX / 2;
    const beside = !this.#rebound && Math.abs(this.#depthOf(ball)) < CONTACT_PX - 0.01;

    let to = clamp(aim, from - reach, from + reach);
    if (this.#isHeard(rally) && this.#sent.aim === Math.round(this.#wanted)) {
      to += (paddleAt(rally.paddle, rally, t) - to) * corrected(elapsedMs);
      // A server that is only late gets there too. Going back to fetch it would look like jitter.
      if (!beside || room >= 0) to = clamp(to, Math.min(from, aim), Math.max(from, aim));
    }
    const way = Math.sign(gap);
    if (beside) to = from + way * Math.min(way * (to - from), Math.max(room, 0));
    this.place = Math.abs(to - aim) < 0.01 ? aim : to;
    this.#guessBall(rally, t, elapsedMs);
  }

  /**
   * Settles on the server's paddle, while the player has no say.
   * @param {Rally} rally
   * @param {number} t
   * @param {number} elapsedMs
   */
  follow(rally, t, elapsedMs) {
    this.place += (paddleAt(rally.paddle, rally, t) - this.place) * corrected(elapsedMs);
    this.ball = this.#rebound = null;
  }

  /**
   * On a slow link the model's ball flies on through a paddle that the server has not yet heard
   * of. Until it has, the ball is drawn mirrored, and then it is eased onto the server's.
   * @param {Rally} rally
   * @param {number} t
   * @param {number} elapsedMs
   */
  #guessBall(rally, t, elapsedMs) {
    const { axis, facing } = this.#lane;
    const ball = ballAt(rally, t);
    const depth = this.#depthOf(ball);
    const inward = rally.velocity[1 - axis] * facing;
    const covered = Math.abs(ball[axis] - this.place) < this.#half + BALL_PX / 2;
    if (this.#wasInFront && depth < CONTACT_PX && inward < 0 && covered && !this.#rebound) {
      const mirrored = this.#along(rally.velocity[axis], -inward * facing);
      const from = this.#along(ball[axis], this.#lane.line + facing * (2 * CONTACT_PX - depth));
      this.#rebound = { from, velocity: mirrored, t, aimedAt: this.#sent.at };
    }
    this.#wasInFront = depth >= CONTACT_PX;

    const rebound = this.#rebound;
    if (rebound && rally.aimedAt < rebound.aimedAt && t - rebound.t < LONGEST_GUESS_MS) {
      const ticks = (t - rebound.t) / TICK_MS;
      const [x, y] = rebound.from.map((start, each) => start + rebound.velocity[each] * ticks);
      const [along, across] = axis ? [y, x] : [x, y];
      this.ball = this.#along(clamp(along, BALL_PX / 2, this.#lane.span - BALL_PX / 2), across);
      return;
    }
    this.#rebound = null;
    // A wrong guess is dropped at once, or the ball would be dragged back through the paddle.
    this.ball = this.ball && inward > 0 ? approach(this.ball, ball, rally, elapsedMs) : null;
  }

  /** @param {Rally} rally */
  #isHeard(rally) {
    return Math.abs(this.#withinWalls(rally.aim) - this.#withinWalls(this.#sent.aim)) < 1;
  }

  /** @param {number} place */
  #withinWalls(place) {
    return clamp(place, this.#half, this.#lane.span - this.#half);
  }

  /** @param {Point} ball how far in front of the paddle's middle it is */
  #depthOf(ball) {
    const { axis, line, facing } = this.#lane;
    return (ball[1 - axis] - line) * facing;
  }

  /** @type {(along: number, across: number) => Point} */
  #along = (along, across) => (this.#lane.axis ? [across, along] : [along, across]);
}

/** @param {number} elapsedMs */
const corrected = (elapsedMs) => 1 - Math.exp(-elapsedMs / CORRECTION_MS);

/**
 * @param {Point} guess
 * @param {Point} ball
 * @param {Rally} rally
 * @param {number} elapsedMs
 * @returns {Point | null} null once it has arrived
 */
function approach(guess, ball, { velocity }, elapsedMs) {
  const [dx, dy] = guess.map((place, axis) => {
    const flown = place + (velocity[axis] * elapsedMs) / TICK_MS;
    return (flown - ball[axis]) * (1 - corrected(elapsedMs));
  });
  return Math.hypot(dx, dy) < 2 ? null : [ball[0] + dx, ball[1] + dy];
}
