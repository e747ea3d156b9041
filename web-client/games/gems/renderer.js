import { css, easeOut, lerp, mix, rgbOf } from "../../parts/blend.js";
import { shrink } from "../../parts/falls.js";
import { BAND_WIDTH, drawBanner } from "./banner.js";
import { drawBlasts, drawPoints, drawSparks, shakeOf } from "./effects.js";
import { layOut } from "./layout.js";
import { drawPlates, drawPointers } from "./marks.js";
import { cellOf, stepsBetween, WILD } from "./model.js";
import { paceOf, poseOf } from "./motion.js";
import { INK, SPRITE_CELLS, Sprites } from "./sprites.js";

/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Renderer } from "../../parts/types.js" */
/** @import { Config, Range } from "../../protocol/messages.js" */
/** @import { Arrow } from "./marks.js" */
/** @import { Clearing, Gem, Gems, Swap } from "./model.js" */
/** @import { Pose } from "./motion.js" */
/** @import { MoveInput } from "./move-input.js" */

/**
 * Numbers that shape only the look. The tuning panel changes them while the game runs. Pixels are
 * those of the board before it is scaled to the page.
 */
export const CONFIG = {
  cellPx: 56,
  gravity: 1400,
  topSpeed: 1200,
  squashPercent: 85,
  squashMs: 80,
  shrinkMs: 180,
  slideBackMs: 150,
  sparks: 6,
  blastMs: 460,
  shakePx: 5,
  pointsMs: 950,
  bannerMs: 1400,
  endHoldMs: 500,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "cellPx", label: "Cell in px, for falls", min: 20, max: 100 },
  { key: "gravity", label: "Gravity in px/s²", min: 600, max: 6000, step: 100 },
  { key: "topSpeed", label: "Top speed in px/s", min: 300, max: 3000, step: 100 },
  { key: "squashPercent", label: "Landing height in %", min: 50, max: 100 },
  { key: "squashMs", label: "Landing in ms", min: 0, max: 300, step: 10 },
  { key: "shrinkMs", label: "Clearing in ms", min: 0, max: 400, step: 10 },
  { key: "slideBackMs", label: "Sliding back in ms", min: 50, max: 500, step: 10 },
  { key: "sparks", label: "Sparks per gem", min: 0, max: 20 },
  { key: "blastMs", label: "Blast in ms", min: 0, max: 1000, step: 20 },
  { key: "shakePx", label: "Blast shake in px", min: 0, max: 20 },
  { key: "pointsMs", label: "Floating points in ms", min: 0, max: 2000, step: 50 },
  { key: "bannerMs", label: "Banner in ms", min: 0, max: 2000, step: 50 },
  { key: "endHoldMs", label: "Last board on screen in ms", min: 0, max: 2000, step: 50 },
];

/**
 * What a page adds to the run's own state.
 * @typedef {object} Intent
 * @property {MoveInput} [moveInput]
 * @property {Arrow[]} [arrows]
 * @property {boolean} [small] the board is a thumbnail, on which the arrows matter most
 * @property {Swap | null} [hint]
 * @property {Swap | null} [pointedAt]
 * @property {string} [caption] for the band, in place of the moves
 */

/**
 * All that the drawing functions share for one frame.
 * @typedef {object} Picture
 * @property {CanvasRenderingContext2D} context a cell is one unit, with its middle on whole numbers
 * @property {Gems} gems
 * @property {Intent | undefined} intent
 * @property {Config} config
 * @property {typeof CONFIG} look
 * @property {Sprites} sprites
 * @property {Rgb} accent
 * @property {number} cellPx in device pixels
 * @property {number} t
 * @property {number} pace
 * @property {number} now
 * @property {boolean} calm
 */

/**
 * The renderer keeps only sprites between frames, so it can draw any moment after a seek.
 * @param {Config} config
 * @returns {Renderer<Gems>}
 */
export function createRenderer(config) {
  const fixed = {
    config,
    look: CONFIG,
    sprites: new Sprites(config.palette),
    accent: rgbOf(config.palette.accent),
    pace: paceOf(config.level_ms),
  };
  return ({ context, width, height, now, calm }, { model: gems, t, intent }) => {
    const { band, cell, left, top } = layOut({ width, height }, gems);
    const picture = { ...fixed, context, gems, intent, cellPx: cell, t, now, calm };
    context.lineJoin = context.lineCap = "round";
    context.fillStyle = config.palette.board;
    context.fillRect(0, 0, width, height);

    const [shakeX, shakeY] = shakeOf(picture);
    context.setTransform(cell, 0, 0, cell, left + cell / 2, top + cell / 2);
    context.translate(shakeX, shakeY);
    drawBoard(picture);

    context.setTransform(width / BAND_WIDTH, 0, 0, width / BAND_WIDTH, 0, 0);
    if (band > 0) drawBanner(picture);
  };
}

/** @param {Picture} picture */
function drawBoard(picture) {
  const { context, gems, calm } = picture;
  drawTiles(picture);
  drawPlates(picture);

  context.save();
  // New gems come out from under the band.
  context.beginPath();
  context.rect(-0.6, -0.52, gems.width + 0.2, gems.height + 0.12);
  context.clip();
  for (const clearing of gems.clearings) drawGoing(picture, clearing);
  drawStanding(picture);
  for (const clearing of gems.clearings) drawBlasts(picture, clearing);
  context.restore();

  drawPointers(picture);
  for (const clearing of calm ? [] : gems.clearings) drawSparks(picture, clearing);
  for (const clearing of gems.clearings) drawPoints(picture, clearing);
}

/** @param {Picture} picture */
function drawTiles({ context, gems, config, accent }) {
  const tile = rgbOf(config.palette.cell);
  context.fillStyle = css(tile);
  context.fillRect(-0.5, -0.5, gems.width, gems.height);
  context.fillStyle = css(mix(tile, accent, 0.07));
  gems.cells.forEach((_, index) => {
    const [x, y] = cellOf(gems, index);
    if ((x + y) % 2) context.fillRect(x - 0.5, y - 0.5, 1, 1);
  });
  context.beginPath();
  context.roundRect(-0.53, -0.53, gems.width + 0.06, gems.height + 0.06, 0.1);
  context.lineWidth = 0.06;
  context.strokeStyle = css(mix(INK, accent, 0.34));
  context.stroke();
}

/** @param {Picture} picture */
function drawStanding(picture) {
  const { gems, intent, now, calm } = picture;
  const held = intent?.moveInput?.poses(now, calm);
  const standing = gems.cells.flatMap((gem, index) =>
    gem ? [{ gem, pose: held?.get(gem.id) ?? poseOf(gem, cellOf(gems, index), picture) }] : [],
  );
  // The larger of two that pass each other is the nearer.
  standing.sort((a, b) => a.pose.size - b.pose.size);
  for (const { gem, pose } of standing) drawGem(picture, gem, pose);
}

/**
 * Cleared gems shrink where they stood, or into the special that their line has made.
 * @param {Picture} picture
 * @param {Clearing} clearing
 */
function drawGoing(picture, { at, gone, made, blasts }) {
  const { context, t, pace, look } = picture;
  const size = shrink((t - at) * pace, look.shrinkMs);
  if (size === 0) return;
  const drawn = blasts.length > 0 ? 0 : easeOut(1 - size);
  context.globalAlpha = size;
  for (const { cell, gem } of gone) {
    const inLine = made.filter(([x, y]) => x === cell[0] || y === cell[1]);
    const [x, y] = inLine.find((special) => stepsBetween(special, cell) < 4) ?? cell;
    const pose = { x: lerp(cell[0], x, drawn), y: lerp(cell[1], y, drawn), size, tall: 1 };
    drawGem(picture, gem, pose);
  }
  context.globalAlpha = 1;
}

/** @type {(picture: Picture, gem: Gem, pose: Pose) => void} */
function drawGem({ context, sprites, cellPx, now, calm }, gem, { x, y, size, tall }) {
  const breath = gem.cross && !calm ? 1 + 0.04 * Math.sin(now / 190) : 1;
  const turning = gem.colour === WILD && !calm;
  const side = SPRITE_CELLS * size * breath;
  const sprite = sprites.of(gem, cellPx);
  context.save();
  // A squashed gem spreads, and keeps its foot on the floor of its cell.
  context.translate(x, y + 0.4 * (1 - tall));
  if (side === SPRITE_CELLS && tall === 1 && !turning) {
    // Copying a sprite pixel for pixel is sharper, and much quicker without a GPU.
    const { e: left, f: top } = context.getTransform();
    const half = sprite.width / 2;
    context.resetTransform();
    context.drawImage(sprite, Math.round(left - half), Math.round(top - half));
  } else {
    context.scale(side / Math.sqrt(tall), side * tall);
    if (turning) context.rotate(now / 1100);
    context.drawImage(sprite, -0.5, -0.5, 1, 1);
  }
  context.restore();
}
