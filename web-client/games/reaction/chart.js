// The tries as bars, with their average and the best, on a card at the foot of the panel.

import { slab } from "../../parts/easel.js";
import { write } from "../../parts/writing.js";

/** @import { Reaction } from "./model.js" */

const CARD = { x: 4, y: 67, width: 92, height: 29 };
const PLOT = { x: 7, width: 60, floor: 92.5, height: 17.5 };
const FIGURES_X = 82.5;
/** With more bars than this there is no room for a time over each. */
const MOST_LABELLED = 7;
/** Times up to this share one scale, so that bars seldom move once they stand. */
const LEAST_TOP_MS = 320;
const INK = { plain: "#ffffff", dim: "#c9cede", best: "#ffd75e", slot: "#ffffff1c" };

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Reaction} reaction
 * @param {number} grown how much of the newest bar has risen
 */
export function drawChart(context, { times, tries, average, best }, grown) {
  slab(context, [CARD.x, CARD.y, CARD.width, CARD.height, 3], "#080a14b8");

  // The scale is capped, so that one very slow try does not flatten all the other bars.
  const topMs = Math.max(LEAST_TOP_MS, Math.min(Math.max(...times), 4 * (best ?? 0)));
  /** @param {number} ms */
  const heightOf = (ms) => Math.max(Math.min(ms / topMs, 1) * PLOT.height, 0.6);
  const pitch = PLOT.width / tries;
  const width = Math.min(0.68 * pitch, 12);
  /** @type {(x: number, height: number, fill: string) => void} */
  const bar = (x, height, fill) =>
    slab(context, [x - width / 2, PLOT.floor - height, width, height, 0.9], fill);

  for (let index = 0; index < tries; index++) {
    const x = PLOT.x + (index + 0.5) * pitch;
    const ms = times[index];
    bar(x, PLOT.height, INK.slot);
    if (ms === undefined) continue;
    const fill = ms === best ? INK.best : INK.dim;
    bar(x, heightOf(ms) * (index === times.length - 1 ? grown : 1), fill);
    if (tries > MOST_LABELLED) continue;
    write(context, msText(ms), [x, CARD.y + 4.4], { size: Math.min(3.9, pitch / 2.9), fill });
  }

  if (average !== null) {
    context.strokeStyle = INK.plain;
    context.lineWidth = 0.45;
    context.setLineDash([1.2, 1]);
    context.beginPath();
    context.moveTo(PLOT.x, PLOT.floor - heightOf(average));
    context.lineTo(PLOT.x + PLOT.width, PLOT.floor - heightOf(average));
    context.stroke();
    context.setLineDash([]);
  }
  drawFigure(context, "Average", average, CARD.y + 4.4, INK.plain);
  drawFigure(context, "Best try", best, CARD.y + 17.6, INK.best);
}

/**
 * At most four characters, which is what fits over a bar.
 * @param {number} ms
 */
const msText = (ms) => (ms < 10_000 ? String(ms) : `${Math.round(ms / 1000)}s`);

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} label
 * @param {number | null} ms
 * @param {number} y
 * @param {string} fill
 */
function drawFigure(context, label, ms, y, fill) {
  const text = ms === null ? "–" : `${ms} ms`;
  write(context, label, [FIGURES_X, y], { size: 3.5, fill: INK.dim });
  write(context, text, [FIGURES_X, y + 5.8], { size: Math.min(5.4, 34 / text.length), fill });
}
