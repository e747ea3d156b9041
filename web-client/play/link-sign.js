import { el, fill } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

/** @import { LinkQuality } from "../live/link-quality.js" */

const WORDS = { slow: "Slow connection", unsteady: "Unsteady connection", silent: "No signal" };
const FIGURE_EVERY_MS = 2000;

/** The sign under the stage that says that the connection is poor. It covers and moves nothing. */
export class LinkSign {
  element = el("p", { class: "link-sign", "aria-live": "polite" });
  #figure = el("small", { "aria-hidden": "true" });
  /** @type {LinkQuality["fault"]} */
  #fault = null;
  #figureAt = -Infinity;

  /**
   * @param {LinkQuality | undefined} quality of a run that is being played
   * @param {number} now
   */
  show(quality, now) {
    const fault = quality?.fault ?? null;
    if (fault !== this.#fault) {
      this.#fault = fault;
      this.#figureAt = -Infinity;
      fill(this.element, ...(fault ? [icon("signal"), WORDS[fault], this.#figure] : []));
    }
    if (!quality || !fault || now - this.#figureAt < FIGURE_EVERY_MS) return;
    this.#figureAt = now;
    fill(this.#figure, fault === "slow" && `${Math.round(quality.slowMs / 10) * 10} ms`);
  }
}
