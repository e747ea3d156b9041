import { capitalised } from "../format/figures.js";

/** An exported page has no boards, and puts its own words here before it draws anything. */
export const rankWords = {
  not: "not ranked",
  willNot: "will not rank",
  spoils: "unranks",
  loss: "its score goes on no leaderboard",
  play: "Play ranked",
};

/** @param {string} reason gives such words as "Not ranked: too many mistakes" */
export const unrankedFor = (reason) => `${capitalised(rankWords.not)}: ${reason}`;
