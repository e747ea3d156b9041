import { melody } from "../../parts/melody.js";

/** @import { Tone } from "../../parts/types.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */

/** @type {Tone[]} the mallet in the air, heard before the server has judged it */
export const SWISH = [{ hz: 2600, toHz: 500, wave: "noise", ms: 70, gain: 0.12 }];

/** @type {Tone[]} each of the last seconds */
export const TICK = [{ hz: 1200, wave: "square", ms: 25, gain: 0.04 }];

/** @type {Record<string, Tone[]>} by event */
const SOUNDS = {
  ducked: [{ hz: 420, toHz: 180, wave: "sine", ms: 120, gain: 0.1 }],
  hit: [
    { hz: 520, toHz: 150, wave: "triangle", ms: 110, gain: 0.35 },
    { hz: 1800, wave: "noise", ms: 60, gain: 0.25 },
    { hz: 1320, wave: "sine", ms: 70, gain: 0.1, afterMs: 80 },
    { hz: 1760, wave: "sine", ms: 130, gain: 0.1, afterMs: 140 },
  ],
  missed: [
    { hz: 130, toHz: 60, wave: "triangle", ms: 140, gain: 0.3 },
    { hz: 400, wave: "noise", ms: 130, gain: 0.25 },
  ],
  time_up: melody([784, 659, 784, 1047], 130, { wave: "triangle", ms: 130, gain: 0.2 }, 420),
};

/**
 * @param {GameEvent} event
 * @returns {Tone[]}
 */
export function sounds([, name, x, y]) {
  if (name !== "appeared") return SOUNDS[name] ?? [];
  // Each hole pops at its own pitch: higher up and further right is higher.
  const hz = 220 * 2 ** ((2 * x + 7 * (2 - y)) / 12);
  return [{ hz, toHz: 2 * hz, wave: "sine", ms: 110, gain: 0.2 }];
}
