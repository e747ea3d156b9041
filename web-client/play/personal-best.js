import { beats } from "../shell/figures.js";
import { recall, remember } from "../shell/storage.js";

/** @import { Ended, Entry, GameInfo } from "../connection/messages.js" */

/** The player's best on one board. The browser's copy only fills in until the server has spoken. */
export class PersonalBest {
  #key;
  #scoring;
  /** @type {string | undefined} */
  #run;

  /**
   * @param {GameInfo} info
   * @param {string} preset
   */
  constructor(info, preset) {
    this.#key = `best.${info.id}.${preset}.${info.rules}`;
    this.#scoring = info.score;
    const stored = recall(this.#key);
    /** @type {number | null} */
    this.score = Number.isInteger(stored) ? stored : null;
  }

  /** @param {Entry | undefined} entry the player's own on the board, even if it is worse */
  adopt(entry) {
    this.#run = entry?.run;
    this.#keep(entry?.score ?? null);
  }

  /**
   * @param {Ended} ended
   * @returns {boolean} whether that run is a new best
   */
  record({ run, scores: [score], best }) {
    if (best === null) return false;
    // The board may have shown this run before its end was heard of.
    const better = this.#run === run || beats(score, this.score, this.#scoring);
    this.#keep(best);
    return better && best === score && score !== 0;
  }

  /** @param {number | null} score */
  #keep(score) {
    if (score !== this.score) remember(this.#key, score);
    this.score = score;
  }
}
