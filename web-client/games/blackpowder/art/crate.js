// A crate and its tokens, wherever their latest motion has brought them.

import { clamp, easeOut, lerp } from "../../../parts/blend.js";
import { fallenPx, fallMs, shrink, squash } from "../../../parts/falls.js";
import { cellBox, centreOf, inset } from "../layout.js";
import { BEAT, CONFIG } from "../look.js";
import { CRATE_SIDE } from "../model.js";
import { blend, faded } from "./pen.js";
import { drawToken } from "./tokens.js";

/** @import { Box } from "../layout.js" */
/** @import { Crate, Motion, Picture } from "../types.js" */

/** In cells, not px, so that crates of every size empty at one pace. */
const PULL = { gravity: 60, topSpeed: 30 };
const SQUASH_MS = 80;
const SQUASHED = 0.85;
const SHRINK_MS = 180;
const RELOAD_SWAP_MS = 450;

/**
 * @param {Picture} picture
 * @param {Box} area that the tokens fill; the boards lie around it
 * @param {string} [trim]
 */
export function drawBoards({ pen, colours: { wood, night, ink, paper } }, area, trim) {
  const frame = inset(area, -4);
  const grain = pen.wash(frame.y, frame.y + frame.height, blend(wood, paper, 0.2), wood);
  pen.panel(frame, grain, { edge: trim ?? ink });
  pen.panel(area, blend(night, wood, 0.1), { radius: 2 });
  for (let x = 1; x < CRATE_SIDE; x += 2) {
    const plank = cellBox(area, x, 0);
    pen.block(plank.x, area.y, plank.width, area.height, blend(night, wood, 0.2));
  }
}

/**
 * @param {Picture} picture
 * @param {Box} area
 * @param {number[]} cell
 * @param {string} colour
 */
export function lightCell({ pen }, area, [x, y], colour) {
  pen.panel(inset(cellBox(area, x, y), 0.8), faded(colour, 0.35), { edge: colour, edgeWidth: 1.5 });
}

/**
 * The crate while it is packed, where a swap is quick.
 * @param {Picture} picture
 * @param {Box} area
 */
export function drawPacked(picture, area) {
  const { run, age } = picture;
  const { swap } = run.motions[0];
  const share = easeOut((age + 1) / (CONFIG.swapMs + 1));
  drawTokens(picture, area, run.crate, (x, y) => (swap ? swapping(swap, x, y, share) : [x, y, 1]));
}

/**
 * A crate in the duel.
 * @param {Picture} picture
 * @param {Box} area
 * @param {Crate} crate
 * @param {Motion} motion
 * @param {number} ms into the beat
 */
export function drawFiring(picture, area, crate, { swap, cleared = [], falls = [], fresh }, ms) {
  const { text, gold } = picture.colours;
  if (swap) for (const cell of [swap, swap.slice(2)]) lightCell(picture, area, cell, gold);
  const left = shrink(ms - BEAT.tokensGo, SHRINK_MS);
  for (const [x, y, kind] of left > 0 ? cleared : []) {
    const cell = cellBox(area, x, y);
    picture.pen.within({ alpha: left }, () => lightCell(picture, area, [x, y], text));
    drawToken(picture, kind, ...centreOf(cell), cell.width, left * (1 + 0.15 * easeOut(ms / 150)));
  }
  drawTokens(picture, area, crate, (x, y) => {
    if (swap) return swapping(swap, x, y, easeOut((ms - BEAT.reloadSwap) / RELOAD_SWAP_MS));
    const fall = falls.find(([column, , to]) => column === x && to === y);
    const from = fresh ? y - CRATE_SIDE : (fall?.[1] ?? y);
    if (from === y) return [x, y, 1];
    const fallingMs = clamp(ms - BEAT.tokensFall, 0, BEAT.length);
    const scale = squash(fallingMs - fallMs(y - from, PULL), SQUASH_MS, SQUASHED);
    return [x, Math.min(from + fallenPx(fallingMs, PULL), y), scale];
  });
}

/**
 * @param {Picture} picture
 * @param {Box} area
 * @param {Crate} crate
 * @param {(x: number, y: number) => number[]} placeOf where a cell's token is now, and its scale
 */
function drawTokens(picture, area, crate, placeOf) {
  picture.pen.within({ clip: area }, () => {
    for (const [row, kinds] of crate.entries()) {
      for (const [column, kind] of kinds.entries()) {
        const [x, y, scale] = placeOf(column, row);
        const cell = cellBox(area, x, y);
        drawToken(picture, kind, ...centreOf(cell), cell.width, scale);
      }
    }
  });
}

/** @type {(swap: number[], x: number, y: number, share: number) => number[]} */
function swapping([x1, y1, x2, y2], x, y, share) {
  if (x === x1 && y === y1) return [lerp(x2, x, share), lerp(y2, y, share), 1];
  if (x === x2 && y === y2) return [lerp(x1, x, share), lerp(y1, y, share), 1];
  return [x, y, 1];
}
