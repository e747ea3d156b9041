// Reads all that the projector shows of a tournament.

import {
  fetchEntrants,
  fetchRounds,
  fetchStandings,
  fetchTournament,
} from "../connection/tournaments.js";
import { fetchPars } from "../tournaments/par.js";
import { isHeadToHead } from "../tournaments/wording.js";

/** @import { Entrant, Round, Standings, Tournament } from "../connection/tournaments.js" */
/** @import { Pars } from "../tournaments/par.js" */

/**
 * @typedef {object} Reading
 * @property {Tournament} tournament
 * @property {Standings} standings
 * @property {Pick<Entrant, "id" | "name" | "claimed">[]} entrants the latest, before any score
 * @property {Round[]} rounds the open one and the last that was played; all of a knockout's
 * @property {Pars} pars
 */

const MOST_ROWS = 30;
const MOST_NAMES = 100;

export class Reader {
  #id;
  /** @type {string | null} where the last two pages of entrants begin */
  #cursor = null;

  /** @param {string} id or a code */
  constructor(id) {
    this.#id = id;
  }

  /** @returns {Promise<Reading>} */
  async read() {
    const tournament = await fetchTournament(this.#id);
    // A code leads to a repeat's next edition as soon as this one ends, podium unseen.
    this.#id = tournament.id;
    const [standings, rounds] = await Promise.all([
      fetchStandings(tournament.id, { limit: MOST_ROWS }),
      isHeadToHead(tournament) ? this.#readRounds(tournament) : [],
    ]);
    const entrants = standings.size === 0 ? await this.#readLatestEntrants() : [];
    return {
      tournament,
      standings,
      rounds,
      entrants,
      pars: await fetchPars(tournament, standings),
    };
  }

  /** @param {Tournament} tournament */
  async #readRounds({ id, format, state, rounds_played: played }) {
    if (format === "elimination") return fetchRounds(id);
    const numbers = [played, state === "running" ? played + 1 : 0].filter(Boolean);
    return (await Promise.all(numbers.map((round) => fetchRounds(id, round)))).flat();
  }

  async #readLatestEntrants() {
    const limit = MOST_NAMES;
    let cursor = this.#cursor;
    let page = await fetchEntrants(this.#id, { limit, cursor });
    /** @type {Entrant[]} */
    let earlier = [];
    while (page.next) {
      [this.#cursor, cursor, earlier] = [cursor, page.next, page.entrants];
      page = await fetchEntrants(this.#id, { limit, cursor });
    }
    // An organiser is sent the rejoin codes too, which must never reach a wall.
    return [...earlier, ...page.entrants]
      .slice(-MOST_NAMES)
      .map(({ id, name, claimed }) => ({ id, name, claimed }));
  }
}
