import { countText } from "../../../format/figures.js";
import { el } from "../../../shell/dom.js";
import { cellsOf } from "./points.js";

/** @import { Findings } from "./points.js" */

const CELL_PX = 4;
/** When this few cells are free, each gets a ring, or it would be lost among the rest. */
const FEW = 50;
const COLOURS = { taken: "#3a3757", free: "#f4f2fa" };

/** The grid after the latest step. */
export class Grid {
  element = el("canvas", { class: "occupancy-grid", role: "img" });

  clear() {
    this.element.width = this.element.height = 1;
    this.element.setAttribute("aria-label", "The grid");
  }

  /** @param {Findings} findings */
  show({ side, grid }) {
    const context = this.element.getContext("2d");
    if (!context) return;
    const free = cellsOf(grid).flatMap((taken, index) => (taken ? [] : [index]));
    this.element.width = this.element.height = side * CELL_PX;
    context.scale(CELL_PX, CELL_PX);
    context.fillStyle = COLOURS.taken;
    context.fillRect(0, 0, side, side);
    context.fillStyle = context.strokeStyle = COLOURS.free;
    context.lineWidth = 0.6;
    for (const index of free) {
      const [x, y] = [index % side, Math.floor(index / side)];
      context.fillRect(x, y, 1, 1);
      if (free.length > FEW) continue;
      context.beginPath();
      context.arc(x + 0.5, y + 0.5, 2.6, 0, 2 * Math.PI);
      context.stroke();
    }
    const label = `The grid: ${countText(free.length)} of ${countText(side ** 2)} cells are free`;
    this.element.setAttribute("aria-label", label);
  }
}
