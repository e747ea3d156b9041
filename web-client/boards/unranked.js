// How pages say that a run or a preset does not rank.

import { rankWords } from "../parts/rank-words.js";
import { el } from "../shell/dom.js";
import { gameUrl, linkButton } from "../shell/links.js";

/** @import { GameInfo, Preset } from "../protocol/messages.js" */

export const practiceWords = () => `Practice run, ${rankWords.not}`;

const FREE_PAUSES = 2;

/**
 * Why a run does not rank, if its pauses are the reason.
 * @param {{pauses?: number}} run
 */
export const overPaused = ({ pauses = 0 }) => pauses > FREE_PAUSES && `Paused ${pauses} times`;

const freshNotice = () =>
  el(
    "div",
    { class: "notice" },
    el("h2", {}, "No leaderboard"),
    el(
      "p",
      {},
      "Fresh maps all differ. In a tournament everybody gets the same one, and it ranks.",
    ),
    linkButton("Make a tournament", "/tournaments/new"),
  );

/**
 * Stands where the preset's scores would be.
 * @param {GameInfo} info
 * @param {Preset} preset
 * @param {boolean} [fresh] the map is a generated one
 */
export function unrankedNotice(info, preset, fresh = preset.generated) {
  if (fresh) return freshNotice();
  const ranked = info.presets.find(({ id }) => id === info.default_preset);
  return el(
    "div",
    { class: "notice" },
    el("h2", {}, "No leaderboard"),
    el("p", {}, `${preset.title} runs are never ranked. Each still has its replay.`),
    ranked && linkButton(`${ranked.title} leaderboard`, gameUrl("boards", info)),
  );
}
