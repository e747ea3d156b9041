// The ways into a tournament. Its forms are made once, so that no update disturbs what is typed.

import { Problem } from "../../connection/problem.js";
import { fetchEntrants, joinTournament } from "../../connection/tournaments.js";
import { openDialog } from "../../shell/dialog.js";
import { button, el } from "../../shell/dom.js";
import { createForm, field, submitButton } from "../../shell/form.js";
import { LiveView } from "../../shell/live-view.js";
import { isOver } from "../wording.js";

/** @import { Tournament } from "../../connection/tournaments.js" */
/** @import { Venue } from "./venue.js" */

const NAMES_ON_SHOW = 200;
/** A list this short is quicker to read than to search. */
const SHORT_ROSTER = 12;

/** @param {Venue} venue */
export function createEntrance(venue) {
  const { names } = venue.tournament;
  const roster = names === "roster" ? rosterPicker(venue) : null;
  /** @type {HTMLElement | null} on show once a nickname turns out to be taken */
  let wayBack = null;
  const taken = () => (wayBack ??= rejoinForm(venue));
  const form =
    roster?.form ?? (names === "nickname" ? nicknameForm(venue, taken) : anonymousForm(venue));
  const rejoin = el(
    "div",
    { class: "seat-foot", "data-key": "rejoin" },
    el("p", {}, "Joined on another device?"),
    button({ class: "button" }, () => askForRejoinCode(venue), "Enter a rejoin code"),
  );

  return {
    rejoin,

    refresh() {
      if (!venue.tournament.me) return roster?.refresh();
      wayBack = null;
      return undefined;
    },

    /** @param {Tournament} tournament */
    draw(tournament) {
      const why = whyClosed(tournament);
      if (why) return [el("h2", {}, why[0]), el("p", {}, why[1])];
      if (tournament.organiser) return [el("h2", {}, "Playing too?"), form, wayBack];
      return [el("h2", {}, roster ? "Pick your name to join" : "Join in"), form, wayBack];
    },
  };
}

/** @param {Tournament} tournament */
function whyClosed(tournament) {
  const { state, locked, names, rounds, size, cap } = tournament;
  if (state === "cancelled") return ["This tournament was cancelled", "It has no winner."];
  if (isOver(tournament)) return ["This tournament is over", "Nobody can join it now."];
  if (state === "closing") return ["Time is up", "The last runs are finishing."];
  if (locked) return ["Entry is locked", "Ask the organiser to let you in."];
  if (names === "roster") return null;
  if (rounds > 0) return ["Entry has closed", "The draw has been made, but you can follow along."];
  return size >= cap ? ["The tournament is full", "Every place is taken."] : null;
}

/**
 * @param {Venue} venue
 * @param {() => void} taken
 */
function nicknameForm(venue, taken) {
  const { element, input } = field("Nickname", {
    required: true,
    autocapitalize: "words",
    enterkeyhint: "go",
  });
  /** @param {unknown} error */
  function refused(error) {
    const { code, message } = Problem.from(error);
    if (code !== "name_taken") throw error;
    taken();
    throw new Problem(
      code,
      `${message} Is that you? Enter your rejoin code. If not, pick another name.`,
    );
  }
  async function send() {
    await venue.after(joinTournament(venue.id, { name: input.value }).catch(refused));
    // The next person at this computer starts afresh.
    input.value = "";
  }
  const blame = { bad_name: input, name_taken: input };
  return createForm(
    { send, blame, look: "one-line big" },
    element,
    submitButton("Join", "primary"),
  );
}

/** @param {Venue} venue */
const anonymousForm = (venue) =>
  createForm(
    { send: () => venue.after(joinTournament(venue.id, {})), look: "big" },
    el("p", {}, "You will be given a made-up name."),
    submitButton("Join", "primary"),
  );

/** @param {Venue} venue */
function rosterPicker(venue) {
  const search = field("Find your name", { type: "search" });
  const list = el("div", {});
  let picked = "";
  const send = () => venue.after(joinTournament(venue.id, { name: picked }));
  const form = createForm({ send }, search.element, list);
  form.addEventListener("submit", ({ submitter }) => (picked = submitter?.textContent ?? ""), true);

  const view = new LiveView(list, {
    read: () =>
      fetchEntrants(venue.id, { name: search.input.value.trim() || null, limit: NAMES_ON_SHOW }),
    draw({ entrants, next }) {
      // A name that is taken keeps its place, or the others would move under a finger.
      const buttons = entrants.map(({ id, name, claimed }) =>
        el("button", { class: "button", "data-key": id, disabled: claimed }, el("bdi", {}, name)),
      );
      return [
        el("div", { class: "roster" }, ...buttons),
        !entrants.length && el("p", { class: "empty" }, "No name matches. Ask the organiser."),
        next && el("p", { class: "footnote" }, "There are more. Type a part of yours."),
        entrants.some(({ claimed }) => claimed) &&
          el("p", { class: "footnote" }, "Names that are struck out have joined already."),
      ];
    },
  });
  search.input.addEventListener("input", () => view.refresh());
  // Enter would press the first name, whoever's it is.
  search.input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });

  async function refresh() {
    search.element.hidden = venue.tournament.size <= SHORT_ROSTER && !search.input.value;
    return whyClosed(venue.tournament) ? true : view.refresh();
  }
  return { form, refresh };
}

/** @param {Venue} venue */
function rejoining(venue) {
  const { element, input } = field(
    "Rejoin code",
    { required: true, autocapitalize: "characters", class: "code-input" },
    "It is on this page on the device where you joined. The organiser can see it too.",
  );
  const send = () => venue.after(joinTournament(venue.id, { rejoin: input.value }));
  return { element, submit: submitButton("Rejoin", "primary"), send, blame: { wrong_code: input } };
}

/** @param {Venue} venue */
function rejoinForm(venue) {
  const { element, submit, ...handling } = rejoining(venue);
  return createForm(handling, element, el("div", { class: "actions" }, submit));
}

/** @param {Venue} venue */
function askForRejoinCode(venue) {
  const { element, ...question } = rejoining(venue);
  openDialog({ title: ["Get back in"], ...question }, element);
}
