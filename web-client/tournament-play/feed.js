// What a game page knows of its tournament, kept up to date.

import { follow } from "../connection/changes.js";
import { onPlayerChange } from "../identity/player.js";
import { Problem } from "../protocol/problem.js";
import { el } from "../shell/dom.js";
import { LiveView } from "../shell/live-view.js";
import { loading, worthRetrying } from "../shell/notice.js";
import { fetchRounds, fetchStandings, fetchTournament, topicOf } from "../tournaments/api.js";
import { tournamentUrl } from "../tournaments/links.js";
import { standingsTable } from "../tournaments/standings.js";
import { isHeadToHead } from "../tournaments/wording.js";

/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Pairing, Standings, Tournament } from "../protocol/tournament-shapes.js" */
/** @typedef {{round: number, pairing: Pairing | undefined}} LastRound */

const ROWS = 10;

export class TournamentFeed {
  /** @type {Standings | null} their head, and the player's own row wherever it is */
  standings = null;
  /** @type {LastRound | null} the player's part in the latest round that was played */
  last = null;
  /** @type {Problem | null} why the tournament can no longer be read */
  problem = null;
  #games;
  #changed;
  #spoils;
  #table;
  #reads = 0;

  /**
   * @param {Tournament} tournament
   * @param {GameInfo[]} games
   * @param {() => void} changed
   * @param {(tournament: Tournament) => boolean} spoils whether fresh standings would give away a
   *   duel that the player has yet to see
   */
  constructor(tournament, games, changed, spoils) {
    this.tournament = tournament;
    this.#games = games;
    this.#changed = changed;
    this.#spoils = spoils;
    const link = el("a", { href: tournamentUrl(tournament.id) }, "All standings");
    const head = el("div", {}, el("h2", { class: "eyebrow" }, "Standings"), link);
    const body = el("div", {}, loading());
    this.element = el("section", { class: "top-scores panel" }, head, body);
    this.#table = new LiveView(body, {
      read: () => this.#readStandings(),
      draw: (standings) => this.#draw(standings),
    });
    follow([topicOf(tournament.id)], () => this.refresh());
    onPlayerChange(() => this.refresh());
  }

  /** @param {boolean} calm */
  set calm(calm) {
    this.#table.calm = calm;
  }

  get placing() {
    return this.standings?.entries.find(({ player }) => player.id === this.tournament.me?.id);
  }

  /** @returns {Promise<boolean>} false if it failed in a way that may pass */
  async refresh() {
    const read = ++this.#reads;
    try {
      // The standings are read first, so that they never include a round that the tournament lacks.
      const standings = await this.#readStandings();
      const tournament = await fetchTournament(this.tournament.id);
      const last = await this.#readLast(tournament);
      if (read !== this.#reads) return true;
      Object.assign(this, { tournament, last, problem: null });
      if (!this.standings || !this.#spoils(tournament)) this.#table.show(standings);
    } catch (error) {
      const problem = Problem.from(error);
      if (worthRetrying(problem)) return false;
      this.problem = problem;
    }
    this.#changed();
    return true;
  }

  async #readStandings() {
    const { id, me } = this.tournament;
    const standings = await fetchStandings(id, { limit: ROWS });
    const shown = standings.entries.some(({ player }) => player.id === me?.id);
    if (me && standings.next && !shown) {
      const near = await fetchStandings(id, { limit: 1, around: me.id });
      standings.entries.push(...near.entries.filter(({ player }) => player.id === me.id));
    }
    return standings;
  }

  /** @param {Tournament} tournament */
  async #readLast(tournament) {
    const { id, me, rounds_played: round } = tournament;
    if (!isHeadToHead(tournament) || !me || round === 0) return null;
    if (this.last?.round === round && me.id === this.tournament.me?.id) return this.last;
    const [played] = await fetchRounds(id, round);
    const pairing = played?.pairings.find(({ players }) => players.some((p) => p.id === me.id));
    return { round, pairing };
  }

  /** @param {Standings} standings */
  #draw(standings) {
    this.standings = standings;
    if (standings.entries.length === 0) {
      return [el("p", { class: "footnote" }, "No scores yet. First place is open.")];
    }
    // The table has no links, so that a stray tap leads nobody out of an attempt.
    const table = standingsTable(this.tournament, standings, this.#games, { plain: true });
    const own = this.placing && table.tBodies[0].rows[standings.entries.indexOf(this.placing)];
    own?.setAttribute("aria-current", "true");
    own?.querySelector("bdi")?.after(el("span", { class: "badge" }, "You"));
    return [table];
  }
}
