import { countText } from "../../../format/figures.js";
import { button, el, fill } from "../../../shell/dom.js";
import { gauge } from "../../../shell/lettering.js";
import { millisText } from "./request.js";

/** @import { Swap } from "../model.js" */
/** @import { Prospect, Specimen } from "./request.js" */

const HEADINGS = ["Swap", "Gems", "Long line", "Levels", "Points"];

/** What the enumerator says of the board at rest: a count, its time, and a row for each swap. */
export class Readout {
  #gauges = el("dl", { class: "gauges" });
  #rows = el("tbody");
  #point;
  #make;

  /**
   * @param {(swap: Swap | null) => void} point
   * @param {(swap: Swap) => void} make
   */
  constructor(point, make) {
    this.#point = point;
    this.#make = make;
    const head = el("tr", {}, ...HEADINGS.map((text) => el("th", { scope: "col" }, text)));
    const table = el("table", { "aria-label": "Legal swaps" }, el("thead", {}, head), this.#rows);
    this.element = el(
      "section",
      { class: "panel gems-readout", tabindex: -1, "aria-label": "What the enumerator finds" },
      el("div", { role: "status" }, this.#gauges),
      el("div", { class: "gems-swaps" }, table),
      el(
        "p",
        { class: "footnote" },
        "Columns and rows count from 1. Figures leave out new gems, which nobody can foresee.",
      ),
    );
  }

  /** @param {Specimen} specimen */
  show({ swaps, best, enumerate_ns, deals }) {
    fill(
      this.#gauges,
      gauge("Legal swaps", String(swaps.length)),
      gauge("Enumerated in", millisText(enumerate_ns), "ms"),
      gauge("Deals tried", countText(deals)),
    );
    const others = swaps.filter((_, index) => index !== best).sort((a, b) => b.score - a.score);
    this.#list([swaps[best], ...others].map((each, index) => this.#row(each, index === 0)));
  }

  showStuck() {
    fill(this.#gauges, gauge("Legal swaps", "0", "so the board is shuffled"));
    this.#list([]);
  }

  /** @param {HTMLElement[]} rows */
  #list(rows) {
    const focused = this.element.contains(document.activeElement);
    fill(this.#rows, ...rows);
    if (focused) this.element.focus({ preventScroll: true });
  }

  /**
   * @param {Prospect} prospect
   * @param {boolean} best
   */
  #row({ swap, tokens, four, five, score, depth }, best) {
    const [x1, y1, x2, y2] = swap.map((each) => each + 1);
    const make = button(
      {},
      () => this.#make(swap),
      `${x1},${y1} ${y1 === y2 ? "↔" : "↕"} ${x2},${y2}`,
    );
    const forms = [four && "four", five && "five"].filter(Boolean).join(", ") || "–";
    const row = el(
      "tr",
      { class: best && "best" },
      el("th", { scope: "row" }, make, best && el("span", { class: "badge" }, "Best")),
      ...[tokens, forms, depth, score].map((figure) => el("td", {}, String(figure))),
    );
    for (const type of ["pointerenter", "focusin"]) {
      row.addEventListener(type, () => this.#point(swap));
    }
    for (const type of ["pointerleave", "focusout"]) {
      row.addEventListener(type, () => this.#point(null));
    }
    return row;
  }
}
