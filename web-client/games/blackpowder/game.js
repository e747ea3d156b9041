import { attachControls } from "./controls/controls.js";
import { CONFIG, CONFIG_RANGES } from "./look.js";
import { folding } from "./model.js";
import { createRenderer } from "./renderer.js";
import { sounds } from "./sounds.js";
import { voicesOf } from "./story.js";
import { themeOf } from "./theme.js";
import { actionText, RULES, summary } from "./wording.js";

/** @import { Game } from "../game.js" */
/** @import { Run } from "./types.js" */

/** @type {(run: Run, names?: string[]) => string | null} */
function ending(run, names) {
  if (!run.finished) return null;
  if (run.preparing) return "Your setup is sealed";
  const winner = run.duel?.winner ?? null;
  if (run.single)
    return winner === null ? "Dead heat" : `${voicesOf(run, false, names)[winner].name} wins`;
  if (run.results[run.results.length - 1] < 0) return "Run out of town";
  return run.losses === 0 ? "Took the town, unbeaten!" : "Took the town!";
}

/** @type {Game<Run>} */
export default {
  folding,
  createRenderer,
  look: CONFIG,
  lookRanges: CONFIG_RANGES,
  aspect: 1,
  colour: (config) => themeOf(config).palette.gold,
  attractFromMs: 53_000,
  wording: ["theme"],
  attachControls,
  prompt: { keys: "Pick a gunhand to start", touch: "Tap a gunhand to start" },
  legend: [
    ["← ↑ ↓ →", "Move, swap"],
    ["Enter", "Pick"],
    ["1 2 3", "Gunhand, or range"],
    ["U", "Undo"],
    ["G", "Fight, skip, go on"],
    ["P F", "Pause, faster"],
  ],
  rules: RULES,
  score: (run) => run.wins,
  gauges: (run) => (run.single || run.preparing ? [] : [["Losses", String(run.losses)]]),
  ending,
  summary,
  quitting: "Each life that was left counts as a loss.",
  sounds,
  actionText,
};
