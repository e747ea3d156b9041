// The timeline: the score over the whole run, a notch for each change, and the playhead.

import { clockText, scoreWithUnit } from "../format/figures.js";
import { clamp } from "../parts/blend.js";
import { el, svg } from "../shell/dom.js";
import { countUpTo } from "../timeline/stretches.js";

/** @import { Scoring } from "../protocol/messages.js" */
/** @import { Mark } from "../timeline/stretches.js" */
/** @import { Playhead } from "./playhead.js" */

const WIDTH = 1000;
/** Notches any closer would run together into a bar. */
const NOTCH_GAP = 12;
/** An arrow key moves this far, in place of the range input's own step of one millisecond. */
const KEY_STEP_MS = 1000;

export class Scrubber {
  #playhead;
  #scoring;
  #bar;
  #tip = el("span", { class: "scrubber-tip", "aria-hidden": "true" });
  #shown = -1;

  /**
   * @param {Playhead} playhead
   * @param {Scoring} scoring
   */
  constructor(playhead, scoring) {
    this.#playhead = playhead;
    this.#scoring = scoring;
    const { marks, end } = playhead.playback;
    const bar = el("input", { type: "range", "aria-label": "Seek", max: end });
    bar.addEventListener("input", () => playhead.seek(bar.valueAsNumber));
    bar.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!way || event.altKey || event.metaKey) return;
      event.preventDefault();
      playhead.skip(way * KEY_STEP_MS);
    });
    this.#bar = bar;
    this.element = el(
      "div",
      { class: "scrubber" },
      el("div", { class: "scrubber-chart" }, ...chart(marks, end)),
      el("div", { class: "scrubber-chart played" }, ...chart(marks, end)),
      el("span", { class: "scrubber-head" }),
      this.#tip,
      bar,
    );
    this.#followPointers();
  }

  /** Called on every frame. */
  refresh() {
    const { t, end } = this.#playhead.playback;
    if (Math.floor(t) === this.#shown) return;
    this.#shown = Math.floor(t);
    this.#bar.value = String(this.#shown);
    this.element.style.setProperty("--played", `${end ? (100 * t) / end : 100}%`);
    const spoken = `${clockText(t)} of ${clockText(end)}`;
    if (this.#bar.ariaValueText !== spoken) this.#bar.setAttribute("aria-valuetext", spoken);
  }

  /**
   * Pointers are handled here, because on some phones a range input can be held only by its thumb.
   * The input remains for keys and screen readers.
   */
  #followPointers() {
    const { element } = this;
    const playhead = this.#playhead;
    /** @param {PointerEvent} event */
    const point = ({ clientX }) => {
      const { left, width } = element.getBoundingClientRect();
      const share = clamp((clientX - left) / width);
      const { marks, end } = playhead.playback;
      const t = Math.round(share * end);
      const mark = marks[countUpTo(marks, t) - 1];
      const score = mark ? ` · ${scoreWithUnit(mark[1], this.#scoring)}` : "";
      this.#tip.textContent = clockText(t) + score;
      element.style.setProperty("--pointed", `${100 * share}%`);
      if (playhead.held) playhead.seek(t);
    };
    /** @param {boolean} held */
    const hold = (held) => element.classList.toggle("held", (playhead.held = held));
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      hold(true);
      point(event);
    });
    element.addEventListener("pointermove", point);
    element.addEventListener("lostpointercapture", () => hold(false));
  }
}

/**
 * @param {Mark[]} marks
 * @param {number} end
 */
function chart(marks, end) {
  const scores = marks.map(([, score]) => score);
  const low = Math.min(0, ...scores);
  const span = Math.max(0, ...scores) - low || 1;
  let area = "M0 100";
  let notches = "";
  let notched = -Infinity;
  for (const [t, score] of marks) {
    const x = (WIDTH * t) / (end || 1);
    area += `H${x.toFixed(1)}V${(100 - (100 * (score - low)) / span).toFixed(1)}`;
    if (x - notched < NOTCH_GAP) continue;
    notches += `M${x.toFixed(1)} 0V100`;
    notched = x;
  }
  const layers = { "scrubber-score": `${area}H${WIDTH}V100z`, "scrubber-notches": notches };
  return Object.entries(layers).map(([name, outline]) => {
    const picture = svg(name, `0 0 ${WIDTH} 100`, outline);
    picture.setAttribute("preserveAspectRatio", "none");
    return picture;
  });
}
