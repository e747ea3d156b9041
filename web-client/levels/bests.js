import { boardUrl } from "../boards/board-choice.js";
import { scoreLink } from "../boards/run-row.js";
import { el } from "../shell/dom.js";
import { countText, scoreText } from "../shell/figures.js";
import { KIND_TITLES, tag } from "../shell/names.js";
import { levelsOf, numbered } from "./catalogue.js";

/** @import { Best, GameInfo } from "../connection/messages.js" */

/** @type {(info: GameInfo, best: Best) => boolean} whether `levelBests` lists it */
export const isLevelBest = (info, { game, preset, kind, current }) =>
  game === info.id && current && kind === "live" && levelsOf(info).some(({ id }) => id === preset);

/**
 * One tile of a profile for all of a game's levels, which would crowd out the other games.
 * @param {GameInfo} info
 * @param {string} around the player's id
 * @param {Best[]} bests
 */
export function levelBests(info, around, bests) {
  const rows = levelsOf(info).flatMap((level) => {
    const best = bests.find((each) => each.preset === level.id && isLevelBest(info, each));
    if (!best) return [];
    const href = boardUrl(info, { preset: level.id, around });
    const rank = `Rank ${countText(best.rank)} of ${countText(best.size)}`;
    const place = `Par ${level.config.par} · ${rank}`;
    return el(
      "li",
      { "data-key": best.board, "data-stamp": `${best.run} ${best.rank}` },
      el("div", {}, el("a", { href }, numbered(info, level)), " ", el("small", {}, place)),
      scoreLink(scoreText(best.score, info.score), best.run),
    );
  });
  if (rows.length === 0) return null;
  const title = `${info.title}, ${rows.length} of ${levelsOf(info).length} levels`;
  return el(
    "li",
    { class: "panel level-bests", "data-key": info.id },
    el("h3", { class: "row-title" }, title, tag(KIND_TITLES.live)),
    el("ul", {}, ...rows),
  );
}
