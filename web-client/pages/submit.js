import { fetchGames } from "../connection/api.js";
import { createDropZone } from "../files/drop-zone.js";
import { FileQueue } from "../files/file-queue.js";
import { HandIn } from "../files/hand-in.js";
import { pageHead } from "../files/page-head.js";
import { refusal } from "../files/refusals.js";
import { createTicketForm } from "../files/ticket-form.js";
import { TicketList } from "../files/ticket-list.js";
import { createTournamentTickets } from "../files/tournament-tickets.js";
import { onPlayerChange } from "../identity/player.js";
import { el } from "../shell/dom.js";
import { fetchTournament } from "../tournaments/api.js";

/** @import { Child } from "../shell/dom.js" */

/** @type {import("../shell/page.js").OpenPage} */
export async function open(_, query) {
  const id = query.get("tournament");
  const [games, tournament] = await Promise.all([fetchGames(), id ? fetchTournament(id) : null]);
  const tickets = new TicketList(games);
  const issued = (/** @type {{ticket: string}} */ { ticket }) => tickets.refresh(ticket);
  const form = tournament
    ? createTournamentTickets(tournament, games, query, issued)
    : createTicketForm(games, query, issued);
  const handIn = new HandIn(games);
  const queue = new FileQueue({
    title: "Receipts",
    // Files go one at a time, so that the best try at a ticket arrives before the others.
    atOnce: 1,
    async work(file, progress) {
      const outcome = await handIn.send(file, progress);
      tickets.refresh();
      return outcome;
    },
    explain: (problem) => refusal(problem, "Refused"),
  });
  const zone = createDropZone(
    "Drop replay files anywhere",
    "Of several tries at one ticket, the best goes in.",
    async (dropped) => {
      const { files, hasTickets } = await handIn.sort(dropped);
      queue.add(files);
      if (hasTickets) queue.retry();
    },
  );
  tickets.refresh();
  onPlayerChange(() => tickets.refresh());

  const content = el(
    "div",
    { class: "files wide" },
    pageHead(
      "Hand in",
      tournament?.name ?? "A run from elsewhere",
      "Take a ticket, play it on your own machine, and hand in the replay. The server plays it ",
      "again, and ranks the score that it finds.",
    ),
    el(
      "div",
      { class: "files-column" },
      step(1, "Get a ticket", form),
      step(2, "Play an open ticket", tickets.element),
    ),
    el("div", { class: "files-column" }, step(3, "Hand in the replay", zone), queue.element),
    el(
      "p",
      { class: "footnote" },
      "A ticket shows its seed, so its holder can look ahead",
      tournament ? ". " : ": submitted runs rank on boards of their own. ",
      "A run is paced if it comes in about as long after its ticket as it lasted. ",
      "To check a file without handing it in, ",
      el("a", { href: "/verify" }, "verify it"),
      ".",
    ),
  );
  return { title: "Hand in a run", content };
}

/** @type {(number: number, title: string, body: Child) => HTMLElement} */
const step = (number, title, body) =>
  el(
    "section",
    { class: "files-step panel" },
    el("h2", {}, el("span", {}, String(number)), " ", title),
    body,
  );
