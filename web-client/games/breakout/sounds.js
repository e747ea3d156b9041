/** @import { Tone } from "../../parts/types.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */

/** A pentatonic scale from the top row down, so that any run of bricks makes a tune. */
const ROW_HZ = [1047, 880, 784, 659, 587, 523, 440, 392, 330, 294];

/**
 * A struck bar: its note, and an overtone that dies sooner.
 * @type {(hz: number, afterMs?: number) => Tone[]}
 */
const chime = (hz, afterMs = 0) => [
  { hz, wave: "triangle", ms: 240, gain: 0.17, afterMs },
  { hz: 4 * hz, wave: "sine", ms: 60, gain: 0.03, afterMs },
];

/** @type {Record<string, Tone[]>} by event */
const SOUNDS = {
  served: [{ hz: 260, toHz: 620, wave: "triangle", ms: 120, gain: 0.16 }],
  bounced: [{ hz: 190, toHz: 140, wave: "triangle", ms: 50, gain: 0.14 }],
  returned: [{ hz: 170, toHz: 290, wave: "sine", ms: 110, gain: 0.28 }],
  missed: [
    { hz: 330, toHz: 70, wave: "triangle", ms: 450, gain: 0.22 },
    { hz: 500, toHz: 80, wave: "noise", ms: 350, gain: 0.25 },
  ],
  won: [523, 659, 784, 1047, 880, 1047, 1319].flatMap((hz, step) => chime(hz, 200 + 110 * step)),
  lost: [262, 220, 196, 131].flatMap((hz, step) => chime(hz, 420 + 170 * step)),
};

/**
 * @param {GameEvent} event
 * @returns {Tone[]}
 */
export function sounds([, name, , row]) {
  if (name !== "broke") return SOUNDS[name] ?? [];
  return [...chime(ROW_HZ[row]), { hz: 5000, toHz: 900, wave: "noise", ms: 110, gain: 0.09 }];
}
