// An attempt that is open on the server and not on this page, as after a rejoin on a new device.

import { call } from "../connection/api.js";
import { knownPlayer } from "../identity/player.js";
import { Problem } from "../protocol/problem.js";
import { button } from "../shell/dom.js";
import { headlineOf } from "../shell/notice.js";
import { line, wayBack } from "./cards.js";

/** @import { Phase } from "../play/phase.js" */
/** @import { Card } from "./cards.js" */
/** @import { EntryContext } from "./page.js" */

const TAKEN_OVER = ["replaced", "bad_resume"];

export class OpenAttempt {
  #context;
  #claiming = false;
  /** Whether this page has asked for a seat yet. It does so only once without being told to. */
  #claimed = false;
  /** @type {Problem | null} */
  #problem = null;

  /** @param {EntryContext} context */
  constructor(context) {
    this.#context = context;
  }

  get #attempt() {
    const { feed, index, flow } = this.#context;
    const { me, play, state } = feed.tournament;
    if (play !== "live" || me?.status !== "in" || state === "cancelled") return undefined;
    // The run on screen is left out, as the last reading may be from before it ended.
    const ended = this.#isTakenOver ? undefined : flow.run?.seat?.run;
    return me.attempts.find(
      ({ game, progress, run }) => game === index && progress === "open" && run && run !== ended,
    );
  }

  get #isTakenOver() {
    const { phase } = this.#context.flow;
    return phase.name === "failed" && TAKEN_OVER.includes(phase.problem.code);
  }

  /**
   * Asks for a new resume token if the stored one is refused, as it is once its entrant has left
   * and come back.
   * @param {Phase} phase
   */
  entered(phase) {
    const stale = phase.name === "failed" && phase.problem.code === "bad_resume";
    if (stale && !this.#context.flow.run?.seat && !this.#claimed) this.#claim();
  }

  /** @returns {Card | null} */
  card() {
    const attempt = this.#attempt;
    if (!attempt) return null;
    const { number } = attempt;
    const where = this.#isTakenOver ? "It has moved to" : "It was started in";
    return {
      key: "open",
      title: `Attempt ${number} is under way`,
      body: [
        line(`${where} another window, or another device. If you continue here, it stops there.`),
        this.#problem && line(`${headlineOf(this.#problem)}. Try again.`),
      ],
      main: button({ class: "button primary large" }, () => this.#claim(), "Continue here"),
      ways: [wayBack(this.#context.feed.tournament)],
    };
  }

  /**
   * Takes the attempt over. Only one request is sent at a time, as a second would cancel the first
   * one's token.
   */
  async #claim() {
    const { flow, feed, redraw } = this.#context;
    const run = this.#attempt?.run;
    if (!run || this.#claiming) return;
    this.#claiming = this.#claimed = true;
    try {
      const seat = await call("POST", `/runs/${run}/resume`, undefined, knownPlayer()?.token);
      this.#problem = null;
      if (!flow.underWay) flow.adopt(seat);
    } catch (error) {
      this.#problem = Problem.from(error);
      redraw();
      feed.refresh();
    }
    this.#claiming = false;
  }
}
