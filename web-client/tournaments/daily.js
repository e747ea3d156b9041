// The daily challenge beside the box for a code, for the hall and for the list of tournaments.

import { follow } from "../connection/changes.js";
import { el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { lettering } from "../shell/lettering.js";
import { LiveView } from "../shell/live-view.js";
import { DAILY, fetchStandings, fetchTournament, topicOf } from "./api.js";
import { codeBox } from "./code-box.js";
import { countdown, nextMoment } from "./countdown.js";
import { tournamentUrl } from "./links.js";
import { isOver, ordinal, resultText, summaryText } from "./wording.js";

/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Standings, Tournament } from "../protocol/tournament-shapes.js" */

/** @param {GameInfo[]} games */
export const tournamentStrip = (games) =>
  el(
    "section",
    { class: "event-strip", "aria-label": "Tournaments" },
    dailyPanel(games),
    el("div", { class: "panel" }, codeBox()),
  );

/** @param {GameInfo[]} games */
function dailyPanel(games) {
  const panel = el("div", { class: "panel daily" });
  let edition = "";
  let unfollow = () => {};
  const view = new LiveView(panel, {
    read: () => Promise.all([fetchTournament(DAILY), fetchStandings(DAILY, { limit: 1 })]),
    draw([tournament, standings]) {
      if (edition !== tournament.id) {
        edition = tournament.id;
        unfollow();
        unfollow = follow([topicOf(edition)], () => view.refresh());
      }
      panel.hidden = isOver(tournament);
      return plate(tournament, standings, games);
    },
    // The admin may have deleted it, and the rest of the page does without.
    failed() {
      panel.hidden = true;
      return [];
    },
  });
  view.refresh();
  return panel;
}

/**
 * @param {Tournament} tournament
 * @param {Standings} standings
 * @param {GameInfo[]} games
 */
function plate(tournament, { entries: [first], measures }, games) {
  const moment = nextMoment(tournament);
  const rank = tournament.me?.rank;
  const lead = first
    ? [el("bdi", {}, first.player.name), ` leads with ${resultText(tournament, first, measures)}.`]
    : ["Nobody has a score yet."];
  return [
    el(
      "div",
      {},
      el("h2", {}, icon("cup"), lettering(tournament.name)),
      el(
        "p",
        {},
        summaryText(tournament, games),
        ...(moment ? [` · ${moment.label} `, countdown(moment.until)] : []),
      ),
      el("p", { class: "sentence" }, ...lead, rank ? ` You are ${ordinal(rank)}.` : null),
    ),
    el("a", { class: "button large", href: tournamentUrl(DAILY) }, "Take the challenge"),
  ];
}
