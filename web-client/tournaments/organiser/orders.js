// The questions that come before an organiser changes a whole tournament.

import { Problem } from "../../connection/problem.js";
import { changeTournament, deleteTournament, organise } from "../../connection/tournaments.js";
import { openDialog } from "../../shell/dialog.js";
import { el } from "../../shell/dom.js";
import { counted } from "../../shell/figures.js";
import { field, submitButton } from "../../shell/form.js";
import { readiness } from "../bracket.js";
import { checkbox, lengthField } from "../form/controls.js";
import { durationText, isHeadToHead } from "../wording.js";

/** @import { Child } from "../../shell/dom.js" */
/** @import { Venue } from "../page/venue.js" */

/**
 * @typedef {object} Question
 * @property {string | Child[]} title
 * @property {string} verb
 * @property {boolean} [grave]
 * @property {() => Promise<unknown>} request
 * @property {Record<string, HTMLInputElement>} [blame]
 */

/**
 * @param {Pick<Venue, "after">} venue
 * @param {Question} question
 * @param {Child[]} children a string is a paragraph
 */
export function ask(venue, { title, verb, grave, request, blame }, ...children) {
  openDialog(
    {
      title: [title].flat(),
      submit: submitButton(verb, grave ? "danger" : "primary"),
      send: () => venue.after(request()),
      blame,
    },
    ...children.map((child) => (typeof child === "string" ? el("p", {}, child) : child)),
  );
}

/**
 * For orders that need no question. Gives a function that sends one and says what went wrong.
 * @param {Venue} venue
 * @param {HTMLElement} problem
 */
export const sender = (venue, problem) => (/** @type {Promise<unknown>} */ request) => {
  problem.textContent = "";
  venue.after(request).catch((error) => (problem.textContent = Problem.from(error).message));
};

/** @param {Pick<Venue, "tournament" | "rounds" | "after">} venue */
export function askToAdvance(venue) {
  // Named, so that a slow answer cannot play the round after it.
  const round = venue.tournament.rounds_played + 1;
  const late = venue.rounds
    .slice(-1)
    .flatMap(readiness)
    .filter((ready) => !ready).length;
  ask(
    venue,
    {
      title: `Play round ${round} now?`,
      verb: "Play the round",
      request: () => organise(venue.tournament.id, "advance", { round }),
    },
    `${counted(late, "player has", "players have")} no setup yet, and will get the default one.`,
  );
}

/** @param {Venue} venue */
export function askToExtend(venue) {
  const { tournament } = venue;
  const duels = isHeadToHead(tournament);
  const more = lengthField("Extra time", duels ? 60 : 300);
  ask(
    venue,
    {
      title: duels ? "Extend this round" : "Extend the tournament",
      verb: "Add the time",
      request: () => organise(venue.id, "extend", { seconds: more.seconds() }),
    },
    more.element,
    tournament.state === "closing" && "Time is up, so this opens play again.",
  );
  more.input.required = true;
  more.input.min = "1";
  more.input.select();
}

/** @param {Venue["tournament"]} tournament a head-to-head one */
function earlyEndText({ format, rounds_played }) {
  if (rounds_played === 0) return "No duel has been played, so nobody will win.";
  return format === "elimination" ? "All who are still in will share first place." : "";
}

/** @param {Venue} venue */
export function askToClose(venue) {
  const { tournament } = venue;
  const duels = isHeadToHead(tournament);
  const length = durationText(tournament.grace_seconds);
  const grace = checkbox(`Give runs under way ${length} to finish`, true);
  ask(
    venue,
    {
      title: "Close the tournament now?",
      verb: "Close it",
      grave: true,
      request: () => organise(venue.id, "close", { grace: grace.input.checked }),
    },
    duels
      ? `The open round is dropped, and the standings become final. ${earlyEndText(tournament)}`
      : "No more attempts can start, and the standings become final.",
    tournament.repeat &&
      `Another edition follows, as it repeats ${tournament.repeat}. To end the series, choose ` +
        "“Stop repeating” in the settings first.",
    !duels && tournament.grace_seconds > 0 && grace.element,
  );
}

/** @param {Venue} venue */
export const askToEndGrace = (venue) =>
  ask(
    venue,
    {
      title: "End the grace now?",
      verb: "End it",
      grave: true,
      request: () => organise(venue.id, "close", { grace: false }),
    },
    venue.tournament.play === "live"
      ? "Runs under way stop, as if their players had ended them."
      : "Tickets that have not been handed in expire.",
  );

/** @param {Venue} venue */
export function askForName(venue) {
  const { element, input } = field("Name", { required: true, value: venue.tournament.name });
  const request = () => changeTournament(venue.id, { name: input.value });
  const blame = { bad_tournament: input, bad_request: input };
  ask(venue, { title: "Rename the tournament", verb: "Rename", request, blame }, element);
  input.select();
}

/** @param {Venue} venue */
export const askToStopRepeating = (venue) =>
  ask(
    venue,
    {
      title: "Stop repeating?",
      verb: "Make this the last",
      grave: true,
      request: () => changeTournament(venue.id, { repeat: false }),
    },
    "This edition goes on to its end, and no other follows. That cannot be undone.",
  );

/** @param {Venue} venue */
export const askToCancel = (venue) =>
  ask(
    venue,
    {
      title: "Call the tournament off?",
      verb: "End it with no winner",
      grave: true,
      request: () => organise(venue.id, "cancel"),
    },
    "Runs under way are dropped, and there is no podium. That cannot be undone.",
    venue.tournament.repeat && "It stops repeating too.",
  );

/** @param {Venue} venue */
export const askToDelete = (venue) =>
  ask(
    venue,
    {
      title: "Delete the tournament?",
      verb: "Delete for good",
      grave: true,
      request: () => deleteTournament(venue.id),
    },
    "Its names, standings and replays go for good, except runs that are on a public board. " +
      "Download the CSV or the export first if you want to keep them.",
  );
