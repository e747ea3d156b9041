// Predicts where to draw the ball while the server has not yet heard where the paddle was, and
// eases it back afterwards.

import { clamp } from "./blend.js";
import { Easing } from "./easing.js";
import { BALL_PX, ballAt, PADDLE_THICKNESS_PX } from "./rally.js";
import { TICK_MS } from "./ticks.js";

/** @import { Lane } from "./paddle.js" */
/** @import { Point, Rally } from "./rally.js" */

/** @typedef {{place: number, half: number, aimedAt: number}} Drawn a paddle, and its last aim */

/**
 * A prediction is dropped after a little more than the server's lag window, when no answer can turn
 * the ball round any more.
 */
export const LONGEST_BALL_PREDICTION_MS = 350;
/** The distance from the middle of the paddle to the middle of a ball that touches it. */
export const CONTACT_PX = (BALL_PX + PADDLE_THICKNESS_PX) / 2;
/** If the predicted ball is nearer than this to the model's, the model's is drawn. */
const NEAR_PX = 2;

/** @type {(lane: Lane, ball: Point) => number} how far in front of the paddle's middle it is */
export const depthOf = ({ axis, line, facing }, ball) => (ball[1 - axis] - line) * facing;

export class BallPrediction {
  /** @type {{from: Point, velocity: Point, t: number, aimedAt: number, back: boolean} | null} */
  flight = null;
  #lane;
  #easing = new Easing();
  /** @type {{ball: Point, velocity: Point, t: number} | null} last seen on its way to the paddle */
  #coming = null;

  /** @param {Lane} lane */
  constructor(lane) {
    this.#lane = lane;
  }

  /**
   * @param {Rally} rally
   * @param {number} t
   * @param {Drawn} paddle
   * @returns {Point | null} null where the model has it
   */
  place(rally, t, paddle) {
    const told = ballAt(rally, t);
    this.#meet(rally, t, paddle);
    const { flight } = this;
    const ageMs = t - (flight?.t ?? t);
    // A pause can take the time back to before the guess.
    const stale = ageMs < 0 || ageMs >= LONGEST_BALL_PREDICTION_MS;
    if (flight && (rally.aimedAt >= flight.aimedAt || stale)) this.flight = null;
    if (!this.flight && rally.velocity[1 - this.#lane.axis] === 0)
      return this.#wait(told, t, paddle);
    // A ball that was lost after all must not be dragged back through the paddle.
    const lost = depthOf(this.#lane, told) < CONTACT_PX - BALL_PX;
    if (!this.flight && ((flight?.back && lost) || rally.path.length === 1)) this.#easing.cut();

    const drift = this.#easing.drift(t, t, (at) => this.#placeAt(rally, at));
    const [x, y] = this.#placeAt(rally, t).map((place, axis) => place + drift[axis]);
    return Math.hypot(x - told[0], y - told[1]) < NEAR_PX && !this.flight?.back ? null : [x, y];
  }

  drop() {
    this.flight = this.#coming = null;
    this.#easing.cut();
  }

  /**
   * Notes where a waiting ball is drawn. A serve is heard of late, and the ball then catches up
   * from there.
   * @param {Point} told
   * @param {number} t
   * @param {Drawn} paddle
   */
  #wait(told, t, { place }) {
    const rides = Math.abs(depthOf(this.#lane, told) - CONTACT_PX) < 1;
    this.drop();
    this.#easing.drift(t, t, () => (rides ? this.#point(place, told[1 - this.#lane.axis]) : told));
    return null;
  }

  /**
   * Starts a prediction when the ball reaches the paddle. On a slow link the model's ball would hit
   * a paddle that is no longer there, or pass through one that is, so the drawn paddle decides.
   * @param {Rally} rally
   * @param {number} t
   * @param {Drawn} paddle
   */
  #meet(rally, t, { place, half, aimedAt }) {
    const { axis, line, facing } = this.#lane;
    const coming = this.#coming;
    const ball = ballAt(rally, t);
    const inward = rally.velocity[1 - axis] * facing < 0;
    if (inward && depthOf(this.#lane, ball) >= CONTACT_PX) {
      if (!this.flight) this.#coming = { ball, velocity: rally.velocity, t };
      return;
    }
    if (!coming) return;
    const { velocity } = coming;
    const ticks = (CONTACT_PX - depthOf(this.#lane, coming.ball)) / (velocity[1 - axis] * facing);
    const metAt = coming.t + ticks * TICK_MS;
    // The model's ball turns a tick before its picture does, so this waits for the picture. If it
    // turned any sooner, it hit something else.
    if (metAt > t && metAt < t + 2 * TICK_MS) return;
    this.#coming = null;
    if (metAt > t || rally.aimedAt >= aimedAt) return;

    const along = this.#inLane(coming.ball[axis] + velocity[axis] * ticks);
    const back = Math.abs(along - place) < half + BALL_PX / 2;
    const from = this.#point(along, line + facing * CONTACT_PX);
    const onward = this.#point(velocity[axis], velocity[1 - axis] * (back ? -1 : 1));
    this.flight = { from, velocity: onward, t: metAt, aimedAt, back };
  }

  /** @type {(rally: Rally, t: number) => Point} */
  #placeAt(rally, t) {
    const { flight } = this;
    if (!flight || t < flight.t) {
      const ticksAgo = Math.max(Math.ceil((rally.movedAt - t) / TICK_MS), 0);
      return ballAt(rally, t + ticksAgo * TICK_MS, ticksAgo);
    }
    const { axis } = this.#lane;
    const ticks = (t - flight.t) / TICK_MS;
    const flown = flight.from.map((start, each) => start + flight.velocity[each] * ticks);
    return this.#point(this.#inLane(flown[axis]), flown[1 - axis]);
  }

  /** @param {number} along */
  #inLane(along) {
    return clamp(along, BALL_PX / 2, this.#lane.span - BALL_PX / 2);
  }

  /** @type {(along: number, across: number) => Point} */
  #point(along, across) {
    return this.#lane.axis ? [across, along] : [along, across];
  }
}
