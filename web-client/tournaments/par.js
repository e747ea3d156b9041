// The score to aim for, in a tournament's games that have one.

import { fetchRun } from "../connection/api.js";
import { scoreWithUnit } from "../format/figures.js";
import { disciplineTitle, infoOf } from "./wording.js";

/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Standings, Tournament } from "../protocol/tournament-shapes.js" */
/** @typedef {(number | null)[]} Pars one for each game */

/** @type {Map<string, number | null>} by tournament and game, as an edition keeps its map */
const freshPars = new Map();

/**
 * Finds each game's par. That of a fresh map is not in the tournament, so it is read from a run on
 * that map.
 * @param {Tournament} tournament
 * @param {Standings} standings
 * @returns {Promise<Pars>}
 */
export const fetchPars = ({ id, games }, { entries }) =>
  Promise.all(
    games.map(async ({ config, generated }, index) => {
      if (!generated) return config.par ?? null;
      const key = `${id} ${index}`;
      const run = entries.map((placing) => placing.games?.[index]?.run).find(Boolean);
      if (run && !freshPars.has(key)) {
        // A failure is ignored, since the standings are worth showing without the par.
        const played = await fetchRun(run).catch(() => null);
        if (played) freshPars.set(key, played.config?.par ?? null);
      }
      return freshPars.get(key) ?? null;
    }),
  );

/**
 * As "Par is 16 moves.", or empty if no game has one.
 * @param {Tournament} tournament
 * @param {Pars} pars
 * @param {GameInfo[]} games
 */
export function parText(tournament, pars, games) {
  const sentences = tournament.games.flatMap((discipline, index) => {
    const [info, par] = [infoOf(games, discipline), pars[index]];
    if (!info || par === null) return [];
    const where = pars.length > 1 ? ` in ${disciplineTitle(games, discipline)}` : "";
    return `Par${where} is ${scoreWithUnit(par, info.score)}.`;
  });
  return sentences.join(" ");
}
