// The podium, the standings and the rounds, each on show when it has something to say.

import { rankSpan } from "../../boards/rows.js";
import { fetchStandings } from "../../connection/tournaments.js";
import { button, el } from "../../shell/dom.js";
import { countText } from "../../shell/figures.js";
import { card } from "../../shell/form.js";
import { LiveView } from "../../shell/live-view.js";
import { patch } from "../../shell/patch.js";
import { drawRounds } from "../bracket.js";
import { fetchPars, parText } from "../par.js";
import { podium } from "../podium.js";
import { standingsTable } from "../standings.js";
import { hasPodium, hasRanks, isHeadToHead, isOver, NO_DUEL, ordinal } from "../wording.js";

/** @import { Standings } from "../../connection/tournaments.js" */
/** @import { Venue } from "./venue.js" */
/** @typedef {{cursor?: string, around?: string}} Place */

/** A class fits on one page. */
const PAGE_ROWS = 40;

/** @param {Venue} venue */
export function podiumCard(venue) {
  const element = el("div", { class: "panel event-podium", hidden: true });
  venue.show((tournament) => {
    const { leaders } = venue;
    const shown = leaders && hasPodium(tournament, leaders) && podium(tournament, leaders);
    element.hidden = !shown;
    patch(element, shown);
  });
  return element;
}

/** @param {Venue} venue */
export function standingsCard(venue) {
  const body = el("div", {});
  const element = card("Standings", body);
  element.classList.add("event-standings");
  /** @type {Place} */
  let place = {};
  const view = new LiveView(body, {
    async read() {
      const standings = await fetchStandings(venue.id, { ...place, limit: PAGE_ROWS });
      const pars = await fetchPars(venue.tournament, standings);
      return { standings, par: parText(venue.tournament, pars, venue.games) };
    },
    draw: ({ standings, par }) =>
      standings.size === 0
        ? [el("p", { class: "empty" }, emptyText(venue))]
        : [
            venue.leaders && !hasRanks(venue.tournament) && el("p", {}, `${NO_DUEL}.`),
            par && el("p", { class: "footnote" }, par),
            myPlace(venue, standings, go),
            standingsTable(venue.tournament, standings, venue.games),
            pager(venue, standings, go),
          ],
  });

  /** @param {Place} to */
  async function go(to) {
    place = to;
    await view.changeSubject();
    const mine = to.around && body.querySelector("[aria-current]");
    (mine || element).scrollIntoView({ block: mine ? "center" : "start" });
  }

  venue.show(async ({ state }) => {
    element.hidden = state === "waiting";
    return element.hidden || view.refresh();
  });
  return element;
}

/** @param {Venue} venue */
const emptyText = ({ tournament }) =>
  isOver(tournament)
    ? "Nobody has a result."
    : "No scores yet. The first run to finish takes first place.";

/**
 * @param {Venue} venue
 * @param {Standings} standings
 * @param {(to: Place) => void} go
 */
function myPlace({ tournament }, { entries, size }, go) {
  const { me } = tournament;
  if (!me?.rank || entries.some(({ player }) => player.id === me.id)) return null;
  return el(
    "p",
    { class: "my-place" },
    hasRanks(tournament) && `You are ${ordinal(me.rank)} of ${countText(size)}.`,
    button({ class: "button", "data-key": me.id }, () => go({ around: me.id }), "Find my row"),
  );
}

/**
 * @param {Venue} venue
 * @param {Standings} standings
 * @param {(to: Place) => void} go
 */
function pager({ tournament }, { entries, size, prev, next }, go) {
  if (!prev && !next && entries.length > 0) return null;
  /** @type {(label: string, cursor?: string) => HTMLElement} */
  const turn = (label, cursor) =>
    button({ class: "button", "data-key": `${label} ${cursor}` }, () => go({ cursor }), label);
  // Ranks that may be shared do not say which rows these are.
  const span = () =>
    isHeadToHead(tournament)
      ? `${entries.length} of ${countText(size)} players`
      : rankSpan({ entries, size });
  return el(
    "nav",
    { class: "pager", "aria-label": "Pages of the standings" },
    entries.length > 0 && el("p", {}, span()),
    el(
      "div",
      { class: "actions" },
      (prev || !entries.length) && turn("Top"),
      prev && turn("Previous", prev),
      next && turn("Next", next),
    ),
  );
}

/** @param {Venue} venue */
export function roundsCard(venue) {
  const body = el("div", {});
  const element = card(venue.tournament.format === "elimination" ? "Bracket" : "Rounds", body);
  element.classList.toggle("event-bracket", venue.tournament.format === "elimination");
  venue.show((tournament) => {
    element.hidden = venue.rounds.length === 0;
    if (!element.hidden) patch(body, drawRounds(tournament, venue.rounds, tournament.me?.id));
  });
  return element;
}
