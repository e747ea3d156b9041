// Asks for the lab's script one step at a time. The server keeps nothing but needs only the seed.

import { Problem } from "../../../protocol/problem.js";

/** @import { Findings } from "./points.js" */

/** The least time from one step to the next, so that the eye can follow. */
export const STEP_MS = 150;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 8000;
const PASSING = ["busy", "rate_limited"];

/**
 * @typedef {object} Surroundings
 * @property {(request: object) => Promise<{seed: string, data: Findings}>} ask
 * @property {(ms: number) => Promise<unknown>} pause
 * @property {() => Promise<unknown>} inSight resolves when the page is not hidden
 */

/**
 * @typedef {object} Listener
 * @property {(findings: Findings) => void} stepped
 * @property {() => void} delayed the server has no time just now, and will be asked again
 * @property {(problem: Problem) => void} failed
 */

export class Script {
  /** How many steps have been answered. */
  done = 0;
  /** @type {AbortController | null} */
  #running = null;
  #surroundings;
  #listener;

  /**
   * @param {string | undefined} seed without one, the server chooses
   * @param {number} steps
   * @param {Surroundings} surroundings
   * @param {Listener} listener
   */
  constructor(seed, steps, surroundings, listener) {
    this.seed = seed;
    this.steps = steps;
    this.#surroundings = surroundings;
    this.#listener = listener;
  }

  get running() {
    return this.#running !== null;
  }

  get finished() {
    return this.done === this.steps;
  }

  /** Goes on from the first step that has not been answered. */
  async run() {
    if (this.running || this.finished) return;
    const { signal } = (this.#running = new AbortController());
    const { ask, pause, inSight } = this.#surroundings;
    let waitMs = FIRST_WAIT_MS;
    for (;;) {
      await inSight();
      if (signal.aborted) return;
      const step = this.done + 1;
      const paced = pause(STEP_MS);
      const answer = await ask({ seed: this.seed, from: step, to: step }).catch(Problem.from);
      if (signal.aborted) return;
      if (!(answer instanceof Problem)) {
        this.#accept(answer);
        waitMs = FIRST_WAIT_MS;
        await paced;
      } else if (PASSING.includes(answer.code)) {
        this.#listener.delayed();
        await pause(waitMs);
        waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
      } else {
        this.stop();
        this.#listener.failed(answer);
      }
    }
  }

  /** An answer that is on its way is dropped, and its step is asked for again by `run`. */
  stop() {
    this.#running?.abort();
    this.#running = null;
  }

  /** @param {{seed: string, data: Findings}} answer */
  #accept({ seed, data }) {
    this.seed = seed;
    this.done++;
    if (this.finished) this.stop();
    this.#listener.stepped(data);
  }
}
