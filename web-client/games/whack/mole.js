// The mole, drawn about the middle of its hole's mouth.

import { easeOutBack } from "../../parts/blend.js";
import { oval, placed, progress, slab, tint, trace } from "../../parts/easel.js";
import { MOUTH } from "./lawn.js";

/** @import { Mole } from "./model.js" */
/** @import { Palette } from "../game.js" */

/**
 * @typedef {object} Pose
 * @property {number} up 0 out of sight, 1 standing, and a little more as it springs
 * @property {number} squash from 0 to 1
 * @property {"alert" | "smug" | "dazed"} mood
 * @property {number} glance from -1, to the left, to 1
 */

const HEIGHT = 17.5;
const INK = "#2a160c";
const BODY = "M-8.2 6V-8.5C-8.2 -20.5 8.2 -20.5 8.2 -8.5V6Z";
const HAIR = "M0 -17.2Q-.4 -19 -1.8 -19.3M.2 -17.2Q.6 -19.2 1.9 -19.6";
const WHISKERS = "M4.4 -7.6L9.6 -8.8M4.5 -6.7L9.8 -6.2M-4.4 -7.6L-9.6 -8.8M-4.5 -6.7L-9.8 -6.2";
const SMILE = "M-3 -6.4Q-1.5 -4.6 0 -6.1Q1.5 -4.6 3 -6.4";
const SHUT_EYES = "M-4.7 -11.3Q-3.2 -13.4 -1.7 -11.3M4.7 -11.3Q3.2 -13.4 1.7 -11.3";
const CROSSED_EYES = "M-4.5 -13.2l2.6 2.6m0 -2.6l-2.6 2.6M4.5 -13.2l-2.6 2.6m0 -2.6l2.6 2.6";
const CLAWS = "M-1.1 .3v1.2M0 .5v1.3M1.1 .3v1.2";
export const STAR = "M0 -1L.3 -.4L.95 -.3L.48 .16L.59 .81L0 .5L-.59 .81L-.48 .16L-.95 -.3L-.3 -.4Z";

/**
 * @param {Mole} mole
 * @param {number} t
 * @param {{riseMs: number, duckMs: number, dazedMs: number}} pace
 * @returns {Pose}
 */
export function poseOf({ upAt, goneAt, hit }, t, { riseMs, duckMs, dazedMs }) {
  const goneMs = t - goneAt;
  const glance = Math.sin(upAt + (t - upAt) / 140);
  const risen = easeOutBack(progress(t - upAt, riseMs));
  if (goneMs < 0) return { up: risen, squash: 0, mood: "alert", glance };
  const sunk = progress(goneMs - (hit ? dazedMs : 0), duckMs) ** 2;
  const squash = hit ? 0.3 + 0.7 * Math.exp(-goneMs / 90) * Math.cos(goneMs / 38) : 0;
  return { up: risen * (1 - sunk), squash, mood: hit ? "dazed" : "smug", glance };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {Pose} pose
 * @param {number} t
 */
export function drawMole(context, palette, pose, t) {
  const { up, squash, mood } = pose;
  if (up < 0.01) return;
  context.save();
  // Whatever is below the near edge of the mouth is underground.
  context.beginPath();
  context.ellipse(0, 0, MOUTH[0], MOUTH[1], 0, 0, Math.PI);
  context.rect(-15, -30, 30, 30);
  context.clip();
  context.translate(0, (1 - up) * (HEIGHT + MOUTH[1] + 2));
  context.scale(1 + 0.18 * squash, 1 - 0.4 * squash);
  drawBody(context, palette);
  drawFace(context, palette, pose);
  context.restore();

  const grip = progress(up - 0.7, 0.25);
  for (const side of [-1, 1]) {
    placed(context, { x: side * (6 + 2 * squash), y: 2.6, scale: grip, turn: side * -0.3 }, () => {
      oval(context, [0, 0, 2.7, 2], tint(palette.mole, -0.5));
      oval(context, [0, 0, 2.3, 1.6], tint(palette.nose, 0.45));
      trace(context, CLAWS, tint(palette.mole, -0.4), 0.35);
    });
  }
  if (mood !== "dazed") return;
  for (const third of [0, 1, 2]) {
    const turn = t / 110 + third * 2.09;
    const place = { x: 8 * Math.cos(turn), y: 2 * Math.sin(turn) - 17 * up, scale: 2.3 * up, turn };
    placed(context, place, () => {
      trace(context, STAR, INK, 0.3);
      trace(context, STAR, palette.star);
    });
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 */
function drawBody(context, { mole, nose }) {
  const edge = tint(mole, -0.55);
  for (const x of [-6.5, 6.5]) {
    oval(context, [x, -14.6, 2.2], edge);
    oval(context, [x, -14.6, 1.7], mole);
    oval(context, [x, -14.6, 1], nose);
  }
  trace(context, HAIR, edge, 0.6);
  trace(context, BODY, edge, 1.1);
  trace(context, BODY, mole);
  oval(context, [-1.6, -15.2, 3.2, 1.3], tint(mole, 0.16));
  oval(context, [0, 3, 5.4, 5.4], tint(mole, 0.38));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {Pose} pose
 */
function drawFace(context, { mole, nose }, { mood, glance }) {
  for (const x of [-5.8, 5.8]) oval(context, [x, -8.8, 1.5, 1], tint(nose, 0, 0.5));
  oval(context, [0, -6.9, 4.7, 3.3], tint(mole, 0.62));
  if (mood === "alert") {
    for (const x of [-3.1, 3.1]) {
      oval(context, [x, -12, 1.9, 2.2], "#fff");
      oval(context, [x + 0.6 * glance, -11.8, 1.15, 1.4], INK);
      oval(context, [x + 0.6 * glance - 0.35, -12.4, 0.42], "#fff");
    }
  } else {
    trace(context, mood === "dazed" ? CROSSED_EYES : SHUT_EYES, INK, 0.8);
  }
  if (mood === "alert") {
    slab(context, [-1.5, -5.9, 3, 2.8, 0.6], INK);
    for (const x of [-1.25, 0.1]) slab(context, [x, -5.7, 1.15, 2.35, 0.35], "#fff");
  } else {
    slab(context, [-1.3, -5.7, 2.6, 3.6, 0, 0, 1.3, 1.3], tint(nose, -0.2));
  }
  trace(context, SMILE, INK, 0.45);
  trace(context, WHISKERS, INK, 0.25);
  oval(context, [0, -8.4, 2.4, 1.75], tint(nose, -0.3));
  oval(context, [0, -8.55, 2.15, 1.5], nose);
  oval(context, [-0.7, -9.1, 0.7, 0.4], "#fffc");
}
