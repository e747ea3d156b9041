import { melody } from "../../parts/melody.js";

/** @import { Tone } from "../../parts/types.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */

/** One chord, rising with the pads' numbers, so that any sequence is a tune. */
const PITCHES = [294, 370, 440, 587];
const PRESS_MS = 240;

/** @type {WeakSet<GameEvent>} presses that sounded under the player's finger already */
export const heard = new WeakSet();

/**
 * @param {number} pad
 * @param {number} [ms]
 * @returns {Tone[]}
 */
export const padTones = (pad, ms = PRESS_MS) => [
  { hz: PITCHES[pad - 1], wave: "triangle", ms, gain: 0.26 },
  { hz: 2 * PITCHES[pad - 1], wave: "sine", ms: 0.6 * ms, gain: 0.06 },
];

/** @type {Record<string, Tone[]>} by event */
const SOUNDS = {
  // This is pitched far above the pads, so that it is not taken for one.
  cleared: melody([1760, 2349], 70, { wave: "sine", ms: 110, gain: 0.05, afterMs: 180 }),
  wrong: [82, 87].map((hz) => ({ hz, wave: "sawtooth", ms: 650, gain: 0.14 })),
  won: [1, 2, 3, 4, 3, 4].flatMap((pad, step) =>
    padTones(pad).map((tone) => ({ ...tone, afterMs: 350 + 110 * step })),
  ),
};

/** @param {GameEvent} event */
export function sounds(event) {
  const [, name, pad, flashMs] = event;
  if (name === "lit") return padTones(pad, flashMs);
  if (name === "pressed") return heard.has(event) ? [] : padTones(pad);
  return SOUNDS[name] ?? [];
}
