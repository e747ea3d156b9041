import { melody } from "../../parts/melody.js";
import { attachControls } from "./controls.js";
import { folding, tryNumber } from "./model.js";
import { CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { narrate, tooManyEarly } from "./wording.js";

/** @import { Tone } from "../../parts/types.js" */
/** @import { Game } from "../game.js" */
/** @import { Reaction } from "./model.js" */

/** @type {(pitches: number[], afterMs: number) => Tone[]} */
const chime = (pitches, afterMs) =>
  melody(pitches, 75, { wave: "triangle", ms: 130, gain: 0.16, afterMs });

/** @type {Record<string, Tone[]>} by event. The wait's is over before any green can come. */
const SOUNDS = {
  waiting: [{ hz: 262, wave: "sine", ms: 60, gain: 0.16 }],
  green: [{ hz: 1047, wave: "square", ms: 110, gain: 0.1 }],
  timed: chime([523, 784], 0),
  early: [{ hz: 170, toHz: 95, wave: "sawtooth", ms: 260, gain: 0.14 }],
  done: chime([659, 784, 988, 1319], 260),
};

/** @type {Game<Reaction>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: 1,
  colour: (config) => config.palette.go,
  attractFromMs: 4500,
  attachControls,
  prompt: { keys: "Click the panel, or press Space", touch: "Tap the panel" },
  legend: [["Space Enter", "Click"]],
  score: ({ average }) => average,
  gauges: (reaction) => [["Try", String(tryNumber(reaction))]],
  ending({ phase, ranked, times }) {
    if (phase !== "done") return null;
    if (!ranked) return tooManyEarly();
    return times.length > 5 ? `All ${times.length} tries done` : `${times.join(", ")} ms`;
  },
  summary: ({ best }) => [best === null ? ["Best try", "-"] : ["Best try", String(best), "ms"]],
  sounds: ([, name]) => SOUNDS[name] ?? [],
  narrate,
};
