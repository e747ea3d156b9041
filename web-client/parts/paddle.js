// The player's own paddle: which aims to send, and where to draw it before the server has answered.

import { BallPrediction, CONTACT_PX, depthOf } from "./ball-prediction.js";
import { clamp } from "./blend.js";
import { corrected } from "./easing.js";
import { BALL_PX, ballAt, paddleAt } from "./rally.js";
import { TICK_MS } from "./ticks.js";

/** @import { Config } from "../protocol/messages.js" */
/** @import { Point, Rally } from "./rally.js" */

/**
 * The line that a paddle runs along.
 * @typedef {object} Lane
 * @property {0 | 1} axis 0 if it runs across, 1 if down
 * @property {number} span its length
 * @property {number} line its place on the other axis
 * @property {1 | -1} facing on that axis
 */

/** If the model still lacks an aim this long after its answer, it was refused and is sent again. */
const LOST_AFTER_MS = 1500;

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
  #waiting = false;
  #waitedAt = 0;
  #ballPrediction;
  #certain = {};

  /**
   * @param {Lane} lane
   * @param {Config} config
   * @param {Rally} rally
   */
  constructor(lane, config, rally) {
    this.#lane = lane;
    this.#ballPrediction = new BallPrediction(lane);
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
    // The picture is drawn a tick behind, and the aim is stamped with what the player saw.
    const at = Math.max(Math.floor(t) - TICK_MS, 0);
    const aim = Math.round(this.#wanted);
    const sent = this.#sent;
    this.#waiting = waiting;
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
    const beside =
      !this.#ballPrediction.flight && Math.abs(depthOf(this.#lane, ball)) < CONTACT_PX - 0.01;

    let to = clamp(aim, from - reach, from + reach);
    if (this.#isHeard(rally) && this.#sent.aim === Math.round(this.#wanted)) {
      to += (paddleAt(rally.paddle, rally, t) - to) * corrected(elapsedMs);
      // The paddle is not pulled back towards a server that is only late, as that looks like
      // jitter.
      if (!beside || room >= 0) to = clamp(to, Math.min(from, aim), Math.max(from, aim));
    }
    const way = Math.sign(gap);
    if (beside) to = from + way * Math.min(way * (to - from), Math.max(room, 0));
    this.place = Math.abs(to - aim) < 0.01 ? aim : to;
    // The model's `aimedAt` is not used, as the view after a pause has the last aim but not its
    // time.
    const aimedAt = this.#waiting || !this.#isHeard(rally) ? this.#sent.at : -Infinity;
    const drawn = { place: this.place, half: this.#half, aimedAt };
    this.ball = this.#ballPrediction.place(rally, t, drawn);
  }

  /**
   * Eases towards the server's paddle, while the player is not steering.
   * @param {Rally} rally
   * @param {number} t
   * @param {number} elapsedMs
   */
  follow(rally, t, elapsedMs) {
    this.place += (paddleAt(rally.paddle, rally, t) - this.place) * corrected(elapsedMs);
    this.ball = null;
    this.#ballPrediction.drop();
  }

  /**
   * The model to draw. While the ball's flight is only predicted, these keys keep the values that
   * they had before it.
   * @template {Rally} Model
   * @param {Model} model
   * @param {readonly (keyof Model)[]} keys what a lost ball changes
   * @returns {Model}
   */
  withhold(model, keys) {
    if (this.#ballPrediction.flight) return { ...model, ...this.#certain };
    this.#certain = Object.fromEntries(keys.map((key) => [key, model[key]]));
    return model;
  }

  /** @param {Rally} rally */
  #isHeard(rally) {
    return Math.abs(this.#withinWalls(rally.aim) - this.#withinWalls(this.#sent.aim)) < 1;
  }

  /** @param {number} place */
  #withinWalls(place) {
    return clamp(place, this.#half, this.#lane.span - this.#half);
  }
}
