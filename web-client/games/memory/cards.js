// One card in motion, 100 units a side about its middle.

import { easeOutBack } from "../../parts/blend.js";
import { oval, placed, progress, slab, tint, trace } from "../../parts/easel.js";
import { CORNER } from "./deck.js";

/** @import { Card } from "./model.js" */
/** @import { Palette } from "../game.js" */

/**
 * @typedef {object} Pose
 * @property {number | null} face the side that shows, null for the back
 * @property {number} width from 0, edge on, to 1
 * @property {number} lift from 0, on the table, to 1
 * @property {number} lean how far a turning card's near edge is raised, and which edge that is
 */

const TICK = "M-5 0L-1.5 4L5 -4";
const CROSS = "M-4 -4L4 4M4 -4L-4 4";

/**
 * @param {Card} card
 * @param {number} t
 * @param {number} flipMs
 * @returns {Pose}
 */
export function poseOf({ face, up, turnedAt }, t, flipMs) {
  const share = progress(t - turnedAt, flipMs);
  const turned = 1 - (1 - share) ** 2;
  const angle = Math.PI * (up ? turned : 1 - turned);
  const lift = share === 1 ? 0 : Math.sin(angle);
  const showing = angle > Math.PI / 2;
  const width = Math.abs(Math.cos(angle));
  return { face: showing ? face : null, width, lift, lean: showing ? lift : -lift };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLCanvasElement} picture
 * @param {Pose} pose
 */
export function drawCard(context, picture, { width, lift, lean }) {
  slab(context, [-50 * width, -46 + 8 * lift, 100 * width, 100, CORNER], "#0006");
  const grown = 1 + 0.12 * lift;
  context.save();
  context.transform(width * grown, 0.16 * lean, 0, grown, 0, -5 * lift);
  context.drawImage(picture, -50, -50, 100, 100);
  if (lift > 0) slab(context, [-50, -50, 100, 100, CORNER], `rgba(0,0,0,${0.4 * (1 - width)})`);
  context.restore();
}

/**
 * Light round a card, in layers, which cost far less than a blur.
 * @param {CanvasRenderingContext2D} context
 * @param {string} colour
 * @param {number} reach
 * @param {number} strength
 */
export function drawHalo(context, colour, reach, strength) {
  context.strokeStyle = tint(colour, 0, 0.22 * strength);
  context.beginPath();
  context.roundRect(-50, -50, 100, 100, CORNER);
  for (const share of [1, 0.7, 0.4]) {
    context.lineWidth = 2 * reach * share;
    context.stroke();
  }
}

/**
 * A rim, and a tick or a cross so that its colour does not speak alone.
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {"match" | "miss"} verdict
 * @param {number} shown from 0 to 1
 */
export function drawVerdict(context, palette, verdict, shown) {
  context.strokeStyle = tint(palette[verdict], 0, shown);
  context.lineWidth = 5;
  context.beginPath();
  context.roundRect(-48, -48, 96, 96, CORNER - 2);
  context.stroke();
  placed(context, { x: 38, y: -38, scale: 1.15 * easeOutBack(shown) }, () => {
    oval(context, [0, 0, 11], palette[verdict]);
    trace(context, verdict === "match" ? TICK : CROSS, palette.table, 3);
  });
}
