// How players, runs and boards are named wherever they are listed.

import { el } from "./dom.js";
import { dateText, scoreWithUnit } from "./figures.js";
import { playerUrl } from "./links.js";
import { outcomeText } from "./outcome-text.js";
import { knownPlayer } from "./player.js";

/** @import { GameInfo, Player } from "../connection/messages.js" */

export const KIND_TITLES = { live: "Live", submitted: "Submitted", practice: "Practice" };

/**
 * @param {string} text
 * @param {boolean} [alarm]
 */
export const tag = (text, alarm) => el("span", { class: alarm ? "tag alarm" : "tag" }, text);

/** @param {Player} player */
export const playerTags = ({ id, bot, banned }) => [
  id === knownPlayer()?.id && el("span", { class: "badge" }, "You"),
  bot && tag("Bot"),
  banned && tag("Banned", true),
];

/**
 * A deleted account has no profile to lead to.
 * @param {Player} player
 */
export const playerLink = ({ id, name, deleted }) =>
  deleted
    ? el("bdi", {}, name)
    : el("a", { class: "player-link", href: playerUrl(id) }, el("bdi", {}, name));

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
 * @param {import("./outcome-text.js").Outcome} outcome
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

/** @param {string} time RFC 3339 */
export const timeOf = (time) => el("time", { datetime: time }, dateText(time));
