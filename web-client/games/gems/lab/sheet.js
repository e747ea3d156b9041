// Many boards side by side, each a link to play it.

import { countText } from "../../../format/figures.js";
import { el } from "../../../shell/dom.js";
import { gauge } from "../../../shell/lettering.js";
import { folding } from "../model.js";
import { createRenderer } from "../renderer.js";
import { arrowsOf, millisText, swapsText, urlOf } from "./request.js";

/** @import { Findings, Specimen } from "./request.js" */

/** About the width of a board on the sheet, in CSS pixels. Each is drawn once. */
const SIDE_PX = 200;

/**
 * @param {Findings} findings
 * @param {number} difficulty
 */
export function createSheet({ config, boards }, difficulty) {
  const render = createRenderer(config);
  const side = Math.round(SIDE_PX * Math.min(devicePixelRatio, 2));
  const cards = boards.map((specimen, index) => {
    const canvas = el("canvas", { width: side, height: side });
    const context = canvas.getContext("2d", { alpha: false });
    const intent = { arrows: arrowsOf(specimen), small: true };
    const scene = { model: folding.fromView(specimen.view), t: 0, cues: [], provisional: false };
    const surface = context && { context, width: side, height: side, now: 0, calm: true };
    if (surface) render(surface, { ...scene, intent });

    const href = urlOf({ difficulty, boards: 1, seed: specimen.seed, moves: [] });
    const count = el("strong", {}, " ", swapsText(specimen.swaps.length));
    return el("li", {}, el("a", { href }, canvas, el("span", {}, `#${index + 1}`), count));
  });
  return el("ol", { class: "gems-sheet", "aria-label": "Boards" }, ...cards);
}

/** @param {Specimen[]} boards */
export function sheetSummary(boards) {
  const counts = boards.map(({ swaps }) => swaps.length);
  /** @param {"deals" | "enumerate_ns"} figure */
  const total = (figure) => boards.reduce((sum, each) => sum + each[figure], 0);
  const gauges = el(
    "dl",
    { class: "gauges" },
    gauge("Boards", String(boards.length)),
    gauge("Legal swaps", `${Math.min(...counts)}-${Math.max(...counts)}`),
    gauge("Enumerated in", millisText(total("enumerate_ns")), "ms"),
    gauge("Deals tried", countText(total("deals"))),
  );
  return el(
    "div",
    { class: "panel gems-summary", role: "status" },
    gauges,
    el("p", { class: "footnote" }, "The large gold arrow scores most. Open a board to play it."),
  );
}
