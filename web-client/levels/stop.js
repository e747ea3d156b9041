// The button for one level on the level map.

import { counted, scoreWithUnit } from "../format/figures.js";
import { rankWords } from "../parts/rank-words.js";
import { button, el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { lettering } from "../shell/lettering.js";

/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Standing } from "./progress.js" */

/** Each state has a sign of its own, besides its colour. */
const SIGNS = /** @type {const} */ ({
  par: "star",
  solved: "tick",
  unranked: "tick",
  locked: "lock",
});

/** @param {Standing["state"]} state */
export const sign = (state) =>
  state !== "open" && el("span", { class: `level-sign is-${state}` }, icon(SIGNS[state]));

/**
 * @param {Standing} level
 * @param {GameInfo} info
 * @returns {[shown: string, spoken: string]}
 */
function verdict({ state, score, needs, preset }, info) {
  const { par } = preset.config;
  if (state === "locked") {
    // Only the next level says when it opens, since a count under every lock would bury the names.
    const shown = needs === 1 ? "Opens next" : `Par ${par}`;
    return [shown, `Locked. Solve ${counted(needs, "more level")} to open it`];
  }
  if (state === "open") return [`Par ${par}`, `Not solved. Par ${par}`];
  if (score === null) return [`Par ${par}`, `Solved in an earlier version. Par ${par}`];
  const solved = `Solved in ${scoreWithUnit(score, info.score)}`;
  if (state === "par") return [`${score}, at par`, `${solved}, at par`];
  const how = state === "unranked" ? `, ${rankWords.not}` : "";
  return [`${score}, par ${par}`, `${solved}${how}. Par ${par}`];
}

/**
 * A locked stop keeps its place in the tab order, so that its reason can be heard.
 * @param {Standing} level
 * @param {GameInfo} info
 * @param {string | undefined} current the preset being played
 * @param {(preset: string) => void} choose
 */
export function stop(level, info, current, choose) {
  const { preset, number, state } = level;
  const [shown, spoken] = verdict(level, info);
  const element = button(
    {
      class: "level-stop",
      value: preset.id,
      title: preset.title,
      "data-key": preset.id,
      "data-state": state,
      "aria-current": preset.id === current && "step",
      "aria-disabled": state === "locked" && "true",
    },
    () => state === "locked" || choose(preset.id),
    el("span", { class: "level-tile" }, lettering(String(number)), sign(state)),
    el("span", { class: "level-name" }, " ", preset.title),
    el("span", { class: "level-verdict", "aria-hidden": "true" }, shown),
    el("span", { class: "unseen" }, `. ${spoken}.`),
  );
  return el("li", { "data-key": preset.id }, element);
}
