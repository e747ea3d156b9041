/** @import { PauseCause } from "../protocol/messages.js" */

/**
 * `unreached` is an outage that has cost no pause. After a crash, the server cannot say why.
 * @typedef {PauseCause | "unreached"} Cause
 */

/** A time in which a run's clock stands: a pause, and then its countdown. Other times are local. */
export class Standstill {
  /** @type {number | null} when the clock goes on, once the countdown has begun */
  goesAt = null;
  /** @type {number | null} when the run ends unless play goes on */
  endsAt = null;

  /**
   * @param {Cause} cause
   * @param {number} t the game time that it stands at
   * @param {number} since
   */
  constructor(cause, t, since) {
    this.cause = cause;
    this.t = t;
    this.since = since;
  }

  /**
   * The countdown's figure, or null before it has begun.
   * @param {number} now
   */
  count(now) {
    return this.goesAt === null ? null : Math.max(Math.ceil((this.goesAt - now) / 1000), 1);
  }
}
