// The player's open tickets, each with its file and the commands that play it.

import { gameText } from "../boards/titles.js";
import { counted, dateText } from "../format/figures.js";
import { Problem } from "../protocol/problem.js";
import { copyButton } from "../shell/copy-button.js";
import { button, el, fill } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { linkButton } from "../shell/links.js";
import { loading, problemNotice, retryButton } from "../shell/notice.js";
import { tournamentUrl } from "../tournaments/links.js";
import { commandLine } from "./command-line.js";
import { openTickets } from "./offered-tickets.js";

/** @import { Ticket } from "../connection/replays.js" */
/** @import { GameInfo } from "../protocol/messages.js" */

export class TicketList {
  element = el("div", { class: "tickets" }, loading());
  #games;
  /** @type {Map<string, HTMLDetailsElement>} kept, so that a refresh folds nothing up */
  #cards = new Map();
  #asked = 0;

  /** @param {GameInfo[]} games */
  constructor(games) {
    this.#games = games;
  }

  /** @param {string} [wanted] the id of a ticket to unfold and focus */
  async refresh(wanted) {
    const turn = ++this.#asked;
    const found = await openTickets().catch(Problem.from);
    if (turn !== this.#asked) return;
    if (found instanceof Problem) {
      const retry = retryButton(() => this.refresh());
      fill(this.element, problemNotice("h3", found, retry));
      return;
    }
    const focused = document.activeElement;
    this.#cards = new Map(
      found.offered.map((each) => [each.ticket, this.#cards.get(each.ticket) ?? this.#card(each)]),
    );
    const cards = [...this.#cards.values()];
    const note = footnote(cards.length, found.others);
    fill(this.element, ...cards, note && el("p", { class: "footnote" }, note));
    const chosen = wanted ? this.#cards.get(wanted) : undefined;
    if (chosen || !cards.some(({ open }) => open)) (chosen ?? cards[0])?.setAttribute("open", "");
    if (chosen) chosen.querySelector("button")?.focus();
    else if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** @param {Ticket} ticket */
  #card(ticket) {
    const title = gameText(this.#games, ticket);
    const tag = ticket.ticket.slice(0, 8);
    const file = `ticket-${tag}.json`;
    const rest = `${ticket.game} --ticket ${file} --out run-${tag}.json`;
    const pace = ticket.pace_required ? ", paced only" : "";
    const until = ticket.tournament ? `Tournament attempt ${ticket.attempt}, until` : "Until";
    const terms = `${until} ${dateText(ticket.expires_at)}${pace}`;
    /** @type {(does: string, command: string) => HTMLElement[]} */
    const step = (does, command) => [
      el("dt", {}, does),
      el(
        "dd",
        {},
        commandLine(command),
        copyButton("Copy", () => command),
      ),
    ];
    return el(
      "details",
      { class: "ticket", name: "ticket" },
      el("summary", {}, el("b", {}, title), " ", el("code", {}, tag), " ", el("small", {}, terms)),
      button({ class: "button" }, () => save(file, ticket), icon("download"), "Download ticket"),
      " ",
      ticket.tournament && linkButton("Its tournament", tournamentUrl(ticket.tournament)),
      el(
        "dl",
        {},
        ...step("Let the built-in bot play it", `tickproof bot ${rest}`),
        ...step("Or your own program, by JSON lines", `tickproof play ${rest}`),
      ),
    );
  }
}

/** @type {(listed: number, others: number) => string} */
function footnote(listed, others) {
  if (others > 0) {
    return (
      `Not listed: ${counted(others, "ticket")} taken elsewhere, such as spares for playing ` +
      "offline. A replay that was played on one can still be handed in here."
    );
  }
  const about = "Each takes one run. Outside a tournament it lasts seven days.";
  return listed > 0 ? "" : `You have no open tickets. ${about}`;
}

/**
 * @param {string} name
 * @param {Ticket} ticket
 */
function save(name, ticket) {
  const text = encodeURIComponent(`${JSON.stringify(ticket)}\n`);
  el("a", { href: `data:application/json;charset=utf-8,${text}`, download: name }).click();
}
