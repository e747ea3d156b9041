import { Problem } from "../protocol/problem.js";
import { el } from "./dom.js";
import { reducedMotion } from "./motion.js";
import { problemNotice, retryButton, worthRetrying } from "./notice.js";
import { patch } from "./patch.js";

/** @import { Child } from "./dom.js" */

const SLIDE = { duration: 350, easing: "ease-out" };
const GLOW = { duration: 1600, easing: "ease-in" };

/**
 * @template Data
 * @typedef {object} Source
 * @property {() => Promise<Data>} read
 * @property {(data: Data) => Child[]} draw An element with a `data-stamp` glows when it is new or
 *   its stamp has changed, and slides when it moves.
 * @property {(problem: Problem) => Child[] | null} [failed] in place of the usual notice
 */

/**
 * A part of a page that is read from the server again and again.
 * @template Data
 */
export class LiveView {
  /** Set while nothing should catch the eye. */
  calm = false;
  #element;
  #source;
  #requests = 0;
  #drawn = false;

  /**
   * @param {HTMLElement} element
   * @param {Source<Data>} source
   */
  constructor(element, source) {
    this.#element = element;
    this.#source = source;
  }

  /** @returns {Promise<boolean>} false if it failed in a way that may pass */
  async refresh() {
    const request = ++this.#requests;
    try {
      const data = await this.#source.read();
      if (request === this.#requests) this.show(data);
      return true;
    } catch (error) {
      const problem = Problem.from(error);
      const passing = worthRetrying(problem);
      // After a passing failure the old content stays, being of more use than a notice.
      if (request === this.#requests && !(passing && this.#drawn)) this.#fail(problem);
      return !passing;
    }
  }

  /** Refreshes after `read` has changed its subject, so that a failure clears the old content. */
  changeSubject() {
    this.#drawn = false;
    return this.refresh();
  }

  /** @param {Data} data */
  show(data) {
    const before = this.#drawn && !this.calm ? this.#survey() : null;
    patch(this.#element, ...this.#source.draw(data));
    this.#drawn = true;
    if (!before) return;
    for (const [element, { stamp, top }] of this.#survey()) {
      const was = before.get(element);
      if (was?.stamp !== stamp)
        element.animate([{ backgroundColor: "#ffc53d30", offset: 0 }], GLOW);
      if (!was || was.top === top || reducedMotion.matches) continue;
      element.animate([{ translate: `0 ${was.top - top}px`, offset: 0 }], SLIDE);
    }
  }

  /** @param {Problem} problem */
  #fail(problem) {
    this.#drawn = false;
    const retry = worthRetrying(problem) && retryButton(() => this.refresh());
    const notice = this.#source.failed?.(problem) ?? [problemNotice("h2", problem, retry)];
    patch(this.#element, ...notice);
  }

  #survey() {
    /** @type {NodeListOf<HTMLElement>} */
    const stamped = this.#element.querySelectorAll("[data-stamp]");
    return new Map(
      [...stamped].map((each) => [each, { stamp: each.dataset.stamp, top: each.offsetTop }]),
    );
  }
}

/** Says whether the page is keeping itself up to date. The stylesheet picks the sentence. */
export const liveMark = () =>
  el(
    "p",
    { class: "live-mark" },
    el("span", { class: "when-linked" }, "Updates by itself"),
    el("span", { class: "when-unlinked" }, "Reconnecting. This may be out of date."),
  );
