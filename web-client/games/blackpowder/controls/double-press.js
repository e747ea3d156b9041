import { DOUBLE_PRESS_MS, isSamePlace } from "../../../shell/double-tap.js";

/** @import { Tap } from "../../../shell/double-tap.js" */
/** @typedef {string | {tap: Tap, id: string}} Press a key's code, or a tap and what it landed on */

/** Tells a press that is meant for a new screen from a repeat of the last one on the old screen. */
export class DoublePress {
  #screenAt = -Infinity;
  /** @type {Press | null} */
  #last = null;
  /** Whether the screen has changed since the last press that counted. */
  changed = false;

  /** @param {number} now */
  screenChanged(now) {
    this.#screenAt = now;
    this.changed = true;
  }

  /**
   * The time runs from the change of screen, which a slow link puts well after the first press.
   * @param {Press} press
   * @param {number} now
   */
  repeats(press, now) {
    const last = this.#last;
    if (!last || !this.changed || now - this.#screenAt >= DOUBLE_PRESS_MS) return false;
    if (typeof last === "string" || typeof press === "string") return last === press;
    return last.id === press.id || isSamePlace(last.tap, press.tap);
  }

  /** @param {Press} press */
  count(press) {
    this.#last = press;
    this.changed = false;
  }
}
