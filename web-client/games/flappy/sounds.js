import { melody } from "../../parts/melody.js";

/** @import { Tone } from "../../parts/types.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */

/** @type {Tone[]} */
export const FLAP = [
  { hz: 700, toHz: 2400, wave: "noise", ms: 130, gain: 0.22 },
  { hz: 320, toHz: 560, wave: "sine", ms: 80, gain: 0.12 },
];

/** @type {Tone[]} */
const THUD = [
  { hz: 1400, toHz: 200, wave: "noise", ms: 220, gain: 0.4 },
  { hz: 150, toHz: 50, wave: "triangle", ms: 200, gain: 0.3 },
];

/** @type {Tone[]} a clang, and the fall */
const PIPE = [
  ...THUD,
  { hz: 415, wave: "square", ms: 110, gain: 0.06 },
  { hz: 760, toHz: 170, wave: "sine", ms: 480, gain: 0.12, afterMs: 160 },
];

/** @type {(pitches: number[]) => Tone[]} */
const chime = (pitches) => melody(pitches, 70, { wave: "triangle", ms: 130, gain: 0.16 });

/**
 * @param {GameEvent} event
 * @returns {Tone[]}
 */
export function sounds([, name, figure]) {
  if (name === "flapped") return FLAP;
  if (name === "passed") return chime(figure % 10 ? [784, 1175] : [784, 988, 1175, 1568]);
  if (name === "crashed") return figure ? THUD : PIPE;
  return [];
}
