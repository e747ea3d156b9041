// The figures that rank runs of equal score.

import { scoreText } from "../shell/figures.js";

/** @import { GameInfo } from "../connection/messages.js" */

/**
 * A run of older rules may have had fewer than the game has now.
 * @param {number[] | undefined} values
 * @param {GameInfo} info
 * @returns {[name: string, value: string][]}
 */
export const tiebreakFigures = (values = [], { tiebreaks }) =>
  tiebreaks
    .slice(0, values.length)
    .map((scoring, index) => [scoring.name, scoreText(values[index], scoring)]);

/**
 * As "losses 1, margin 140".
 * @param {number[] | undefined} values
 * @param {GameInfo} info
 */
export const tiebreakText = (values, info) =>
  tiebreakFigures(values, info)
    .map((figure) => figure.join(" "))
    .join(", ");
