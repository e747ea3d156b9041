// What the page around the picture says of the game.

import { RANGES } from "./model.js";

/** @import { Action } from "../../protocol/messages.js" */
/** @import { Game } from "../game.js" */
/** @import { Run } from "./types.js" */

/** @type {Game["rules"]} They name no number that a config can change. */
export const RULES = [
  ["Hire", "a gunhand each round, for a perk."],
  ["Pack", "the crate with a few swaps. They need not match, and nothing clears yet."],
  ["Call your range.", "Until then you wait in cover, which halves the damage that you take."],
  [
    "Hands off",
    "for nine beats. Each beat, every line of three fires, and what falls into line fires next " +
      "and harder. With no line, the beat is lost to a reload.",
  ],
  ["Nerve", "is health. At zero a gang runs; otherwise more nerve wins."],
];

/**
 * Places and cells count from 1, as they do on the page. A phone has little room.
 * @param {Action} action
 */
export function actionText([verb, ...args]) {
  const [a, b, c, d] = args.map((each) => Number(each) + 1);
  if (verb === "hire") return `hire ${a}`;
  if (verb === "replace") return `hire ${a} for ${b}`;
  if (verb === "swap") return `${a},${b} ↔ ${c},${d}`;
  return verb === "call" ? `call ${RANGES[a - 1]}` : null;
}

/**
 * The board counts each life that a quit left as a loss, which the gauge does not.
 * @type {NonNullable<Game<Run>["summary"]>}
 */
export function summary(run, tiebreaks) {
  const [losses, ...others] = tiebreaks;
  const forfeited = Number(losses?.[1]) - run.losses;
  if (!(forfeited > 0)) return tiebreaks;
  return [[losses[0], String(run.losses), `+${forfeited} forfeit`], ...others];
}
