// Makes an organiser's order safe to send twice, by giving a repeat the `Idempotency-Key` of the
// first.

import { Problem } from "../protocol/problem.js";

/** The same order this soon after its reply is the second half of a double click. */
const DOUBLE_CLICK_MS = 1000;
/** After one of these errors, the server may or may not have carried the order out. */
const IN_DOUBT = /^(offline|server_down|busy|store_unavailable|internal|unexpected)/;

/**
 * @typedef {object} Sent
 * @property {string} order
 * @property {string} key
 * @property {Promise<any> | null} reply null once it is known to be lost
 * @property {number} until the local time after which the same order counts as a new one
 */

/** `crypto.randomUUID` is missing over plain HTTP, which a classroom's server uses. */
const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class RepeatGuard {
  /** @type {Map<string, Sent>} the last order about each subject */
  #last = new Map();
  #now;

  constructor(now = () => performance.now()) {
    this.#now = now;
  }

  /**
   * @param {string} subject what the order changes. After another order about it, none is a repeat.
   * @param {string} order equal for orders that do the same
   * @param {(key: string) => Promise<any>} request
   */
  send(subject, order, request) {
    const last = this.#last.get(subject);
    const repeats = last?.order === order && this.#now() < last.until;
    if (repeats && last.reply) return last.reply;

    /** @type {Sent} */
    const sent = { order, key: repeats ? last.key : freshKey(), reply: null, until: Infinity };
    this.#last.set(subject, sent);
    sent.reply = request(sent.key).then(
      (reply) => {
        sent.until = this.#now() + DOUBLE_CLICK_MS;
        return reply;
      },
      (error) => {
        sent.reply = null;
        if (!IN_DOUBT.test(Problem.from(error).code)) sent.until = -Infinity;
        throw error;
      },
    );
    return sent.reply;
  }
}
