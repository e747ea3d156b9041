import { askBeforeLeaving } from "../shell/leaving.js";
import { forgetRun, keepRun } from "./kept-runs.js";

/** @import { LiveRun } from "../live/live-run.js" */
/** @import { KeptRun } from "./kept-runs.js" */
/** @import { RunFlow } from "./run-flow.js" */

/** The run that a page last opened. It is saved whenever the page may go, so another can resume. */
export class CurrentRun {
  /** @type {LiveRun | null} */
  run = null;
  /** @type {Pick<KeptRun, "run" | "resume" | "place"> | null} null again once the run has ended */
  seat = null;
  #flow;

  /** @param {RunFlow} flow */
  constructor(flow) {
    this.#flow = flow;
    const hurry = () => this.run?.link.hurry();
    addEventListener("online", hurry);
    document.addEventListener("visibilitychange", () => (document.hidden ? this.save() : hurry()));
    addEventListener("pagehide", () => this.leave());
    askBeforeLeaving(() => flow.underWay && (this.save() === false || flow.costsAttempt));
  }

  get isOpen() {
    return this.run !== null && this.run.state !== "closed";
  }

  /**
   * A run that has not begun is saved only if it cost an attempt.
   * @param {boolean} [open] false when this page lets go of it
   * @returns {boolean | undefined} false if the browser refuses
   */
  save(open = true) {
    const { run, seat } = this;
    if (!run || !seat || (run.state === "held" && !this.#flow.costsAttempt)) return undefined;
    return keepRun({ ...seat, ...run.handover, hinted: this.#flow.hinted, open });
  }

  forget() {
    if (this.seat) forgetRun(this.seat.run);
    this.seat = null;
  }

  /** Lets go of the run, which the server and this browser keep for a while. */
  leave() {
    if (this.#flow.phase.name === "ready" && !this.#flow.costsAttempt) this.forget();
    this.save(false);
    this.run?.close();
    this.run = this.seat = null;
  }

  /** A run under way keeps its score. One that never started is dropped by the server. */
  giveUp() {
    this.run?.quit();
    this.forget();
    this.leave();
  }
}
