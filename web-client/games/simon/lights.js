// How bright each pad is at a moment.

import { progress } from "../../parts/easel.js";

/** @import { Echo } from "./model.js" */

/** After a wrong press the right pad blinks this often and this fast, and then stays lit. */
const BLINKS = 2;
const BLINK_MS = 400;
const CHASE_STEP_MS = 110;
const CHASE_MS = 880;
const CLOCKWISE = [1, 2, 4, 3];

/**
 * From 0 to 1, leaving out the player's presses.
 * @param {Echo} echo
 * @param {number} pad
 * @param {number} t
 * @param {number} fadeMs
 */
export function lightOf({ flash, wrong, phase, phaseAt }, pad, t, fadeMs) {
  const ageMs = t - phaseAt;
  if (wrong?.expected === pad) {
    return ageMs < BLINKS * BLINK_MS && ageMs % BLINK_MS > 0.6 * BLINK_MS ? 0 : 1;
  }
  if (phase === "won") {
    if (ageMs >= CHASE_MS) return 1;
    return CLOCKWISE[Math.floor(ageMs / CHASE_STEP_MS) % 4] === pad ? 1 : 0;
  }
  if (flash?.pad !== pad) return 0;
  if (t < flash.darkAt) return 1;
  // The dark lasts half a flash. The fade takes half of that at most, so a repeat is two flashes.
  return 1 - progress(t - flash.darkAt, Math.min(fadeMs, (flash.darkAt - flash.at) / 4));
}
