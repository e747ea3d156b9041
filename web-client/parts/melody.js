/** @import { Tone } from "./types.js" */

/**
 * Pitches one after another, in one voice.
 * @param {number[]} pitches
 * @param {number} everyMs
 * @param {Omit<Tone, "hz">} voice its `afterMs` is that of the first
 * @param {number} [lastMs] how long the last is held
 * @returns {Tone[]}
 */
export const melody = (pitches, everyMs, voice, lastMs = voice.ms) =>
  pitches.map((hz, step) => ({
    ...voice,
    hz,
    ms: step === pitches.length - 1 ? lastMs : voice.ms,
    afterMs: (voice.afterMs ?? 0) + everyMs * step,
  }));
