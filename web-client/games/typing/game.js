import { attachControls } from "./controls.js";
import { folding, isSteady, percentText, tenthsText } from "./model.js";
import { ASPECT, CONFIG, CONFIG_RANGES, createRenderer } from "./renderer.js";
import { ending, narrate } from "./wording.js";

/** @import { Tone } from "../../parts/types.js" */
/** @import { GameEvent } from "../../protocol/messages.js" */
/** @import { Game } from "../game.js" */
/** @import { Typing } from "./model.js" */

/** @type {Tone[]} a typewriter's */
const BELL = [
  { hz: 1568, wave: "sine", ms: 600, gain: 0.1 },
  { hz: 2349, wave: "sine", ms: 350, gain: 0.05 },
];

/** @type {(event: GameEvent) => Tone[]} */
function sounds([, name, first, right]) {
  if (name === "erased") return [{ hz: 900, wave: "noise", ms: 35, gain: 0.05 }];
  if (name === "entered") {
    return first === 0 ? BELL : [{ hz: 247, toHz: 147, wave: "triangle", ms: 320, gain: 0.16 }];
  }
  if (name !== "typed") return [];
  if (!right) return [{ hz: 140, wave: "triangle", ms: 90, gain: 0.1 }];
  // Each key has a pitch of its own, and the space bar the deepest.
  const hz = first === 32 ? 1300 : 2400 + 220 * (first % 9);
  return [{ hz, wave: "noise", ms: 40, gain: 0.07 }];
}

/** @type {Game<Typing>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: ASPECT,
  colour: (config) => config.palette.caret,
  attractFromMs: 0,
  attachControls,
  prompt: { keys: "Start typing", touch: "Tap here, then type" },
  legend: [
    ["Enter", "Stop the clock"],
    ["Backspace", "Mend a mistake"],
  ],
  score: (typing) => (isSteady(typing) ? typing.score : null),
  // There are no gauges: the canvas has the clock, as a phone has no room for it beside two long
  // scores.
  gauges: () => [],
  ending,
  summary: ({ wpm, accuracy, ms }) => [
    ["Raw WPM", tenthsText(wpm)],
    ["Accuracy", percentText(accuracy)],
    ["Seconds", (ms / 1000).toFixed(2)],
  ],
  actionText: ([verb, code]) => (verb === "char" ? `“${String.fromCodePoint(code)}”` : null),
  deal: ({ sentence }) => sentence.join(""),
  sounds,
  narrate,
};
