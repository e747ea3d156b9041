// The organiser's list of everybody who has entered.

import { rowMain } from "../../boards/rows.js";
import { Problem } from "../../connection/problem.js";
import { fetchEntrants, organise } from "../../connection/tournaments.js";
import { button, el } from "../../shell/dom.js";
import { countText } from "../../shell/figures.js";
import { field } from "../../shell/form.js";
import { LiveView } from "../../shell/live-view.js";
import { rosterField } from "../roster/field.js";
import { Trail } from "../trail.js";
import { entrantTags, openEntrant, progressText } from "./entrant.js";
import { ask } from "./orders.js";

/** @import { Entrant } from "../../connection/tournaments.js" */
/** @import { Venue } from "../page/venue.js" */

const PAGE_ROWS = 30;

/** @param {Venue} venue */
export function playersFold(venue) {
  const summary = el("summary", {});
  const search = field("Find a player", { type: "search" });
  const add = button({ class: "button" }, () => askForNames(venue), "Add names");
  const list = el("div", {});
  const tools = el("div", { class: "form one-line" }, search.element, add);
  const fold = el("details", { class: "fold" }, summary, tools, list);
  const trail = new Trail(() => void view.changeSubject());
  const view = new LiveView(list, {
    read() {
      const name = search.input.value.trim() || null;
      return fetchEntrants(venue.id, { name, cursor: trail.cursor, limit: PAGE_ROWS });
    },
    draw: ({ entrants, next }) => [
      entrants.length > 0
        ? el("ul", { class: "entrants" }, ...entrants.map((entrant) => row(venue, entrant)))
        : el("p", { class: "footnote" }, search.input.value ? "No name matches." : "Nobody yet."),
      trail.buttons({ label: "Pages of players", back: "Previous", on: "Next" }, next),
    ],
  });

  search.input.addEventListener("input", () => trail.turnTo([]));
  fold.addEventListener("toggle", () => fold.open && view.refresh());
  venue.show(async ({ size, names, state, rounds, organiser }) => {
    summary.textContent = `Players (${countText(size)})`;
    add.hidden = names !== "roster" || rounds > 0 || !["waiting", "running"].includes(state);
    return !(organiser && fold.open) || view.refresh();
  });
  return fold;
}

/**
 * @param {Venue} venue
 * @param {Entrant} entrant
 */
const row = (venue, entrant) =>
  el(
    "li",
    { "data-key": entrant.id },
    rowMain(
      [el("bdi", {}, entrant.name), ...entrantTags(entrant)],
      progressText(venue.tournament, entrant),
    ),
    button(
      { class: "button", "aria-label": `Manage ${entrant.name}` },
      () => openEntrant(venue, entrant.id),
      "Manage",
    ),
  );

/** @param {Venue} venue */
function askForNames(venue) {
  const roster = rosterField("Names to add");
  roster.input.required = true;
  async function request() {
    const names = roster.names();
    if (names.length === 0) throw new Problem("bad_name", "Paste or type at least one name.");
    await organise(venue.id, "entrants", { names });
  }
  ask(venue, { title: "Add to the roster", verb: "Add", request }, roster.element);
}
