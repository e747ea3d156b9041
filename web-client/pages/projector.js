// A tournament for a whole room to read: no masthead, no scrolling, and nothing that is secret.

import { fetchGames } from "../connection/api.js";
import { follow } from "../connection/changes.js";
import { Problem } from "../connection/problem.js";
import { organise, topicOf } from "../connection/tournaments.js";
import { loadStylesheet } from "../parts/stylesheet.js";
import { billing, finalOf } from "../projector/billing.js";
import { drawBoard } from "../projector/board.js";
import { throwConfetti } from "../projector/confetti.js";
import { Feature } from "../projector/feature.js";
import { fitPanes } from "../projector/fit.js";
import { addressLength, footnote, heading, showsWayIn, wayIn } from "../projector/frame.js";
import { Reader } from "../projector/reading.js";
import { button, el } from "../shell/dom.js";
import { linkButton } from "../shell/links.js";
import { LiveView } from "../shell/live-view.js";
import { problemNotice } from "../shell/notice.js";
import { patch } from "../shell/patch.js";
import { projectorUrl, tournamentUrl } from "../tournaments/links.js";
import { ignoreSecondClicks } from "../tournaments/organiser/double-click.js";
import { askToDraw, fetchAbsent } from "../tournaments/organiser/draw.js";
import { askToAdvance } from "../tournaments/organiser/orders.js";
import { parText } from "../tournaments/par.js";
import { hasPodium, isHeadToHead } from "../tournaments/wording.js";

/** @import { GameInfo } from "../connection/messages.js" */
/** @import { Tournament } from "../connection/tournaments.js" */
/** @import { Reading } from "../projector/reading.js" */

const REFUSAL_MS = 8000;

/** @type {import("../shell/app.js").OpenPage} */
export async function open(id) {
  const reader = new Reader(id);
  // No other page needs these, and the panes cannot be fitted until they have come.
  const styles = loadStylesheet(new URL("../styles/projector-board.css", import.meta.url));
  const [reading, games] = await Promise.all([reader.read(), fetchGames(), styles]);
  const { element } = new Projector(reader, reading, games);
  return { title: `${reading.tournament.name} · Projector`, content: element };
}

class Projector {
  #head = el("div", { class: "projector-head" });
  #join = el("section", { class: "projector-join", "aria-label": "How to join" });
  #board = el("div", { class: "projector-board" });
  #feature = new Feature(({ id }) => id === this.#final && this.#reveal());
  #news = el("p");
  #refusal = el("p", { class: "projector-alarm", role: "alert" });
  #controls = el("div", { class: "actions" });
  #celebrated = false;
  /** @type {string | null} the duel for which the podium waits, if the room saw the final begin */
  #final = null;
  #games;
  #reading;
  #view;

  /**
   * @param {Reader} reader
   * @param {Reading} first
   * @param {GameInfo[]} games
   */
  constructor(reader, first, games) {
    this.#games = games;
    this.#reading = first;
    const lost = el("p", { class: "when-unlinked" }, "Reconnecting…");
    this.element = el(
      "div",
      { class: "projector" },
      this.#head,
      el("div", { class: "projector-body" }, this.#join, this.#board, this.#feature.element),
      el("div", { class: "projector-foot" }, this.#news, lost, this.#refusal, this.#controls),
    );
    this.#view = new LiveView(this.#board, {
      read: () => reader.read(this.#feature.entrant),
      draw: (reading) => this.#draw(reading),
      failed: (problem) => this.#explain(problem),
    });
    this.#view.show(first);
    follow([topicOf(first.tournament.id)], () => this.#view.refresh());
    new ResizeObserver(() => fitPanes(this.#board)).observe(this.#board);
    ignoreSecondClicks();
    keepAwake();
    document.addEventListener("visibilitychange", keepAwake);
  }

  /** @param {Reading} reading */
  #draw(reading) {
    const { tournament, standings } = reading;
    const { state } = tournament;
    const justFinished = state === "finished" && this.#reading.tournament.state === "running";
    if (justFinished) this.#final = finalOf(reading);
    const acts = billing(reading, this.#games);
    const final = acts.find(({ id }) => id === this.#final);
    this.#reading = reading;
    this.element.dataset.state = final ? "final" : state;
    patch(this.#head, ...heading(tournament, this.#games));
    this.#join.hidden = !showsWayIn(reading);
    this.#join.style.setProperty("--address-length", String(addressLength(tournament)));
    patch(this.#join, ...wayIn(tournament));
    const par = parText(tournament, reading.pars, this.#games);
    patch(this.#news, `${par} ${footnote(reading)}`.trim());
    patch(this.#controls, ...this.#buttons(tournament, Boolean(final)));
    this.#feature.offer(final ? [final] : acts, reading.watched);
    if (final) return [];

    if (hasPodium(tournament, standings) && !this.#celebrated) {
      this.#celebrated = true;
      throwConfetti(this.element);
    }
    queueMicrotask(() => fitPanes(this.#board));
    return drawBoard(reading, this.#games);
  }

  #reveal() {
    this.#final = null;
    this.#view.show(this.#reading);
  }

  /** @param {Problem} problem */
  #explain(problem) {
    delete this.element.dataset.state;
    this.#join.hidden = true;
    patch(this.#head);
    patch(this.#news);
    this.#feature.offer([]);
    patch(this.#controls, linkButton("Back to the hall", "/"));
    return [problemNotice("h1", problem)];
  }

  /**
   * @param {Tournament} tournament
   * @param {boolean} inSuspense
   */
  #buttons(tournament, inSuspense) {
    const { id, state, organiser, next } = tournament;
    const advance = () => askToAdvance({ ...this.#reading, after: this.#after });
    const duelling = state === "running" && isHeadToHead(tournament);
    return [
      organiser &&
        state === "waiting" &&
        button({ class: "button primary", "data-key": "start" }, () => this.#start(), "Start now"),
      organiser &&
        duelling &&
        button({ class: "button", "data-key": "advance" }, advance, "Play the round now"),
      inSuspense &&
        button({ class: "button", "data-key": "reveal" }, () => this.#reveal(), "Show the result"),
      next && linkButton("Next edition", projectorUrl(next)),
      document.fullscreenEnabled && button({ class: "button" }, toggleFullScreen, "Full screen"),
      linkButton("Leave", tournamentUrl(id)),
    ];
  }

  /** @param {Promise<unknown>} request */
  #after = async (request) => void (await request.finally(() => this.#view.refresh()));

  async #start() {
    const { tournament } = this.#reading;
    this.#refusal.textContent = "";
    try {
      const attendance = await fetchAbsent(tournament);
      if (attendance.absent.length > 0) askToDraw(tournament, attendance, this.#after);
      else await this.#after(organise(tournament.id, "start"));
    } catch (error) {
      this.#refusal.textContent = Problem.from(error).message;
      setTimeout(() => (this.#refusal.textContent = ""), REFUSAL_MS);
    }
  }
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => {});
}

/** Only a secure origin may ask, and a browser may say no. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}
