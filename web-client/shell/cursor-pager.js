import { button, el } from "./dom.js";

/** Pages a list whose cursors lead only onwards, by keeping those that led to the page on show. */
export class CursorPager {
  /** @type {string[]} */
  #cursors = [];
  #turned;

  /** @param {() => void} turned */
  constructor(turned) {
    this.#turned = turned;
  }

  /** Undefined on the first page. */
  get cursor() {
    return this.#cursors.at(-1);
  }

  /** @param {string[]} cursors none for the first page */
  turnTo(cursors) {
    this.#cursors = cursors;
    this.#turned();
  }

  /**
   * @param {{label: string, back: string, on: string}} words
   * @param {string | null} next
   */
  buttons({ label, back, on }, next) {
    /** @type {(words: string, to: string[]) => HTMLElement} */
    const turn = (words, to) =>
      button({ class: "button", "data-key": words }, () => this.turnTo(to), words);
    return (
      (this.cursor || next) &&
      el(
        "nav",
        { class: "actions older", "aria-label": label },
        this.cursor && turn(back, this.#cursors.slice(0, -1)),
        next && turn(on, [...this.#cursors, next]),
      )
    );
  }
}
