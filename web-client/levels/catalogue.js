// A game's presets seen as a campaign: numbered levels in groups, and then the generated ones.

/** @import { GameInfo, Preset, RunRequest } from "../protocol/messages.js" */

/** @param {GameInfo} info */
export const levelsOf = (info) => info.presets.filter(({ group }) => group);

/** @param {GameInfo} info */
export const freshOf = (info) => info.presets.filter(({ generated }) => generated);

/**
 * @param {GameInfo} info
 * @returns {Preset | undefined} the generated preset of middling difficulty
 */
export const usualFresh = (info) => freshOf(info)[Math.floor(freshOf(info).length / 2)];

/** @type {(info: GameInfo, preset: Preset) => number} 0 if it is no level */
export const numberOf = (info, preset) => levelsOf(info).indexOf(preset) + 1;

/** @type {(info: GameInfo, preset: Preset) => string} as "4. Tail screen" */
export const numbered = (info, preset) =>
  preset.group ? `${numberOf(info, preset)}. ${preset.title}` : preset.title;

/**
 * @param {Preset[]} presets
 * @returns {[title: string, presets: Preset[]][]}
 */
export function grouped(presets) {
  /** @param {Preset} preset */
  const titleOf = ({ group, generated }) => group ?? (generated ? "Fresh maps" : "Others");
  return [...new Set(presets.map(titleOf))].map((title) => [
    title,
    presets.filter((each) => titleOf(each) === title),
  ]);
}

/**
 * In a game with levels, a rule that is given replaces the level's map with a generated one.
 * @param {Preset} preset
 * @param {RunRequest["config"]} changes
 */
export const isFresh = (preset, changes = {}) =>
  preset.generated || Object.keys(changes).length > 0;
