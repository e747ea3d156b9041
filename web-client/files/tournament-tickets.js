// Takes tickets for a tournament, where each costs an attempt.

import { follow } from "../connection/changes.js";
import { counted } from "../format/figures.js";
import { onPlayerChange } from "../identity/player.js";
import { el } from "../shell/dom.js";
import { createForm, submitButton } from "../shell/form.js";
import { LiveView } from "../shell/live-view.js";
import { fetchTournament, topicOf } from "../tournaments/api.js";
import { countdown, nextMoment } from "../tournaments/countdown.js";
import { submitUrl, tournamentUrl } from "../tournaments/links.js";
import { disciplineTitle, STATE_TITLES, takesAttempts } from "../tournaments/wording.js";
import { newTicket } from "./offered-tickets.js";

/** @import { Ticket } from "../connection/replays.js" */
/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Tournament } from "../protocol/tournament-shapes.js" */

/**
 * @param {Tournament} first
 * @param {GameInfo[]} games
 * @param {URLSearchParams} query picks among the tournament's games
 * @param {(ticket: Ticket) => void} issued
 */
export function createTournamentTickets(first, games, query, issued) {
  const { id } = first;
  const asked = first.games.findIndex(
    ({ game, preset }) => game === query.get("game") && preset === (query.get("preset") || preset),
  );
  const index = Math.max(asked, 0);
  const discipline = first.games[index];
  const terms = el("div", { class: "ticket-terms" });
  const take = submitButton("Use an attempt for a ticket", "primary");
  async function send() {
    issued(await newTicket(discipline.game, discipline.preset, id));
    await view.refresh();
  }

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const moment = nextMoment(tournament);
    const barred = barrier(tournament, index);
    const { me, attempts } = tournament;
    const total = counted(attempts + (me?.granted[index] ?? 0), "attempt");
    take.hidden = barred !== null;
    const tabs = tournament.games.map((each, at) =>
      el(
        "a",
        { href: submitUrl(id, each), "aria-current": at === index && "page" },
        disciplineTitle(games, each),
      ),
    );
    return [
      tabs.length > 1 && el("nav", { class: "tabs", "aria-label": "Games" }, ...tabs),
      el(
        "p",
        {},
        el("b", {}, disciplineTitle(games, discipline)),
        me && takesAttempts(tournament) && ` · ${me.attempts_left[index]} of ${total} left`,
        ` · ${moment?.label ?? STATE_TITLES[tournament.state]} `,
        moment && countdown(moment.until),
      ),
      el(
        "p",
        { class: "callout" },
        barred ?? "A ticket costs an attempt, even if you hand nothing in on it.",
      ),
      el("a", { href: tournamentUrl(id) }, me ? "See the standings" : "Go to the tournament"),
    ];
  }

  const view = new LiveView(terms, { read: () => fetchTournament(id), draw });
  view.show(first);
  follow([topicOf(id)], () => view.refresh());
  onPlayerChange(() => view.refresh());
  return createForm({ send, look: "tournament-tickets" }, terms, take);
}

/**
 * Why the visitor can get no ticket just now, or null if they can.
 * @type {(tournament: Tournament, index: number) => string | null}
 */
function barrier({ state, play, format, me }, index) {
  if (format !== "scores" || play === "live")
    return "This tournament is played live, not on tickets.";
  if (state === "closing") return "Time is up. Tickets that are out can still be handed in.";
  if (state === "finished" || state === "cancelled") return "The tournament is over.";
  if (!me || me.status === "removed") return "Join the tournament first.";
  if (me.status === "disqualified") return "The organiser has disqualified you.";
  if (state === "waiting") return "Tickets are given out once the tournament has started.";
  return me.attempts_left[index] > 0 ? null : "You have used all your attempts at this game.";
}
