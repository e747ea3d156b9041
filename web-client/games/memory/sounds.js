import { melody } from "../../parts/melody.js";

/** @import { Tone } from "../../parts/types.js" */

/** A verdict sounds when the second card has turned far enough to be seen. */
const SEEN_MS = 170;

/** @type {(pitches: number[], fromMs: number, stepMs: number, ms: number) => Tone[]} */
const chime = (pitches, fromMs, stepMs, ms) =>
  melody(pitches, stepMs, { wave: "sine", ms, gain: 0.16, afterMs: fromMs });

/** @type {Tone[]} */
export const REFUSED = [{ hz: 196, toHz: 175, wave: "sine", ms: 70, gain: 0.14 }];

/** @type {Record<string, Tone[]>} by event */
export const SOUNDS = {
  flipped: [
    { hz: 1500, toHz: 5000, wave: "noise", ms: 90, gain: 0.14 },
    { hz: 380, toHz: 560, wave: "triangle", ms: 60, gain: 0.08 },
  ],
  matched: chime([659, 831, 988], SEEN_MS, 70, 240),
  missed: chime([311, 262], SEEN_MS, 120, 150),
  hidden: [{ hz: 3000, toHz: 700, wave: "noise", ms: 130, gain: 0.1 }],
  won: chime([659, 831, 988, 1319, 988, 1319, 1661], SEEN_MS + 330, 95, 300),
};
