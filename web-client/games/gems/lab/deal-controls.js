import { button, el } from "../../../shell/dom.js";

/** @import { LabOption } from "../../../protocol/messages.js" */

/** The difficulty slider and the buttons that deal. */
export class DealControls {
  /** @type {[number, number][]} the legal swaps that each difficulty allows */
  #bands = [];
  #band = el("span", { "aria-hidden": "true" });
  #slider;

  /**
   * @param {LabOption} difficulty
   * @param {number} many how many boards the second button deals
   * @param {(boards?: number) => void} deal with no number, as many as are on show
   */
  constructor({ min, max, default: value }, many, deal) {
    this.#slider = el("input", { type: "range", id: "difficulty", min, max, value });
    this.#slider.addEventListener("input", () => this.#label());
    this.#slider.addEventListener("change", () => deal());
    this.element = el(
      "div",
      { class: "panel gems-dealer" },
      el(
        "div",
        { class: "slider" },
        el("label", { for: this.#slider.id }, "Difficulty"),
        this.#band,
        this.#slider,
      ),
      el(
        "div",
        { class: "actions" },
        button({ class: "button primary" }, () => deal(1), "Deal"),
        button({ class: "button" }, () => deal(many), `Deal ${many}`),
      ),
    );
    this.#label();
  }

  get difficulty() {
    return this.#slider.valueAsNumber;
  }

  set difficulty(difficulty) {
    this.#slider.valueAsNumber = difficulty;
    this.#label();
  }

  /** @param {[number, number][]} bands */
  set bands(bands) {
    this.#bands = bands;
    this.#label();
  }

  #label() {
    const index = this.difficulty - Number(this.#slider.min);
    const band = this.#bands[index];
    // The easiest band is open above: its end is only the number of neighbours on a board.
    const swaps = band && (index === 0 ? `${band[0]}+` : band.join("–"));
    this.#band.textContent = swaps ? `${this.difficulty}: ${swaps} swaps` : `${this.difficulty}`;
    this.#slider.setAttribute("aria-valuetext", this.#band.textContent);
  }
}
