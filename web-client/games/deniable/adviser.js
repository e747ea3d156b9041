import { playTones } from "../../parts/sound.js";
import { adviceAt, adviceLines } from "./advice.js";
import { ANSWERED } from "./sounds.js";

/** @import { Controls } from "../game.js" */
/** @import { Advice } from "./advice.js" */
/** @import { Street } from "./model.js" */

/**
 * Pairs a hint's answer with its request. The picture runs a little behind the socket, so the
 * answer may come before the request is on screen, or after.
 */
export class Adviser {
  #controls;
  /** @type {Advice | null} */
  #answer = null;
  /** Whether no input has followed the answer, so that it holds for a request yet to be shown. */
  #isCurrent = false;
  /** @type {number | undefined} */
  #askedAt;
  /** @type {unknown} */
  #run = null;
  #said = "";

  /** @param {Pick<Controls, "onHint" | "run" | "say">} controls */
  constructor(controls) {
    this.#controls = controls;
    controls.onHint((answer) => {
      this.#answer = answer ?? { verdict: "busy" };
      this.#isCurrent = true;
      this.#said = "";
      playTones(ANSWERED);
    });
  }

  /** The player has sent another input, and an answer on its way will be dropped. */
  overtake() {
    this.#isCurrent = false;
    if (this.#answer?.verdict === "waiting") this.#answer = null;
  }

  /**
   * Called for each picture.
   * @param {Street} street
   */
  adviceFor(street) {
    const run = this.#controls.run();
    if (run !== this.#run) [this.#run, this.#answer, this.#isCurrent] = [run, null, false];
    if (street.asking?.at !== this.#askedAt) {
      this.#askedAt = street.asking?.at;
      if (!this.#isCurrent) this.#answer = { verdict: "waiting" };
    }
    const advice = adviceAt(this.#answer, street);
    const words = advice ? adviceLines(advice).join(" ") : "";
    const isNews = words !== "" && words !== this.#said;
    this.#said = words;
    // The page narrates this picture's move next, and would speak over it.
    if (isNews) queueMicrotask(() => this.#controls.say(words));
    return advice;
  }
}
