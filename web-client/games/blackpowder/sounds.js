import { melody } from "../../parts/melody.js";
import { BEAT } from "./look.js";
import { DUST, WHISKEY } from "./model.js";
import { shotsOf } from "./screens/street.js";

/** @import { Tone } from "../../parts/types.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */

/** @type {(wave: Tone["wave"], gapMs: number, ms: number, ...pitches: number[]) => Tone[]} */
const tune = (wave, gapMs, ms, ...pitches) => melody(pitches, gapMs, { wave, ms, gain: 0.12 });

/** @type {(hz: number, afterMs?: number) => Tone} */
const click = (hz, afterMs = 0) => ({ hz, wave: "noise", ms: 45, gain: 0.25, afterMs });

/** By gun: a crack, a bang and a boom. */
const REPORTS = [
  { hz: 6000, ms: 260 },
  { hz: 3000, ms: 160 },
  { hz: 1100, ms: 380 },
];
const [FIRE, RELOAD] = [1, 2];

/** @type {Record<string, (args: number[]) => Tone[]>} by event */
const SOUNDS = {
  round: () => tune("triangle", 110, 160, 294, 440),
  hired: () => tune("triangle", 70, 120, 988, 1319),
  swapped: () => [click(1800), { hz: 260, toHz: 330, wave: "triangle", ms: 70, gain: 0.15 }],
  undone: () => [click(1200), { hz: 330, toHz: 220, wave: "triangle", ms: 70, gain: 0.15 }],
  previewed: ([step, deed]) =>
    deed === FIRE
      ? [{ hz: 523 * 1.26 ** step, wave: "sine", ms: 90, gain: 0.08, afterMs: 80 + 80 * step }]
      : [],
  called: () => [
    { hz: 587, toHz: 880, wave: "sine", ms: 260, gain: 0.12 },
    { hz: 880, toHz: 784, wave: "sine", ms: 700, gain: 0.12, afterMs: 280 },
  ],
  sealed: () => [click(500, 180), ...tune("triangle", 110, 200, 392, 587)],
  beat: () => [{ hz: 110, toHz: 55, wave: "sine", ms: 140, gain: 0.25 }],
  acted([, deed, multiplier, , , , , , ...tokens]) {
    if (deed >= RELOAD)
      return [200, 480, BEAT.reloadSwap, 1250].map((ms) => click(2500 + ms * 2, ms));
    return deed === FIRE ? volley(multiplier, tokens) : [];
  },
  decided: ([margin]) =>
    margin >= 0
      ? tune("triangle", 120, 260, 392, 494, 587, 784)
      : tune("triangle", 220, 380, 294, 262, 233, 196),
};

/** @type {(multiplier: number, tokens: number[]) => Tone[]} */
function volley(multiplier, tokens) {
  /** @type {Tone[]} */
  const tones = shotsOf({ tokens }).map(({ gun, atMs }) => ({
    ...REPORTS[gun],
    toHz: 200,
    wave: "noise",
    gain: 0.3,
    afterMs: atMs,
  }));
  tones.push({ hz: 330 * 1.26 ** multiplier, wave: "triangle", ms: 110, gain: 0.1 });
  if (tokens[WHISKEY] > 0) tones.push(...tune("sine", 90, 80, 300, 380, 480));
  if (tokens[DUST] > 0) tones.push({ hz: 300, toHz: 1400, wave: "noise", ms: 600, gain: 0.2 });
  return tones;
}

/** @param {GameEvent} event */
export const sounds = ([, name, ...args]) => SOUNDS[name]?.(args) ?? [];
