// Tournaments as the rows of a list.

import { tag, timeOf } from "../boards/names.js";
import { rowMain } from "../boards/rows.js";
import { counted } from "../format/figures.js";
import { CursorPager } from "../shell/cursor-pager.js";
import { el } from "../shell/dom.js";
import { LiveView } from "../shell/live-view.js";
import { fetchTournaments } from "./api.js";
import { countdown, nextMoment } from "./countdown.js";
import { tournamentUrl } from "./links.js";
import { STATE_TITLES, summaryText } from "./wording.js";

/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Listed } from "../protocol/tournament-shapes.js" */

const PAGE_ROWS = 10;

/** @param {Listed} tournament */
export const stateTag = ({ state }) =>
  state === "running" || state === "closing"
    ? el("span", { class: "badge" }, STATE_TITLES[state])
    : tag(STATE_TITLES[state], state === "cancelled");

/**
 * @param {Listed} tournament
 * @param {GameInfo[]} games
 */
function row(tournament, games) {
  const { id, name, size, closed_at } = tournament;
  const moment = nextMoment(tournament);
  return el(
    "li",
    { "data-key": id },
    rowMain(
      [el("a", { href: tournamentUrl(id) }, el("bdi", {}, name)), stateTag(tournament)],
      `${summaryText(tournament, games)} · ${counted(size, "player")}`,
    ),
    moment && el("small", {}, `${moment.label} `, countdown(moment.until)),
    closed_at && el("small", {}, timeOf(closed_at)),
  );
}

/**
 * A titled list with pages. With no `empty` sentence, it is hidden while it has no rows.
 * @param {{title: string, whose: string, state: string, empty?: string}} about
 * @param {GameInfo[]} games
 */
export function tournamentList({ title, whose, state, empty }, games) {
  const body = el("div", {});
  const element = el("section", { hidden: !empty }, el("h2", { class: "eyebrow" }, title), body);
  const pager = new CursorPager(() => void view.changeSubject());
  const view = new LiveView(body, {
    read: () => fetchTournaments({ whose, state, cursor: pager.cursor, limit: PAGE_ROWS }),
    draw({ tournaments, next }) {
      element.hidden = !empty && !tournaments.length && !pager.cursor;
      const rows = tournaments.map((tournament) => row(tournament, games));
      return [
        rows.length > 0
          ? el("ul", { class: "rows panel events" }, ...rows)
          : el("p", { class: "empty" }, empty),
        pager.buttons({ label: `Pages of “${title}”`, back: "Newer", on: "Older" }, next),
      ];
    },
  });
  return { element, refresh: () => view.refresh() };
}
