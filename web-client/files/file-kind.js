// Tells apart the files that Tickproof reads and writes, by their first part. A file that is
// dropped on the wrong page is then named for what it is, and is not uploaded.

import { readStart } from "./top-keys.js";

/** @typedef {"replay" | keyof typeof OTHER_KINDS} Kind */

const WANTED = "A replay comes from “Download replay”, or from the --out of tickproof bot or play.";

/** @satisfies {Record<string, [headline: string, advice: string]>} */
export const OTHER_KINDS = {
  ticket: ["A ticket, not a replay", "Play it first, and then hand in the replay of that run."],
  export: ["A tournament’s export", "It cannot be handed in, but it can be audited."],
  receipt: ["A receipt, not a replay", "The run that it names has been handed in."],
  verdict: ["A verdict, not a replay", "Give the file that it is about."],
  tournament: ["A tournament’s terms", "Its export, once it is over, is what can be audited."],
  accounts: ["The command line’s accounts", "It holds their tokens, so keep it to yourself."],
  game: ["A game’s settings", WANTED],
  standings: ["A table of standings", WANTED],
  page: ["A web page", `An exported game plays when you open it in a browser. ${WANTED}`],
  database: ["A database", "It may hold a server’s secrets, so keep it to yourself."],
  archive: ["An archive", "Unpack it, and give the files in it."],
};

/** @type {[Kind, RegExp][]} */
const BY_START = [
  ["database", /^SQLite format 3/],
  // eslint-disable-next-line no-control-regex -- These are the signatures of zip and gzip.
  ["archive", /^(PK\x03\x04|\x1f\ufffd\x08)/],
  ["page", /^\s*<(!doctype html|html)/i],
  ["standings", /^"?rank"?[,;\t]"?name/],
];

/** @type {[Kind, string[]][]} The first whose keys are all there decides. */
const BY_KEYS = [
  ["replay", ["inputs"]],
  ["ticket", ["ticket", "seed"]],
  ["replay", ["game", "seed"]],
  ["receipt", ["run", "paced"]],
  ["verdict", ["valid"]],
  ["tournament", ["name", "games"]],
  ["game", ["presets"]],
  ["game", ["config", "look"]],
  ["accounts", ["players"]],
  // A replay with sorted keys can have too many checkpoints for its inputs to be in sight.
  ["replay", ["config"]],
  ["export", ["tournament"]],
  ["export", ["standings"]],
  ["export", ["entrants"]],
  ["export", ["rounds"]],
  ["export", ["runs"]],
];

/**
 * Whatever is not known is taken for a replay, so that the verifier says what is wrong with it.
 * @param {Blob} file it may be damaged, or huge
 * @returns {Promise<Kind>}
 */
export async function kindOf(file) {
  const { text, keys } = await readStart(file);
  const known =
    BY_START.find(([, start]) => start.test(text)) ??
    BY_KEYS.find(([, wanted]) => wanted.every((key) => keys.has(key)));
  return known?.[0] ?? "replay";
}
