// What lies over the screen in each phase of a run, and what a screen reader hears of it.

import { button, el, fill } from "../shell/dom.js";
import { linkButton, replayBlobUrl } from "../shell/links.js";
import { headlineOf, loading, problemNotice, retryButton, worthRetrying } from "../shell/notice.js";
import { patch } from "../shell/patch.js";
import { resultPanel, resultSentence } from "./result-panel.js";

/** @import { Game } from "../games/game.js" */
/** @import { GameInfo } from "../protocol/messages.js" */
/** @import { Problem } from "../protocol/problem.js" */
/** @import { Result } from "./result.js" */

const MEANWHILE = {
  pauses: "The game is paused.",
  runs_on: "Its clock runs on, unless the server is down.",
  untimed: "Your moves are kept.",
};

const OVERDUE = "Unless the server was down, the run has ended by now, with its score so far.";

export class Overlay {
  element = el("div", { class: "overlay" });
  announcer = el("p", { class: "unseen", role: "status" });
  #info;
  #game;
  #actions;

  /**
   * @param {GameInfo} info
   * @param {Game} game
   * @param {{restart: () => void, playRanked: () => void}} [actions] of its results and failures
   */
  constructor(info, game, actions = { restart() {}, playRanked() {} }) {
    this.#info = info;
    this.#game = game;
    this.#actions = actions;
  }

  clear() {
    this.#show(null, "");
  }

  /** @param {string} text */
  wait(text) {
    this.#show(loading(text), "");
  }

  /**
   * @param {Problem} problem why the last try did not work
   * @param {boolean} [overdue] the server does not keep a run for so long
   */
  reconnect(problem, overdue) {
    const kept = `The server keeps your run for now. ${MEANWHILE[this.#info.clock]}`;
    const card = el(
      "div",
      { class: "notice", role: "status" },
      el("h2", {}, headlineOf(problem)),
      problem.code === "flooded" && el("p", {}, problem.message),
      el("p", {}, overdue ? OVERDUE : kept),
      el("strong", {}, "Reconnecting…"),
    );
    patch(this.element, card);
  }

  /**
   * @param {() => void} takeOver
   * @param {(() => void) | null} afresh if another run costs nothing
   */
  elsewhere(takeOver, afresh) {
    const card = el(
      "div",
      { class: "notice", role: "alert" },
      el("h2", {}, "You have a run under way"),
      el("p", {}, "It is open in another window, or was when that closed."),
      el(
        "div",
        { class: "actions" },
        button({ class: "button primary" }, takeOver, "Carry on here"),
        afresh && button({ class: "button" }, afresh, "Start another"),
      ),
    );
    this.#show(card, "");
  }

  /**
   * @param {boolean} practice
   * @param {unknown} model the opening position
   */
  prompt(practice, model) {
    const { keys, touch, above } = this.#game.prompt;
    const prompt = el(
      "p",
      { class: above?.(model) ? "prompt above" : "prompt" },
      el("span", { class: "for-keys" }, keys),
      el("span", { class: "for-touch" }, touch),
    );
    const spoken = matchMedia("(pointer: coarse)").matches ? touch : keys;
    this.#show(prompt, `${practice ? "Practice run. " : ""}${spoken}.`);
  }

  /** @param {Result} result */
  result(result) {
    const info = this.#info;
    this.#show(resultPanel(result, info, this.#actions.restart), resultSentence(result, info));
  }

  /**
   * Brings the result on show up to date, without saying it again or moving focus.
   * @param {Result} result
   */
  amend(result) {
    patch(this.element, resultPanel(result, this.#info, this.#actions.restart));
  }

  /** @param {Problem} problem */
  fail(problem) {
    const rescue = problem.replay && rescueLink(problem.replay);
    this.#show(problemNotice("h2", problem, ...this.#waysOut(problem), rescue), "");
  }

  /** @param {Problem} problem */
  #waysOut(problem) {
    const { restart, playRanked } = this.#actions;
    if (problem.code === "banned") return [linkButton("Your account", "/account")];
    if (problem.code === "signed_out" || problem.code === "account_gone") {
      const afresh = button({ class: "button" }, restart, "Play as a new player");
      return [problem.code === "signed_out" && linkButton("Sign in again", "/account"), afresh];
    }
    if (problem.code === "unsaved" || problem.code === "replaced") {
      return [button({ class: "button" }, restart, "Start a new run")];
    }
    if (worthRetrying(problem)) return [retryButton(restart)];
    return [button({ class: "button primary" }, playRanked, "Play the usual rules")];
  }

  /** Puts focus on the main button, if there is one. */
  focus() {
    this.element.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * @param {HTMLElement | null} content
   * @param {string} spoken
   */
  #show(content, spoken) {
    fill(this.element, content);
    this.announcer.textContent = spoken;
  }
}

/**
 * The server has not stored this run, so the player's copy may be the only one.
 * @param {object} replay
 */
export function rescueLink(replay) {
  const href = replayBlobUrl(JSON.stringify(replay));
  return el("a", { class: "button", href, download: "replay.json" }, "Download replay");
}
