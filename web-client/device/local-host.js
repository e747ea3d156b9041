import { beats } from "../format/figures.js";
import { knownPlayer } from "../identity/player.js";
import { noteSolve } from "../levels/solves-here.js";
import { isKept } from "../play/kept-runs.js";
import { Problem } from "../protocol/problem.js";
import { dropJournal, journalOf, journals, writeJournal } from "../storage/journal.js";
import {
  dropOldest,
  localRuns,
  readLocalRuns,
  saveFinishedJournals,
  saveLocalRun,
} from "../storage/local-run-store.js";
import { onOtherTab } from "../storage/signals.js";
import { LocalSeat } from "./local-seat.js";
import { WorkerQueue } from "./worker-queue.js";

/** @import { Host } from "../play/host.js" */
/** @import { Connect } from "../protocol/connection.js" */
/** @import { Ended, GameInfo } from "../protocol/messages.js" */
/** @import { Journal } from "../storage/journal.js" */
/** @import { LocalRun } from "../storage/local-run-store.js" */
/** @import { SeatHost } from "./local-seat.js" */

/** @typedef {Pick<SeatHost, "deal" | "unplayed"> & {saved: () => void}} RunSource */

/**
 * A journal younger than this is never taken for abandoned, because another tab begins the journal
 * a moment before it records that it has the run.
 */
const SETTLED_MS = 60_000;

/**
 * Runs one game's runs in a worker, in the server's place.
 * @implements {Host}
 */
export class LocalHost {
  local = true;
  #info;
  #source;
  /** @type {SeatHost} */
  #host;
  /** @type {LocalSeat | null} */
  #seat = null;

  /**
   * @param {GameInfo} info
   * @param {() => Promise<Worker>} startWorker
   * @param {RunSource} source
   */
  constructor(info, startWorker, source) {
    this.#info = info;
    this.#source = source;
    this.#host = {
      queue: new WorkerQueue(startWorker),
      pauses: info.clock === "pauses",
      deal: source.deal,
      unplayed: source.unplayed,
      finished: (journal, ended, text) => this.#finished(journal, ended, text),
    };
    onOtherTab("taken", (run) => this.#seat?.yield(run));
  }

  /** Loads the module, and ends with their scores the runs that no page will take up again. */
  async open() {
    await Promise.all([this.#host.queue.ready(), saveFinishedJournals().then(readLocalRuns)]);
    for (const { card, savedAt = 0 } of journals()) {
      const abandoned = !isKept(card.id) && Date.now() - savedAt > SETTLED_MS;
      if (abandoned && card.game === this.#info.id) await this.#end(card.id);
    }
  }

  /** @type {Connect} */
  connect = async (listener) => (this.#seat = new LocalSeat(this.#host, listener));

  /** @type {Host["withToken"]} Only a ticket needs an account, so none is made here. */
  withToken = (use) => use(knownPlayer()?.token ?? "");

  /** @param {string} run */
  isPlaying = async (run) => journalOf(run) !== null;

  /** @param {string} run */
  storedEnd = async (run) => (await readLocalRuns()).find(({ id }) => id === run)?.ended ?? null;

  /** @param {Problem} problem */
  explainLoss = (problem) =>
    problem.code === "replaced"
      ? problem
      : new Problem("run_lost", `This device could not take it up again. ${problem.message}`);

  /** @param {string} run */
  async #end(run) {
    await new Promise((resolve) => {
      const seat = new LocalSeat(this.#host, {
        message({ type }) {
          if (type === "resumed") seat.send({ type: "quit" });
          if (type === "ended" || type === "error") resolve(seat.close());
        },
        closed: () => resolve(seat.close()),
      });
      seat.send({ type: "resume", run, resume: run });
    });
    dropJournal(run);
  }

  /**
   * @param {Journal} journal
   * @param {Ended} ended
   * @param {string} text
   */
  async #finished(journal, ended, text) {
    const { card } = journal;
    const info = this.#info;
    const run = { ...card, ended, finishedAt: Date.now() };
    // The result goes into the journal first, as the page may close before IndexedDB has it.
    writeJournal({ ...journal, replay: { inputs: [] }, finished: { run, text } });
    const isLevel =
      !card.changed && info.presets.some(({ id, group }) => group && id === card.preset);
    if (isLevel && ended.reason === "finished" && card.ticket?.attempt === undefined) {
      noteSolve(info, card.preset, ended.scores[0], card.kind === "live" && ended.ranked[0]);
    }
    await saveLocalRun(run, text);
    this.#source.saved();
    dropOldest(info.id, bestRuns(info));
  }
}

/**
 * The best ranked run that this device keeps, for each preset that has one.
 * @param {GameInfo} info
 */
export function bestRuns(info) {
  /** @type {Map<string, LocalRun>} */
  const bests = new Map();
  for (const run of [...localRuns()].reverse()) {
    if (run.game !== info.id || !run.ended.ranked[0] || run.refusal) continue;
    const held = bests.get(run.preset)?.ended.scores[0] ?? null;
    if (beats(run.ended.scores[0], held, info.score)) bests.set(run.preset, run);
  }
  return [...bests.values()];
}
