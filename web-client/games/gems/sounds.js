/** @import { Tone } from "../../parts/types.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */

/** The first level's chime: the C above middle C. */
const CHIME_HZ = 523.25;

/** @type {(semitones: number) => number} */
const above = (semitones) => CHIME_HZ * 2 ** (semitones / 12);

/** @type {(semitones: number[], apartMs: number, gain: number, startMs?: number) => Tone[]} */
const run = (semitones, apartMs, gain, startMs = 0) =>
  semitones.map((each, step) => ({
    hz: above(each),
    wave: "sine",
    ms: 130,
    gain,
    afterMs: startMs + step * apartMs,
  }));

/** @type {Tone[]} */
export const REFUSED = [
  { hz: 196, wave: "sine", ms: 80, gain: 0.2, afterMs: 60 },
  { hz: 147, wave: "sine", ms: 120, gain: 0.2, afterMs: 150 },
];

/** A level that clears this many gems gets one big sound, in place of one for each special. */
const MANY_GEMS = 8;

/**
 * @param {GameEvent} event
 * @returns {Tone[]}
 */
export function sounds([, name, ...args]) {
  switch (name) {
    case "swapped":
      return [{ hz: 330, wave: "sine", ms: 60, gain: 0.1 }];
    case "cleared":
      return [...chime(args[0]), ...((args.length - 4) / 2 >= MANY_GEMS ? RUMBLE : [])];
    case "fired":
      return args[2] ? run([24, 19, 16, 12, 7], 40, 0.05) : [];
    case "made":
      return run([19, 24, 28], 50, 0.04, 120);
    case "shuffled":
      return run([-5, 0, -3, 2, 0, 4, 2, 7], 95, 0.09);
    case "hinted":
      return run([7, 12], 90, 0.1);
    default:
      return [];
  }
}

/** @type {Tone[]} */
const RUMBLE = [
  { hz: 65, wave: "sawtooth", ms: 320, gain: 0.09 },
  { hz: 98, wave: "sawtooth", ms: 180, gain: 0.06 },
];

/**
 * A bell: its note, and two overtones that die sooner. It climbs a semitone with each level.
 * @param {number} level
 * @returns {Tone[]}
 */
function chime(level) {
  const hz = above(level - 1);
  return [
    { hz, wave: "triangle", ms: 380, gain: 0.2 },
    { hz: 2 * hz, wave: "sine", ms: 240, gain: 0.08 },
    { hz: 3 * hz, wave: "sine", ms: 110, gain: 0.04 },
  ];
}
