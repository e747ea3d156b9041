// What a level of a cascade leaves in the air. All of it follows from the level's age in game time.

import { clamp, css, easeOut, easeOutBack, lerp, mix } from "../../parts/blend.js";
import { write } from "../../parts/writing.js";
import { stepsBetween } from "./model.js";
import { INK, polygon, sparkle, WHITE } from "./sprites.js";

/** @import { Rgb } from "../../parts/blend.js" */
/** @import { Cell, Clearing } from "./model.js" */
/** @import { Picture } from "./renderer.js" */

const SPARK_MS = 560;
/** Sparks are limited, since a cleared board would otherwise throw hundreds. */
const MOST_SPARKS = 160;

/**
 * From 0 to 1, and the same each time for the same numbers, so a seek finds each spark in place.
 * @param {number[]} numbers
 */
function scatter(...numbers) {
  const wave = Math.sin(numbers.reduce((sum, each) => sum * 31.7 + each, 1)) * 43758.5453;
  return wave - Math.floor(wave);
}

/**
 * @param {Picture} picture
 * @param {Clearing} clearing
 */
export function drawSparks({ context, t, look, sprites }, { at, gone }) {
  const age = (t - at) / SPARK_MS;
  if (age >= 1) return;
  const each = Math.min(look.sparks, Math.ceil(MOST_SPARKS / gone.length));
  for (const { cell, gem } of gone) {
    const tint = sprites.tintOf(gem.colour);
    if (age < 0.5) drawRing(context, cell, 0.3 + 0.4 * easeOut(2 * age), tint, 1 - 2 * age);
    for (let spark = 0; spark < each; spark++) {
      const angle = (2 * Math.PI * (spark + scatter(...cell, spark))) / each;
      const flown = (0.5 + 0.8 * scatter(spark, ...cell)) * easeOut(age);
      const x = cell[0] + flown * Math.cos(angle);
      const y = cell[1] + flown * Math.sin(angle) + 0.6 * age ** 2;
      const colour = css(mix(tint, WHITE, spark % 3 ? 0.15 : 0.85));
      polygon(context, sparkle(x, y, 0.17 * (1 - age ** 2)), colour);
    }
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Cell} cell
 * @param {number} radius
 * @param {Rgb} tint
 * @param {number} strength
 */
function drawRing(context, [x, y], radius, tint, strength) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.lineWidth = 0.12 * strength;
  context.strokeStyle = css(mix(tint, WHITE, 0.5), strength);
  context.stroke();
}

/**
 * @param {Picture} picture
 * @param {Clearing} clearing
 */
export function drawBlasts(picture, { at, blasts, gone }) {
  const { context, t, look, sprites } = picture;
  const age = (t - at) / look.blastMs;
  if (blasts.length === 0 || !(age < 1)) return;
  const crosses = blasts.filter(({ wild }) => !wild).map(({ cell }) => cell);
  context.save();
  context.globalCompositeOperation = "lighter";
  // Many beams add up, and must not become one white flash.
  context.globalAlpha = (picture.calm ? 0.5 : 1) / Math.max(crosses.length / 2, 1);
  for (const { cell, wild } of blasts) {
    const own = gone.find((each) => stepsBetween(each.cell, cell) === 0);
    const tint = sprites.tintOf(own?.gem.colour ?? -1);
    drawRing(context, cell, 0.4 + 1.5 * easeOut(age), tint, 1 - age);
    if (!wild) drawBeams(picture, cell, tint, age);
    for (const { cell: to, gem } of wild ? gone : []) {
      const beamed = crosses.some(([x, y]) => (x === to[0]) !== (y === to[1]));
      if (!beamed) drawBolt(context, [cell, to], sprites.tintOf(gem.colour), age);
    }
  }
  context.restore();
}

/** @type {(picture: Picture, cell: Cell, tint: Rgb, age: number) => void} */
function drawBeams({ context, config }, cell, tint, age) {
  const takes = config.specials.cross_takes;
  const reach = (takes === "neighbours" ? 1.5 : 8) * easeOut(0.1 + 2.5 * age);
  const half = 0.55 * (1 - age ** 2);
  const beam = context.createLinearGradient(0, -half, 0, half);
  [0, 0.75, 1, 0.75, 0].forEach((strength, stop) =>
    beam.addColorStop(stop / 4, css(strength < 1 ? tint : WHITE, strength * (1 - age ** 2))),
  );
  for (const upright of [false, true]) {
    if (takes === (upright ? "row" : "column")) continue;
    context.save();
    context.translate(...cell);
    if (upright) context.rotate(Math.PI / 2);
    context.fillStyle = beam;
    context.fillRect(-reach, -half, 2 * reach, 2 * half);
    context.restore();
  }
}

/** @type {(context: CanvasRenderingContext2D, ends: Cell[], tint: Rgb, age: number) => void} */
function drawBolt(context, [from, to], tint, age) {
  const joints = 2 * stepsBetween(from, to);
  if (joints === 0) return;
  context.beginPath();
  for (let joint = 0; joint <= joints; joint++) {
    const [x, y] = [0, 1].map((axis) => {
      const stray = joint % joints ? 0.36 * (scatter(...to, joint, axis) - 0.5) : 0;
      return lerp(from[axis], to[axis], joint / joints) + stray;
    });
    context.lineTo(x, y);
  }
  context.lineWidth = 0.17 * (1 - age);
  context.strokeStyle = css(tint, 0.7 * (1 - age));
  context.stroke();
  context.lineWidth = 0.05 * (1 - age);
  context.strokeStyle = css(WHITE, 1 - age ** 2);
  context.stroke();
}

/**
 * @param {Picture} picture
 * @param {Clearing} clearing
 */
export function drawPoints({ context, gems, t, look, calm, sprites }, clearing) {
  const { at, gone, points, multiplier } = clearing;
  const age = (t - at) / look.pointsMs;
  if (!(age < 1) || gone.length === 0) return;
  // The middle of two separate lines may be nowhere near either, so the nearest gem is used.
  const [meanX, meanY] = [0, 1].map(
    (axis) => gone.reduce((sum, { cell }) => sum + cell[axis], 0) / gone.length,
  );
  /** @param {{cell: Cell}} each */
  const distance = ({ cell }) => stepsBetween(cell, [meanX, meanY]);
  const { cell, gem } = gone.reduce((a, b) => (distance(a) <= distance(b) ? a : b));

  const text = `+${points}`;
  const size = (0.5 + 0.07 * Math.log2(multiplier)) * (Math.max(gems.width, gems.height) / 8);
  const inset = 0.38 * size * text.length - 0.5;
  const x = clamp(cell[0], inset, gems.width - 1 - inset);
  const y = Math.max(cell[1], 0.5) - (calm ? 0 : 0.6 * easeOut(age));
  context.globalAlpha = clamp(4 * (1 - age));
  write(context, text, [x, y], {
    size: size * (calm ? 1 : easeOutBack(0.25 + 5 * age)),
    fill: css(mix(sprites.tintOf(gem.colour), WHITE, 0.7)),
    edge: css(INK),
  });
  context.globalAlpha = 1;
}

/**
 * How far the board is jolted by the latest level, in cells.
 * @param {Picture} picture
 * @returns {Cell}
 */
export function shakeOf({ gems, t, look, calm }) {
  const latest = gems.clearings.at(-1);
  if (calm || !latest?.blasts.length || !(t - latest.at < look.blastMs)) return [0, 0];
  const ageMs = t - latest.at;
  const reach = (look.shakePx / look.cellPx) * (1 - ageMs / look.blastMs) ** 2;
  return [reach * Math.sin(ageMs / 11), reach * Math.sin(ageMs / 7)];
}
