// The band above the board. It is ten units wide and about one high, and never covers a gem.

import { counted } from "../../format/figures.js";
import { clamp, css, easeOutBack, mix } from "../../parts/blend.js";
import { write } from "../../parts/writing.js";
import { SHUFFLE_MS } from "./motion.js";
import { INK, WHITE } from "./sprites.js";

/** @import { Clearing, Gems } from "./model.js" */
/** @import { Picture } from "./renderer.js" */

export const BAND_WIDTH = 10;
const MIDDLE = /** @type {const} */ ([BAND_WIDTH / 2, 0.56]);
const FEW_MOVES = 5;
/** From the second level on: a word, and the gem whose colour it takes. */
const CHEERS = /** @type {const} */ ([
  ["CASCADE", 4],
  ["SPLENDID", 3],
  ["DAZZLING", 2],
  ["BRILLIANT", 1],
  ["FLAWLESS", 0],
]);

/** @param {Picture} picture */
export function drawBanner(picture) {
  const { context, gems, t, look, accent, intent } = picture;
  const latest = gems.clearings.at(-1);
  const shuffling = t - gems.shuffledAt < SHUFFLE_MS;
  // The banner stays for as long as the cascade does, however slow its levels are set.
  const left = latest && gems.settled ? (latest.at + look.bannerMs - t) / 200 : 1;
  const cheering = latest && latest.level > 1 && !shuffling ? clamp(left) : 0;

  if (cheering < 1) {
    const words = shuffling ? "No legal swap. Shuffling…" : (intent?.caption ?? movesText(gems));
    const urgent = shuffling || (gems.movesLeft ?? Infinity) <= FEW_MOVES;
    const tint = urgent ? picture.sprites.tintOf(2) : mix(accent, WHITE, 0.45);
    write(context, words, MIDDLE, { size: 0.42, fill: css(tint, 1 - cheering) });
    drawMovesBar(picture, css(tint, 1 - cheering));
  }
  if (latest && cheering > 0) drawCheer(picture, latest, cheering);
}

/** @param {Gems} gems */
function movesText({ movesLeft, movesMade }) {
  if (movesLeft === null) return `${counted(movesMade, "move")} made`;
  return ["No moves left", "Last move"][movesLeft] ?? `${movesLeft} moves left`;
}

/** @type {(picture: Picture, fill: string) => void} */
function drawMovesBar({ context, gems: { movesLeft, movesMade }, accent }, fill) {
  if (movesLeft === null) return;
  const length = BAND_WIDTH - 0.5;
  /** @type {[number, string][]} */
  const bars = [
    [1, css(accent, 0.16)],
    [movesLeft / (movesLeft + movesMade), fill],
  ];
  for (const [share, colour] of bars) {
    context.beginPath();
    context.roundRect(0.25, 1.02, length * share, 0.08, 0.04);
    context.fillStyle = colour;
    context.fill();
  }
}

/** @type {(picture: Picture, clearing: Clearing, strength: number) => void} */
function drawCheer({ context, gems, t, calm, sprites }, { at, level, multiplier }, strength) {
  const [word, colour] = CHEERS[Math.min(level - 2, CHEERS.length - 1)];
  const tint = sprites.tintOf(colour);
  const total = gems.clearings.reduce((sum, { points }) => sum + points, 0);
  const pop = calm ? 1 : 0.6 + 0.4 * easeOutBack((t - at) / 220);

  context.save();
  context.globalAlpha = strength;
  const ribbon = context.createLinearGradient(0, 0, BAND_WIDTH, 0);
  [0.08, 0.3, 0.5, 0.3, 0.08].forEach((alpha, stop) =>
    ribbon.addColorStop(stop / 4, css(tint, alpha)),
  );
  context.beginPath();
  context.roundRect(0.2, 0.14, BAND_WIDTH - 0.4, 0.98, 0.2);
  context.fillStyle = ribbon;
  context.fill();

  const fill = css(mix(tint, WHITE, 0.7));
  write(context, word, [0.5, 0.63], { size: 0.46, fill, align: "left" });
  // A view from the middle of a cascade does not say what its first levels scored.
  if (gems.clearings.length === level) {
    write(context, `+${total}`, [BAND_WIDTH - 0.5, 0.63], { size: 0.46, fill, align: "right" });
  }
  const figure = { size: 0.92 * pop, fill: css(WHITE), edge: css(INK) };
  write(context, `×${multiplier}`, [MIDDLE[0], 0.63], figure);
  context.restore();
}
