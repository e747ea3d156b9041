// How pages say that a run or a preset does not rank.

import { button, el } from "../shell/dom.js";
import { gameUrl, linkButton } from "../shell/links.js";

/** @import { GameInfo, Preset } from "../connection/messages.js" */

/** @param {() => void} playRanked */
export const practiceLabel = (playRanked) =>
  el(
    "p",
    { class: "practice", hidden: true },
    el("strong", {}, "Practice run, not ranked"),
    button({}, playRanked, "Play ranked"),
  );

/**
 * Stands where the preset's scores would be.
 * @param {GameInfo} info
 * @param {Preset} preset
 */
export function unrankedNotice(info, preset) {
  const ranked = info.presets.find(({ id }) => id === info.default_preset);
  return el(
    "div",
    { class: "notice" },
    el("h2", {}, "No leaderboard"),
    el("p", {}, `${preset.title} runs are never ranked. Each still has its replay.`),
    ranked && linkButton(`${ranked.title} leaderboard`, gameUrl("boards", info)),
  );
}
