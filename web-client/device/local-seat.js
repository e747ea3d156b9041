import { Problem } from "../protocol/problem.js";
import { journalOf, writeJournal } from "../storage/journal.js";
import { tellOtherTabs } from "../storage/signals.js";

/** @import { Connection, ConnectionListener } from "../protocol/connection.js" */
/** @import { ClientMessage, Config, Ended, RunRequest } from "../protocol/messages.js" */
/** @import { Journal, RunInfo } from "../storage/journal.js" */
/** @import { WorkerLease, WorkerQueue } from "./worker-queue.js" */

/**
 * @typedef {{card: RunInfo, rules: number, script?: string, base: Config, config?: Config,
 *   seed: string}} Deal
 */

/**
 * What a `LocalSeat` needs from its `LocalHost`.
 * @typedef {object} SeatHost
 * @property {WorkerQueue} queue
 * @property {boolean} pauses the game's inputs are of use only at their own moment
 * @property {(request: RunRequest) => Promise<Deal>} deal
 * @property {(card: RunInfo) => void} unplayed the run was left before its first move
 * @property {(journal: Journal, ended: Ended, text: string) => Promise<void>} finished
 */

/**
 * A connection to one run in the worker. It does what the server's database would: it brings
 * what `start` and `resume` need, and keeps the journal.
 * @implements {Connection}
 */
export class LocalSeat {
  local = true;
  #host;
  /** @type {ConnectionListener | null} until it is closed */
  #listener;
  /** @type {RunInfo | null} */
  #card = null;
  /** @type {Journal | null} */
  #journal = null;
  /** @type {WorkerLease | null} */
  #lease = null;
  #seated = false;
  /**
   * Set once the run has begun or cost an attempt. Its ticket is then spent, and its journal is
   * saved.
   */
  #played = false;
  #quitting = false;
  /** The run has ended or gone elsewhere, so its journal is no longer this seat's. */
  #done = false;
  #answered = 0;
  #replayText = "";

  /**
   * @param {SeatHost} host
   * @param {ConnectionListener} listener
   */
  constructor(host, listener) {
    this.#host = host;
    this.#listener = listener;
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (message.type === "start" || message.type === "resume") {
      const opening = message.type === "start" ? this.#start(message) : this.#resume(message);
      opening.catch((error) => this.#fail(Problem.from(error)));
      return;
    }
    if (this.#done) return;
    if (!this.#played && (message.type === "go" || message.type === "input")) {
      this.#played = true;
      this.#save();
    }
    this.#quitting ||= message.type === "quit";
    this.#lease?.post(message);
  }

  close() {
    if (!this.#listener) return;
    this.#listener = null;
    // The journal may lack the last inputs that were answered. They are marked as acknowledged
    // anyway, because a resumed run would get them before their moment.
    if (this.#journal && this.#host.pauses && this.#answered > this.#journal.ack) {
      this.#journal.ack = this.#answered;
      this.#save();
    }
    if (this.#card && !this.#played) this.#host.unplayed(this.#card);
    this.#lease?.end();
  }

  /** @param {string} run a run that another tab has resumed, which this seat must give up */
  yield(run) {
    if (run !== this.#card?.id || this.#done) return;
    this.#done = true;
    this.#fail(new Problem("replaced", "Another window has the run."));
  }

  /** @param {RunRequest & {heartbeat?: boolean}} request */
  async #start({ heartbeat, ...request }) {
    const { card, ...spec } = await this.#host.deal(request);
    this.#card = card;
    // A tournament's ticket has already cost an attempt, so it is never given back unplayed.
    this.#played = card.ticket?.attempt !== undefined;
    if (!this.#listener) return this.#host.unplayed(card);
    const { id: run, game, preset, kind } = card;
    return this.#open({ type: "start", token: run, run, game, preset, kind, heartbeat, ...spec });
  }

  /** @param {{run: string}} message */
  async #resume(message) {
    const journal = journalOf(message.run);
    if (!journal || journal.finished) throw new Problem("unknown_run", "Its moves were not kept.");
    const { card, replay, ack, begun, paused } = journal;
    [this.#card, this.#journal, this.#played] = [card, journal, true];
    tellOtherTabs("taken", card.id);
    const { preset, kind } = card;
    await this.#open({ ...message, preset, kind, replay, ack, begun, paused });
  }

  /** @param {object} greeting */
  async #open(greeting) {
    this.#lease = await this.#host.queue.take((message) => this.#hear(message));
    if (this.#listener) this.#lease.post(greeting);
    else this.#lease.end();
  }

  /** @param {any} message */
  #hear(message) {
    // Closing the seat makes the worker quit the run. That ending is recorded only if the player
    // asked to quit too; otherwise the journal stays, for a later resume.
    if (this.#done || !this.#card || (!this.#listener && !this.#quitting)) return;
    switch (message.type) {
      case "opening":
        this.#journal = {
          card: this.#card,
          replay: message.replay,
          ack: 0,
          begun: false,
          paused: false,
        };
        this.#save();
        break;
      case "journal":
        this.#note(message);
        break;
      case "recorded":
        this.#replayText = message.replay;
        break;
      case "ended":
        this.#finish({ ...message, attempt: this.#card.ticket?.attempt });
        break;
      case "crashed":
        // Reporting a closed connection makes the run resume from its journal, in a new worker.
        if (this.#seated) this.#listener?.closed();
        else this.#fail(new Problem("crashed", `The game stopped (${message.detail}).`));
        break;
      case "started":
      case "resumed":
        this.#seated = true;
        this.#listener?.message({
          ...message,
          why: this.#card.why,
          attempt: this.#card.ticket?.attempt,
        });
        break;
      default:
        this.#answered = message.ack ?? this.#answered;
        this.#listener?.message(message);
    }
  }

  /** @param {Journal["replay"] & Pick<Journal, "ack" | "begun" | "paused">} news */
  #note({ inputs, end, pauses, ack, begun, paused }) {
    if (!this.#journal) return;
    const { card, replay: before } = this.#journal;
    const replay = { ...before, inputs: [...before.inputs, ...inputs], end, pauses };
    this.#journal = { card, replay, ack, begun, paused };
    this.#save();
  }

  #save() {
    if (this.#journal && this.#played && !this.#done) writeJournal(this.#journal);
  }

  /** @param {Ended} ended */
  async #finish(ended) {
    this.#done = true;
    if (!this.#journal) return;
    await this.#host.finished(this.#journal, ended, this.#replayText);
    this.#listener?.message({ type: "ended", ...ended });
  }

  /** @param {Problem} problem */
  #fail({ code, message }) {
    this.#listener?.message({ type: "error", code, detail: message });
  }
}
