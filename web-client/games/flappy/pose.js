// Where the bird is and how it leans. It follows from the model and the time, so a seek is right.

import { clamp, easeOut, lerp } from "../../parts/blend.js";
import { between } from "../../parts/ticks.js";
import { BIRD_PX } from "./model.js";

/** @import { Flight } from "./model.js" */

/** @typedef {{x: number, y: number, angle: number}} Pose clockwise, in radians */

const CLIMBING = -0.42;
const DIVING = 1.15;
/** The bird stays nose up until it sinks this fast, in px/s, and then tips over. */
const TIPS_FROM = -120;
const TIPPED_AT = 750;
const REARING_MS = 110;

/** The tumble is only a picture: the run is over. It ends within a replay's last second. */
const TUMBLE_MS = 720;
const RECOIL_PX = 34;
const HOP_PX = 46;

/** @param {number} velocity */
const leanAt = (velocity) =>
  lerp(CLIMBING, DIVING, clamp((velocity - TIPS_FROM) / (TIPPED_AT - TIPS_FROM)) ** 1.6);

/**
 * @param {Flight} flight
 * @param {number} t
 * @param {number} tilt how much of the usual lean to show
 * @returns {Pose}
 */
export function flyingPose({ x, y, before, movedAt, velocity, flap }, t, tilt) {
  const lean = lerp(leanAt(flap.velocity), leanAt(velocity), easeOut((t - flap.at) / REARING_MS));
  return {
    x,
    y: between(before.y, y, movedAt, t),
    angle: lean * tilt * clamp(t / REARING_MS),
  };
}

/**
 * Bounces off what it hit, and comes to rest on its back.
 * @param {Flight} flight
 * @param {number} t
 * @param {number} tilt
 * @param {boolean} calm
 * @returns {Pose}
 */
export function tumblingPose(flight, t, tilt, calm) {
  const { x, y, angle } = flyingPose(flight, t, tilt);
  const restY = flight.ground - BIRD_PX / 2;
  const drop = clamp((restY - flight.y) / flight.ground);
  const share = clamp((t - flight.crashedAt) / (TUMBLE_MS * lerp(0.6, 1, drop)));
  const hop = calm ? 0 : 4 * share * (1 - share) * HOP_PX * (1 - drop);
  const turns = calm || drop < 0.2 ? 0.5 : 1.5;
  const recoil = flight.ending === "pipe" ? -RECOIL_PX : RECOIL_PX / 2;
  return {
    x: x + recoil * easeOut(share),
    y: lerp(y, restY, share * share) - hop,
    angle: lerp(angle, -2 * Math.PI * turns, share),
  };
}
