import { melody } from "../../parts/melody.js";

/** @import { Tone } from "../../parts/types.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */

/** @type {Tone[]} */
const BUMP = [{ hz: 120, toHz: 70, wave: "triangle", ms: 80, gain: 0.22 }];
const BUZZ = melody([147, 147], 110, { wave: "square", ms: 80, gain: 0.06 });

/** @param {string} code */
export const refusalSound = (code) => (code === "no_mole" || code === "exposed" ? BUZZ : BUMP);

export const ANSWERED = melody([880, 1175], 70, { wave: "sine", ms: 110, gain: 0.1 });

/** @type {Record<string, Tone[]>} by event */
const SOUNDS = {
  recruited: melody([440, 659], 60, { wave: "square", ms: 70, gain: 0.05 }),
  disavowed: [
    { hz: 5000, toHz: 1500, wave: "noise", ms: 70, gain: 0.16 },
    ...melody([466, 311, 233], 70, { wave: "triangle", ms: 100, gain: 0.15 }),
  ],
  undone: [{ hz: 260, toHz: 520, wave: "triangle", ms: 60, gain: 0.1 }],
  restarted: [{ hz: 180, toHz: 900, wave: "triangle", ms: 220, gain: 0.1 }],
  exposed: melody([740, 523, 740, 523], 130, { wave: "sawtooth", ms: 125, gain: 0.05 }),
  won: melody([294, 349, 440, 554, 587, 740], 100, { wave: "square", ms: 110, gain: 0.06 }, 450),
  hinted: melody([988, 988, 988], 60, { wave: "sine", ms: 30, gain: 0.05 }),
};

/**
 * Left and right heels ring differently.
 * @param {GameEvent} event
 * @returns {Tone[]}
 */
export function sounds([, name, , moves]) {
  if (name !== "stepped") return SOUNDS[name] ?? [];
  return [{ hz: moves % 2 ? 1500 : 1100, toHz: 300, wave: "noise", ms: 55, gain: 0.16 }];
}
