// The rules cannot undo a restart, so the page does: it walks the abandoned path again.

import { DIRECTIONS } from "./model.js";

/** @import { Street } from "./model.js" */

/** The steps are sent this far apart. Sent all at once, their sounds would be one loud bang. */
const STEP_MS = 40;

export class Retracer {
  #send;
  /** @type {unknown} */
  #run = null;
  /** @type {string[]} the rest of the path, and whatever was pressed meanwhile */
  #waiting = [];
  #sentAt = -Infinity;
  /**
   * A restart is remembered here too, since the picture lags the keys and may not show later moves
   * yet.
   */
  #justRestarted = false;

  /** @param {(verb: string) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {Street | null} street */
  canRetrace(street) {
    return this.#justRestarted && Boolean(street?.abandoned);
  }

  /**
   * @param {string} verb
   * @param {Street | null} street as it is on screen
   */
  act(verb, street) {
    const path = this.canRetrace(street) ? street?.abandoned : "";
    this.#justRestarted = verb === "restart";
    if (verb === "restart") this.#waiting = [];
    if (path && verb === "undo") this.#waiting = [...path].map((way) => DIRECTIONS[Number(way)]);
    else if (this.#waiting.length > 0) this.#waiting.push(verb);
    else if (!path || verb !== "restart") this.#send(verb);
  }

  /**
   * Called for each picture.
   * @param {unknown} run the one that takes actions, if one does
   * @param {number} now
   */
  advance(run, now) {
    if (run !== this.#run) [this.#run, this.#waiting, this.#justRestarted] = [run, [], false];
    const verb = now - this.#sentAt >= STEP_MS && this.#waiting.shift();
    if (!verb) return;
    this.#sentAt = now;
    this.#send(verb);
  }
}
