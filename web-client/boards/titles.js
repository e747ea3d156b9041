// The words for a game, a kind of board and a score, in lists that mix several games.

import { scoreWithUnit } from "../format/figures.js";
import { outcomeText } from "../format/outcome-text.js";

/** @import { GameInfo } from "../protocol/messages.js" */

export const KIND_TITLES = { live: "Live", submitted: "Submitted", practice: "Practice" };

/**
 * The titles of a game and its preset. A stored run outlives its preset, and even its game.
 * @param {GameInfo[]} games
 * @param {{game: string, preset: string}} played
 */
export function gameText(games, { game, preset }) {
  const info = games.find(({ id }) => id === game);
  const presetTitle = info?.presets.find(({ id }) => id === preset)?.title;
  return `${info?.title ?? game}, ${presetTitle ?? preset}`;
}

/**
 * A run's score, or that it was unfinished.
 * @param {GameInfo[]} games
 * @param {string} game
 * @param {import("../format/outcome-text.js").Outcome} outcome
 */
export function outcomeIn(games, game, outcome) {
  const info = games.find(({ id }) => id === game);
  return outcomeText(outcome, info);
}

/**
 * For a score that ranks. Any other goes through `outcomeIn`.
 * @param {GameInfo[]} games
 * @param {string} game
 * @param {number} score
 */
export function scoreIn(games, game, score) {
  const info = games.find(({ id }) => id === game);
  return info ? scoreWithUnit(score, info.score) : String(score);
}
