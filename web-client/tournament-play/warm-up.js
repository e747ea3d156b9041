// Marks a practice run as a tournament's warm-up, and says when the real thing has started.

import { follow } from "../connection/changes.js";
import { el } from "../shell/dom.js";
import { LiveView } from "../shell/live-view.js";
import { fetchTournament, topicOf } from "../tournaments/api.js";
import { countdown } from "../tournaments/countdown.js";
import { playUrl, tournamentUrl } from "../tournaments/links.js";
import { isOver } from "../tournaments/wording.js";

/** @import { Tournament } from "../protocol/tournament-shapes.js" */

/**
 * @param {string} id
 * @param {{game: string, preset: string}} played
 */
export function warmUpBanner(id, played) {
  const label = () => el("strong", {}, "Free warm-up");
  const element = el("div", { class: "warm-up", role: "status" }, label());
  /** @type {(() => void) | null} */
  let following = null;
  let waited = false;

  /** @param {Tournament} tournament */
  function draw(tournament) {
    const { state, starts_at: start, games } = tournament;
    // The address may hold a code, and a topic takes only the id.
    following ??= follow([topicOf(tournament.id)], () => view.refresh());
    waited ||= state === "waiting";
    element.toggleAttribute("data-started", waited && state === "running");
    const page = tournamentUrl(tournament.id);
    if (state === "running") {
      const discipline = games.find(
        ({ game, preset }) => game === played.game && preset === played.preset,
      );
      const href = discipline ? playUrl(tournament.id, discipline) : page;
      const news = waited ? "The tournament has started!" : "This run does not count.";
      return [
        label(),
        el("span", {}, news),
        el("a", { class: "button primary", href }, "Play for real"),
      ];
    }
    const soon = start ? ["Starts in ", countdown(start)] : ["Not started yet"];
    const news = state === "waiting" ? soon : [isOver(tournament) ? "It is over" : "Time is up"];
    return [label(), el("span", {}, ...news), el("a", { href: page }, "Back to the tournament")];
  }

  const view = new LiveView(element, {
    read: () => fetchTournament(id),
    draw,
    failed: () => [label()],
  });
  view.refresh();
  return element;
}
