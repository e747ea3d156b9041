import { beats } from "../shell/figures.js";
import { recall, remember } from "../shell/storage.js";

/** @import { GameInfo } from "../connection/messages.js" */

/** The best ranked score made in this browser on one board. */
export class PersonalBest {
  #key;
  #scoring;

  /**
   * @param {GameInfo} info
   * @param {string} preset
   */
  constructor(info, preset) {
    this.#key = `best.${info.id}.${preset}.${info.rules}`;
    this.#scoring = info.score;
    /** @type {number | null} */
    this.score = this.#stored();
  }

  /**
   * @param {number} score
   * @returns {boolean} whether it is a new best
   */
  offer(score) {
    const stored = this.#stored();
    const better = beats(score, stored, this.#scoring);
    if (better) remember(this.#key, score);
    this.score = better ? score : stored;
    return better;
  }

  #stored() {
    const stored = recall(this.#key);
    return Number.isInteger(stored) ? Number(stored) : null;
  }
}
