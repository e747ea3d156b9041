// The ways into a tournament. Its forms are made once, so that no update disturbs what is typed.

import { Problem } from "../protocol/problem.js";
import { openDialog } from "../shell/dialog.js";
import { button, el } from "../shell/dom.js";
import { createForm, field, submitButton } from "../shell/form.js";
import { LiveView } from "../shell/live-view.js";
import { fetchEntrants, joinTournament } from "../tournaments/api.js";
import { isOver } from "../tournaments/wording.js";

/** @import { Tournament } from "../protocol/tournament-shapes.js" */
/** @import { TournamentPageState } from "../tournaments/page-state.js" */

const NAMES_ON_SHOW = 200;
/** A list this short is quicker to read than to search. */
const SHORT_ROSTER = 12;

/** @param {TournamentPageState} pageState */
export function createEntrance(pageState) {
  const { names } = pageState.tournament;
  const roster = names === "roster" ? rosterPicker(pageState) : null;
  /** @type {HTMLElement | null} on show once a nickname turns out to be taken */
  let wayBack = null;
  const taken = () => (wayBack ??= rejoinForm(pageState));
  const form =
    roster?.form ??
    (names === "nickname" ? nicknameForm(pageState, taken) : anonymousForm(pageState));
  const rejoin = el(
    "div",
    { class: "seat-foot", "data-key": "rejoin" },
    el("p", {}, "Joined on another device?"),
    button({ class: "button" }, () => askForRejoinCode(pageState), "Enter a rejoin code"),
  );

  return {
    rejoin,

    refresh() {
      if (!pageState.tournament.me) return roster?.refresh();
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
 * @param {TournamentPageState} pageState
 * @param {() => void} taken
 */
function nicknameForm(pageState, taken) {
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
    await pageState.after(joinTournament(pageState.id, { name: input.value }).catch(refused));
    // The field is cleared for the next person at this computer.
    input.value = "";
  }
  const blame = { bad_name: input, name_taken: input };
  return createForm(
    { send, blame, look: "one-line big" },
    element,
    submitButton("Join", "primary"),
  );
}

/** @param {TournamentPageState} pageState */
const anonymousForm = (pageState) =>
  createForm(
    { send: () => pageState.after(joinTournament(pageState.id, {})), look: "big" },
    el("p", {}, "You will be given a made-up name."),
    submitButton("Join", "primary"),
  );

/** @param {TournamentPageState} pageState */
function rosterPicker(pageState) {
  const search = field("Find your name", { type: "search" });
  const list = el("div", {});
  let picked = "";
  const send = () => pageState.after(joinTournament(pageState.id, { name: picked }));
  const form = createForm({ send }, search.element, list);
  form.addEventListener("submit", ({ submitter }) => (picked = submitter?.textContent ?? ""), true);

  const view = new LiveView(list, {
    read: () =>
      fetchEntrants(pageState.id, {
        name: search.input.value.trim() || null,
        limit: NAMES_ON_SHOW,
      }),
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
  // Enter is ignored, as it would submit the form with the first name on the list.
  search.input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") event.preventDefault();
  });

  async function refresh() {
    search.element.hidden = pageState.tournament.size <= SHORT_ROSTER && !search.input.value;
    return whyClosed(pageState.tournament) ? true : view.refresh();
  }
  return { form, refresh };
}

/** @param {TournamentPageState} pageState */
function rejoining(pageState) {
  const { element, input } = field(
    "Rejoin code",
    { required: true, autocapitalize: "characters", class: "code-input" },
    "It is on this page on the device where you joined. The organiser can see it too.",
  );
  const send = () => pageState.after(joinTournament(pageState.id, { rejoin: input.value }));
  return { element, submit: submitButton("Rejoin", "primary"), send, blame: { wrong_code: input } };
}

/** @param {TournamentPageState} pageState */
function rejoinForm(pageState) {
  const { element, submit, ...handling } = rejoining(pageState);
  return createForm(handling, element, el("div", { class: "actions" }, submit));
}

/** @param {TournamentPageState} pageState */
function askForRejoinCode(pageState) {
  const { element, ...question } = rejoining(pageState);
  openDialog({ title: ["Get back in"], ...question }, element);
}
