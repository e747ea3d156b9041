// The organiser's list of everybody who has entered.

import { rowMain } from "../boards/rows.js";
import { countText } from "../format/figures.js";
import { Problem } from "../protocol/problem.js";
import { rosterField } from "../roster/field.js";
import { CursorPager } from "../shell/cursor-pager.js";
import { button, el } from "../shell/dom.js";
import { field } from "../shell/form.js";
import { LiveView } from "../shell/live-view.js";
import { fetchEntrants, organise } from "../tournaments/api.js";
import { entrantTags, openEntrant, progressText } from "./entrant.js";
import { ask } from "./orders.js";

/** @import { Entrant } from "../protocol/tournament-shapes.js" */
/** @import { TournamentPageState } from "../tournaments/page-state.js" */

const PAGE_ROWS = 30;

/** @param {TournamentPageState} pageState */
export function playersFold(pageState) {
  const summary = el("summary", {});
  const search = field("Find a player", { type: "search" });
  const add = button({ class: "button" }, () => askForNames(pageState), "Add names");
  const list = el("div", {});
  const tools = el("div", { class: "form one-line" }, search.element, add);
  const fold = el("details", { class: "fold" }, summary, tools, list);
  const pager = new CursorPager(() => void view.changeSubject());
  const view = new LiveView(list, {
    read() {
      const name = search.input.value.trim() || null;
      return fetchEntrants(pageState.id, { name, cursor: pager.cursor, limit: PAGE_ROWS });
    },
    draw: ({ entrants, next }) => [
      entrants.length > 0
        ? el("ul", { class: "entrants" }, ...entrants.map((entrant) => row(pageState, entrant)))
        : el("p", { class: "footnote" }, search.input.value ? "No name matches." : "Nobody yet."),
      pager.buttons({ label: "Pages of players", back: "Previous", on: "Next" }, next),
    ],
  });

  search.input.addEventListener("input", () => pager.turnTo([]));
  fold.addEventListener("toggle", () => fold.open && view.refresh());
  pageState.show(async ({ size, names, state, rounds, organiser }) => {
    summary.textContent = `Players (${countText(size)})`;
    add.hidden = names !== "roster" || rounds > 0 || !["waiting", "running"].includes(state);
    return !(organiser && fold.open) || view.refresh();
  });
  return fold;
}

/**
 * @param {TournamentPageState} pageState
 * @param {Entrant} entrant
 */
const row = (pageState, entrant) =>
  el(
    "li",
    { "data-key": entrant.id },
    rowMain(
      [el("bdi", {}, entrant.name), ...entrantTags(entrant)],
      progressText(pageState.tournament, entrant),
    ),
    button(
      { class: "button", "aria-label": `Manage ${entrant.name}` },
      () => openEntrant(pageState, entrant.id),
      "Manage",
    ),
  );

/** @param {TournamentPageState} pageState */
function askForNames(pageState) {
  const roster = rosterField("Names to add");
  roster.input.required = true;
  async function request() {
    const names = roster.names();
    if (names.length === 0) throw new Problem("bad_name", "Paste or type at least one name.");
    await organise(pageState.id, "entrants", { names });
  }
  ask(pageState, { title: "Add to the roster", verb: "Add", request }, roster.element);
}
