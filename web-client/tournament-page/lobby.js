import { tag } from "../boards/names.js";
import { countText } from "../format/figures.js";
import { el } from "../shell/dom.js";
import { card } from "../shell/form.js";
import { LiveView } from "../shell/live-view.js";
import { fetchEntrants } from "../tournaments/api.js";

/** @import { Entrants } from "../protocol/tournament-shapes.js" */
/** @import { TournamentPageState } from "../tournaments/page-state.js" */

const NAMES_ON_SHOW = 200;

/**
 * Who has joined, until the start.
 * @param {TournamentPageState} pageState
 */
export function lobbyCard(pageState) {
  const body = el("div", {});
  const element = card("Who is here", body);
  const view = new LiveView(body, {
    read: () => fetchEntrants(pageState.id, { limit: NAMES_ON_SHOW }),
    draw: (page) => names(pageState, page),
  });
  pageState.show(async ({ state }) => {
    element.hidden = state !== "waiting";
    return element.hidden || view.refresh();
  });
  return element;
}

/**
 * @param {TournamentPageState} pageState
 * @param {Entrants} page
 */
function names({ tournament }, { entrants, next }) {
  const here = entrants.filter(({ claimed, status }) => claimed && status === "in");
  const absent = entrants.filter(({ claimed }) => !claimed).length;
  const items = here.map(({ id, name, bot }) =>
    el(
      "li",
      { "data-key": id, "data-stamp": name },
      el("bdi", {}, name),
      id === tournament.me?.id && el("span", { class: "badge" }, "You"),
      bot && tag("Bot"),
    ),
  );
  const rest = next
    ? `And ${countText(tournament.size - here.length)} more on the list.`
    : absent > 0 && `${countText(absent)} of ${countText(entrants.length)} still to come.`;
  return [
    items.length > 0
      ? el("ul", { class: "lobby" }, ...items)
      : el("p", { class: "empty" }, "Nobody yet. Names appear here as players join."),
    rest && el("p", { class: "footnote" }, rest),
  ];
}
