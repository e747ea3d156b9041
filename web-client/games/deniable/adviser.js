import { playTones } from "../../parts/sound.js";
import { adviceAt, adviceLines } from "./advice.js";
import { ANSWERED } from "./sounds.js";

/** @import { Controls } from "../../parts/types.js" */
/** @import { Advice } from "./advice.js" */
/** @import { Street } from "./model.js" */

/**
 * The picture lags the socket by less than this, so after it every event received has been shown.
 */
export const CATCH_UP_MS = 120;

/** Pairs a hint's answer with its request, and says what becomes of it. */
export class Adviser {
  #controls;
  /** @type {Advice | null} */
  #answer = null;
  /** @type {{answer: Advice, dueAt: number} | null} */
  #early = null;
  /** @type {number | undefined} */
  #askedAt;
  /** @type {unknown} */
  #run = null;
  #said = "";

  /** @param {Pick<Controls, "onHint" | "run" | "say">} controls */
  constructor(controls) {
    this.#controls = controls;
    controls.onHint((answer) => {
      const dueAt = (controls.run()?.timeOnScreen() ?? Infinity) + CATCH_UP_MS;
      this.#early = { answer: answer ?? { verdict: "busy" }, dueAt };
    });
  }

  /** The player has sent another input, and an answer on its way will be dropped. */
  overtake() {
    if (this.#answer?.verdict === "waiting") this.#answer = null;
  }

  /**
   * Called for each picture.
   * @param {Street} street
   * @param {number} t
   */
  adviceFor(street, t) {
    const run = this.#controls.run();
    if (run !== this.#run) [this.#run, this.#answer, this.#early] = [run, null, null];
    if (street.asking?.at !== this.#askedAt) {
      this.#askedAt = street.asking?.at;
      this.#answer = { verdict: "waiting" };
    }
    if (this.#early && t >= this.#early.dueAt) {
      [this.#answer, this.#early] = [this.#early.answer, null];
      playTones(ANSWERED);
    }
    const advice = adviceAt(this.#answer, street);
    const words = advice ? adviceLines(advice).join(" ") : "";
    if (words !== "" && words !== this.#said) this.#controls.say(words);
    this.#said = words;
    return advice;
  }
}
