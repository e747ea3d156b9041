// A tournament for a whole room to read: no masthead, no scrolling, and nothing that is secret.

import { fetchGames } from "../connection/api.js";
import { follow } from "../connection/changes.js";
import { Problem } from "../connection/problem.js";
import { organise, topicOf } from "../connection/tournaments.js";
import { billing } from "../projector/billing.js";
import { drawBoard } from "../projector/board.js";
import { throwConfetti } from "../projector/confetti.js";
import { Feature } from "../projector/feature.js";
import { fitPanes } from "../projector/fit.js";
import { addressLength, footnote, heading, takesPlayers, wayIn } from "../projector/frame.js";
import { Reader } from "../projector/reading.js";
import { button, el } from "../shell/dom.js";
import { linkButton } from "../shell/links.js";
import { LiveView } from "../shell/live-view.js";
import { problemNotice } from "../shell/notice.js";
import { patch } from "../shell/patch.js";
import { projectorUrl, tournamentUrl } from "../tournaments/links.js";
import { askToDraw, fetchAbsent } from "../tournaments/organiser/draw.js";
import { isHeadToHead } from "../tournaments/wording.js";

/** @import { GameInfo } from "../connection/messages.js" */
/** @import { Tournament } from "../connection/tournaments.js" */
/** @import { Reading } from "../projector/reading.js" */

const REFUSAL_MS = 8000;

/** @type {import("../shell/app.js").OpenPage} */
export async function open(id) {
  const reader = new Reader(id);
  const [reading, games] = await Promise.all([reader.read(), fetchGames(), loadBoardStyles()]);
  const { element } = new Projector(reader, reading, games);
  return { title: `${reading.tournament.name} · Projector`, content: element };
}

class Projector {
  #head = el("div", { class: "projector-head" });
  #join = el("section", { class: "projector-join", "aria-label": "How to join" });
  #board = el("div", { class: "projector-board" });
  #feature = new Feature();
  #news = el("p");
  #refusal = el("p", { class: "projector-alarm", role: "alert" });
  #controls = el("div", { class: "actions" });
  #celebrated = false;
  #games;
  #view;

  /**
   * @param {Reader} reader
   * @param {Reading} first
   * @param {GameInfo[]} games
   */
  constructor(reader, first, games) {
    this.#games = games;
    const lost = el("p", { class: "when-unlinked" }, "Reconnecting…");
    this.element = el(
      "div",
      { class: "projector" },
      this.#head,
      el("div", { class: "projector-body" }, this.#join, this.#board, this.#feature.element),
      el("div", { class: "projector-foot" }, this.#news, lost, this.#refusal, this.#controls),
    );
    this.#view = new LiveView(this.#board, {
      read: () => reader.read(),
      draw: (reading) => this.#draw(reading),
      failed: (problem) => this.#explain(problem),
    });
    this.#view.show(first);
    follow([topicOf(first.tournament.id)], () => this.#view.refresh());
    new ResizeObserver(() => fitPanes(this.#board)).observe(this.#board);
    keepAwake();
    document.addEventListener("visibilitychange", keepAwake);
  }

  /** @param {Reading} reading */
  #draw(reading) {
    const { tournament, standings } = reading;
    const { state } = tournament;
    this.element.dataset.state = state;
    patch(this.#head, ...heading(tournament, this.#games));
    this.#join.hidden = !takesPlayers(tournament);
    this.#join.style.setProperty("--address-length", String(addressLength(tournament)));
    patch(this.#join, ...wayIn(tournament));
    patch(this.#news, footnote(tournament));
    patch(this.#controls, ...this.#buttons(tournament));
    this.#feature.offer(billing(reading, this.#games));
    if (state === "finished" && standings.size > 0 && !this.#celebrated) {
      this.#celebrated = true;
      throwConfetti(this.element);
    }
    queueMicrotask(() => fitPanes(this.#board));
    return drawBoard(reading, this.#games);
  }

  /** @param {Problem} problem */
  #explain(problem) {
    this.#join.hidden = true;
    this.#feature.offer([]);
    patch(this.#controls, linkButton("Back to the hall", "/"));
    return [problemNotice("h2", problem)];
  }

  /** @param {Tournament} tournament */
  #buttons(tournament) {
    const { id, state, organiser, next, rounds_played: played } = tournament;
    /** @type {(label: string, look: string, order: () => Promise<unknown>) => HTMLElement} */
    const command = (label, look, order) =>
      button({ class: look, "data-key": `${label} ${played}` }, () => this.#order(order()), label);
    const advance = () => organise(id, "advance", { round: played + 1 });
    const duelling = state === "running" && isHeadToHead(tournament);
    return [
      organiser &&
        state === "waiting" &&
        command("Start now", "button primary", () => this.#start(tournament)),
      organiser && duelling && command("Play the round now", "button", advance),
      next && linkButton("Next edition", projectorUrl(next)),
      document.fullscreenEnabled && button({ class: "button" }, toggleFullScreen, "Full screen"),
      linkButton("Leave", tournamentUrl(id)),
    ];
  }

  /** @param {Tournament} tournament */
  async #start(tournament) {
    const { absent, here } = await fetchAbsent(tournament);
    if (absent.length === 0) await organise(tournament.id, "start");
    else
      askToDraw(tournament, { absent, here }, (sent) => sent.finally(() => this.#view.refresh()));
  }

  /** @param {Promise<unknown>} sent */
  async #order(sent) {
    this.#refusal.textContent = "";
    try {
      await sent;
      await this.#view.refresh();
    } catch (error) {
      this.#refusal.textContent = Problem.from(error).message;
      setTimeout(() => (this.#refusal.textContent = ""), REFUSAL_MS);
    }
  }
}

/** No other page needs them, and the panes cannot be fitted until they have come. */
function loadBoardStyles() {
  const sheet = el("link", { rel: "stylesheet", href: "/styles/projector-board.css" });
  document.head.append(sheet);
  return new Promise((resolve, reject) => {
    sheet.addEventListener("load", resolve);
    sheet.addEventListener("error", () => reject(Problem.unreachable()));
  });
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => {});
}

/** Only a secure origin may ask, and a browser may say no. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request().catch(() => {});
}
