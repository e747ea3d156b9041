import { fetchGames } from "../connection/api.js";
import { recoveryLink } from "../organiser/recovery.js";
import { Problem } from "../protocol/problem.js";
import { el, fill } from "../shell/dom.js";
import { card } from "../shell/form.js";
import { lettering } from "../shell/lettering.js";
import { tournamentForm } from "../tournament-form/form.js";
import { tournamentUrl } from "../tournaments/links.js";

/** @import { Tournament } from "../protocol/tournament-shapes.js" */

/** @type {import("../shell/page.js").OpenPage} */
export async function open() {
  const games = await fetchGames();
  if (games.length === 0) throw new Problem("unknown_game", "This server has no games yet.");
  const content = el("div", { class: "page new-event" });

  /** @param {Tournament} tournament */
  function made(tournament) {
    const href = tournamentUrl(tournament.id);
    // A reload should lead on to the tournament, and not to an empty form.
    history.replaceState(null, "", href);
    const onward = el("a", { class: "button primary large", href }, "Go to the tournament");
    fill(
      content,
      head("It is ready"),
      el(
        "div",
        { class: "panel made" },
        el("p", { class: "sentence" }, "The code for ", el("bdi", {}, tournament.name), " is"),
        el("p", { class: "invite-code" }, tournament.code),
      ),
      card(
        "Keep your recovery link",
        el("p", {}, "You need it to organise from another device, or if this one forgets you."),
        ...recoveryLink(tournament),
      ),
      onward,
    );
    scrollTo(0, 0);
    onward.focus({ preventScroll: true });
  }

  fill(content, head("New tournament"), tournamentForm(games, made));
  return { title: "New tournament", content };
}

/** @param {string} title */
const head = (title) => el("div", { class: "page-head" }, el("h1", {}, lettering(title)));
