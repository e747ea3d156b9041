/** @import { Action } from "../../protocol/messages.js" */
/** @import { Reaction } from "./model.js" */

/** Times a click from the picture that first showed green, and not from the server's cue. */
export class Stopwatch {
  /** A click went out before any green was drawn, and has not been answered yet. */
  jumped = false;
  /** The last try was called off by the page, and not by a click that was too soon. */
  calledOff = false;
  #inTry = false;
  /** @type {{t: number, drawnAt: number, spoilt?: true} | null} its game time, and local time */
  #green = null;

  /**
   * Notes a picture that is about to be drawn.
   * @param {Reaction} reaction
   * @param {boolean} unanswered a click is on its way
   * @param {number} now
   * @returns {boolean} whether the picture shows green
   */
  see({ phase, since }, unanswered, now) {
    this.#inTry = phase === "waiting" || phase === "green";
    if (phase !== "green" && phase !== "early") this.calledOff = false;
    this.jumped &&= unanswered && this.#inTry;
    if (phase !== "green" || this.jumped) this.#green = null;
    else if (this.#green?.t !== since) this.#green = { t: since, drawnAt: now };
    return this.#green !== null;
  }

  /**
   * Calls off a try whose green came while the link was down, as the outage would be its time.
   * Only `early` can do that, so it is not done where that would unrank the run.
   * @param {Reaction} reaction
   * @param {number} missedUpTo the game time at which the link was back
   * @param {number} earlyLimit
   * @returns {boolean} whether to send `early`
   */
  callOff({ phase, since, early }, missedUpTo, earlyLimit) {
    const missed = phase === "green" && since <= missedUpTo && !this.#green?.spoilt;
    if (!missed || early + 1 === earlyLimit) return false;
    return (this.jumped = this.calledOff = true);
  }

  /**
   * Marks the try as unusable: the run's clock stood still during its green, so local time cannot
   * measure it.
   */
  spoil() {
    if (this.#green) this.#green.spoilt = true;
  }

  /**
   * @param {number} timeStamp of the input event, which a busy page may handle much later
   * @returns {[action: Action, at?: number]} what to send for it
   */
  click(timeStamp) {
    const green = this.#green;
    if (green?.spoilt) return [["click"]];
    if (green && timeStamp >= green.drawnAt) {
      return [["click"], green.t + Math.round(timeStamp - green.drawnAt)];
    }
    if (!this.#inTry || this.jumped) return [["click"]];
    // A plain click could reach the server long after the green, and be given a time.
    this.jumped = true;
    return [["early"]];
  }
}
