import { melody } from "../../parts/melody.js";

/** @import { Tone } from "../../parts/types.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */

/** A pentatonic scale in semitones, so that the merges of one move sound well together. */
const PENTATONIC = [0, 2, 4, 7, 9];
const HIGHEST_STEP = 14;

/** @type {Tone[]} */
export const REFUSED = [{ hz: 130, toHz: 90, wave: "sine", ms: 90, gain: 0.2 }];

/** @type {(pitches: number[], everyMs: number) => Tone[]} */
const tune = (pitches, everyMs) =>
  melody(pitches, everyMs, { wave: "triangle", ms: 2 * everyMs, gain: 0.16, afterMs: 250 });

/** @type {Record<string, Tone[]>} by event */
const SOUNDS = {
  slid: [{ hz: 1100, toHz: 400, wave: "noise", ms: 90, gain: 0.12 }],
  won: tune([523, 659, 784, 1047, 1319], 110),
  stuck: tune([392, 330, 262, 196], 170),
};

/**
 * A larger tile rings higher.
 * @param {GameEvent} event
 * @returns {Tone[]}
 */
export function sounds([, name, ...args]) {
  if (name !== "merged") return SOUNDS[name] ?? [];
  const step = Math.min(Math.round(Math.log2(args[2])) - 2, HIGHEST_STEP);
  const semitones = 12 * Math.floor(step / 5) + PENTATONIC[step % 5];
  return [{ hz: 262 * 2 ** (semitones / 12), wave: "triangle", ms: 150, gain: 0.11, afterMs: 60 }];
}
