// The findings as text: a headline, a card for each picker, and tables of every point.

import { countText } from "../../../format/figures.js";
import { el, fill, svg } from "../../../shell/dom.js";
import {
  figureText,
  guessesPerPick,
  microsPerPick,
  NAMES,
  percentText,
  stopsOf,
} from "./points.js";
import { headline, METHODS } from "./words.js";

/** @import { Picker, Point } from "./points.js" */

const HEADINGS = ["Full", "Picks", "Guesses", "Most guesses", "Stops", "Time, µs"];

/**
 * The figure is in the page's font, since in the arcade's lettering 1,000 looks like 1.000.
 * @param {string} label
 * @param {string} value
 */
const reading = (label, value) =>
  el("div", {}, el("dt", { class: "eyebrow" }, label), el("dd", {}, value));

export class Headline {
  element = el("p", { class: "occupancy-headline" });

  /** @param {{points: Point[]}} showing */
  show({ points }) {
    const last = points.at(-1);
    if (!last) return fill(this.element, "Two ways to find a free cell, on a grid that fills up.");
    const { full, guesses, time } = headline(last);
    const slower = time ? [" and ", el("strong", {}, time), " the time"] : [];
    const opening = `At ${full} full, guess-and-retry takes `;
    fill(
      this.element,
      opening,
      el("strong", {}, guesses),
      " the guesses",
      ...slower,
      " of the set.",
    );
  }
}

/** How a picker works, and what it costs at the latest point. */
export class Card {
  #gauges = el("dl", { class: "gauges" });
  #picker;

  /** @param {Picker} picker */
  constructor(picker) {
    this.#picker = picker;
    this.element = el(
      "section",
      { class: `panel occupancy-card ${picker}`, "aria-label": NAMES[picker] },
      el("h2", {}, svg(`line ${picker}`, "0 0 30 10", "M1 5h28"), NAMES[picker]),
      el("p", {}, METHODS[picker]),
      this.#gauges,
    );
  }

  /** @param {{points: Point[]}} showing */
  show({ points }) {
    const [last, picker] = [points.at(-1), this.#picker];
    const stops = stopsOf(points, picker);
    fill(
      this.#gauges,
      reading("Guesses", last ? figureText(guessesPerPick(last, picker)) : "-"),
      reading("Time", last ? `${figureText(microsPerPick(last, picker))} µs` : "-"),
      reading("Watchdog stops", countText(stops)),
    );
    this.element.classList.toggle("stopped", stops > 0);
  }
}

export class Table {
  #rows = el("tbody");
  #picker;

  /** @param {Picker} picker */
  constructor(picker) {
    this.#picker = picker;
    const head = el("tr", {}, ...HEADINGS.map((text) => el("th", { scope: "col" }, text)));
    const caption = el("caption", { class: picker }, NAMES[picker]);
    this.element = el("table", {}, caption, el("thead", {}, head), this.#rows);
  }

  /**
   * Only the last row can have changed. The rest stay, so that a reader keeps their place.
   * @param {{points: Point[]}} showing
   */
  show({ points }) {
    const rows = [...this.#rows.children];
    const kept = Math.max(Math.min(rows.length, points.length) - 1, 0);
    for (const row of rows.slice(kept)) row.remove();
    this.#rows.append(...points.slice(kept).map((point) => this.#row(point)));
  }

  /** @param {Point} point */
  #row(point) {
    const { most, stops } = point[this.#picker];
    const [guesses, micros] = [guessesPerPick, microsPerPick].map((of) => of(point, this.#picker));
    const figures = [point.picks, guesses, most, stops, micros];
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, percentText(point.full)),
      ...figures.map((figure) => el("td", {}, figureText(figure))),
    );
  }
}
