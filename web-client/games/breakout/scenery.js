// The desert dusk behind the wall.

import { drawHalo } from "../../parts/ball-art.js";
import { css, mix } from "../../parts/blend.js";
import { oval, slab, trace } from "../../parts/easel.js";
import { FIELD } from "./model.js";

/** @import { Colours } from "../../parts/blend.js" */

const HORIZON = 530;
const STARS = 70;
/** The ridges of the hills, furthest first. */
const RIDGES = [
  "M0 470H38L52 446H118L128 476 168 500 250 512 330 504 470 514 506 490 516 452H548L554 472" +
    "H590L604 492 640 498V640H0Z",
  "M0 532Q90 500 190 528T400 536T640 516V640H0Z",
  "M0 556Q130 578 290 560T640 566V640H0Z",
];
const CLOUDS = [
  [60, 372, 150],
  [120, 388, 130],
  [420, 402, 170],
  [372, 440, 110],
];
/** The three sides that the ball rebounds from. */
const WALLS = "M0 640V8Q0 0 8 0H632Q640 0 640 8V640";
const CACTUS = "M574 566V512M574 544H562V528M574 536H586V520";

/**
 * The backdrop, which stays dark enough everywhere for a white ball to stand out.
 * @param {CanvasRenderingContext2D} context
 * @param {Colours} colours
 */
export function paintDusk(context, { field, ball, row1, row2, row5 }) {
  const violet = mix(field, mix(row1, row5, 0.45), 0.3);
  const rose = mix(violet, row1, 0.42);
  const sky = context.createLinearGradient(0, 0, 0, HORIZON);
  sky.addColorStop(0, css(field));
  sky.addColorStop(0.5, css(violet));
  sky.addColorStop(0.82, css(rose));
  sky.addColorStop(1, css(mix(rose, row2, 0.45)));
  slab(context, [0, 0, FIELD, FIELD, 0], sky);

  for (let star = 1; star <= STARS; star++) {
    // Irrational steps scatter the stars evenly, and alike on every screen.
    const [x, y, size] = [0.7549, 0.5698, 0.318].map((step) => (star * star * step) % 1);
    oval(context, [x * FIELD, y * 340, 0.6 + 0.7 * size], css(ball, 0.55 * (1 - y)));
  }
  drawHalo(context, [250, 515], 260, row2, 0.4);
  oval(context, [250, 515, 62], css(mix(rose, row2, 0.72)));
  for (const [x, y, length] of CLOUDS) slab(context, [x, y, length, 9, 5], css(row1, 0.16));
  RIDGES.forEach((ridge, nearness) => {
    trace(context, ridge, css(mix(rose, field, 0.45 + 0.25 * nearness)));
  });
  trace(context, CACTUS, css(mix(rose, field, 0.95)), 7);
  trace(context, WALLS, css(row2, 0.55), 4);
}
