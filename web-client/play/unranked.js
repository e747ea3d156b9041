// How pages say that a run or a preset does not rank.

import { button, el, fill } from "../shell/dom.js";
import { gameUrl, linkButton } from "../shell/links.js";

/** @import { GameInfo, Preset } from "../connection/messages.js" */

export const PRACTICE = "Practice run, not ranked";

const FREE_PAUSES = 2;

/**
 * Why a run does not rank, if its pauses are the reason.
 * @param {{pauses?: number}} run
 */
export const overPaused = ({ pauses = 0 }) => pauses > FREE_PAUSES && `Paused ${pauses} times`;

/** @param {() => void} playRanked */
export function practiceLabel(playRanked) {
  const [reason, wayOut] = [el("strong"), button({}, playRanked)];
  const element = el("p", { class: "practice", hidden: true }, reason, wayOut);
  /** @type {(practice: boolean, why?: string, way?: string) => void} */
  const show = (practice, why = PRACTICE, way = "Play ranked") => {
    element.hidden = !practice;
    fill(reason, why);
    fill(wayOut, way);
  };
  return { element, show };
}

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
