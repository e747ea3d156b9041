// One page for a tournament's whole life: waiting, running, closing and over.

import { fetchGames } from "../connection/api.js";
import { fetchTournament } from "../connection/tournaments.js";
import { el, fill } from "../shell/dom.js";
import { linkButton } from "../shell/links.js";
import { appearAs } from "../shell/name-tag.js";
import { codeBox } from "../tournaments/code-box.js";
import { tournamentUrl } from "../tournaments/links.js";
import { organiserPanel } from "../tournaments/organiser/panel.js";
import { recoveryNotice } from "../tournaments/organiser/recovery.js";
import { commandsCard } from "../tournaments/page/commands.js";
import { heading, lastEditionNotice } from "../tournaments/page/heading.js";
import { inviteCard } from "../tournaments/page/invite.js";
import { lobbyCard } from "../tournaments/page/lobby.js";
import { proofCard } from "../tournaments/page/proof.js";
import { podiumCard, roundsCard, standingsCard } from "../tournaments/page/results.js";
import { seatCard } from "../tournaments/page/seat.js";
import { termsCard } from "../tournaments/page/terms.js";
import { Venue } from "../tournaments/page/venue.js";
import { nameIn } from "../tournaments/wording.js";

/** @type {import("../shell/app.js").OpenPage} */
export async function open(id) {
  const [tournament, games] = await Promise.all([fetchTournament(id).catch(orNull), fetchGames()]);
  if (!tournament) return { title: "No such tournament", content: missing(id) };
  // A code moves on to the next edition, and this page should stay with its own.
  history.replaceState(null, "", tournamentUrl(tournament.id) + location.hash);

  const content = el("div", { class: "event" });
  const venue = new Venue(tournament, games, () => fill(content, deleted()));
  fill(
    content,
    heading(venue),
    recoveryNotice(venue),
    id !== tournament.id && lastEditionNotice(tournament),
    organiserPanel(venue),
    el(
      "div",
      { class: "event-main" },
      podiumCard(venue),
      seatCard(venue),
      commandsCard(venue),
      lobbyCard(venue),
      standingsCard(venue),
      roundsCard(venue),
    ),
    el("div", { class: "event-side" }, inviteCard(venue), termsCard(venue), proofCard(venue)),
  );
  venue.show((now) => appearAs(nameIn(now)));
  await venue.open();
  return { title: venue.tournament.name, content };
}

/** @param {{code?: string}} error */
function orNull(error) {
  if (error.code === "unknown_tournament") return null;
  throw error;
}

/** @param {string} code */
const missing = (code) =>
  el(
    "div",
    { class: "page narrow join" },
    el("h1", {}, "No such tournament"),
    el("p", {}, "The code may be mistyped, or the tournament may have been deleted."),
    codeBox(code.length <= 12 ? code : ""),
    el("a", { href: "/tournaments" }, "See all tournaments"),
  );

const deleted = () =>
  el(
    "div",
    { class: "notice", role: "alert" },
    el("h1", {}, "This tournament was deleted"),
    el("div", { class: "actions" }, linkButton("See all tournaments", "/tournaments")),
  );
