import { Problem } from "../connection/problem.js";
import { noteSolve } from "../levels/solves-here.js";
import { isKept } from "../play/kept-runs.js";
import { beats } from "../shell/figures.js";
import { knownPlayer } from "../shell/player.js";
import { dropJournal, journalOf, journals, writeJournal } from "./journal.js";
import { LocalSeat } from "./local-seat.js";
import { dropOldest, readShelf, shelve, shelved, shelveLeftovers } from "./shelf.js";
import { onOtherTab } from "./signals.js";
import { WorkerQueue } from "./worker-queue.js";

/** @import { Connect } from "../connection/connection.js" */
/** @import { Ended, GameInfo } from "../connection/messages.js" */
/** @import { Host } from "../play/host.js" */
/** @import { Journal } from "./journal.js" */
/** @import { House } from "./local-seat.js" */
/** @import { ShelvedRun } from "./shelf.js" */

/** @typedef {Pick<House, "deal" | "unplayed"> & {shelved: () => void}} Dealer */

/** Another tab notes that it has a run a moment after it has begun the journal. */
const SETTLED_MS = 60_000;

/**
 * Runs one game's runs in a worker, in the server's place.
 * @implements {Host}
 */
export class LocalHost {
  local = true;
  #info;
  #dealer;
  /** @type {House} */
  #house;
  /** @type {LocalSeat | null} */
  #seat = null;

  /**
   * @param {GameInfo} info
   * @param {() => Promise<Worker>} startWorker
   * @param {Dealer} dealer
   */
  constructor(info, startWorker, dealer) {
    this.#info = info;
    this.#dealer = dealer;
    this.#house = {
      queue: new WorkerQueue(startWorker),
      pauses: info.clock === "pauses",
      deal: dealer.deal,
      unplayed: dealer.unplayed,
      finished: (journal, ended, text) => this.#finished(journal, ended, text),
    };
    onOtherTab("taken", (run) => this.#seat?.yield(run));
  }

  /** Loads the module, and ends with their scores the runs that no page will take up again. */
  async open() {
    await Promise.all([this.#house.queue.ready(), shelveLeftovers().then(readShelf)]);
    for (const { card, savedAt = 0 } of journals()) {
      const abandoned = !isKept(card.id) && Date.now() - savedAt > SETTLED_MS;
      if (abandoned && card.game === this.#info.id) await this.#end(card.id);
    }
  }

  /** @type {Connect} */
  connect = async (listener) => (this.#seat = new LocalSeat(this.#house, listener));

  /** @type {Host["withToken"]} Only a ticket needs an account, and its dealer sees to that. */
  withToken = (use) => use(knownPlayer()?.token ?? "");

  /** @param {string} run */
  isPlaying = async (run) => journalOf(run) !== null;

  /** @param {string} run */
  storedEnd = async (run) => (await readShelf()).find(({ id }) => id === run)?.ended ?? null;

  /** @param {Problem} problem */
  explainLoss = (problem) =>
    problem.code === "replaced"
      ? problem
      : new Problem("run_lost", `This device could not take it up again. ${problem.message}`);

  /** @param {string} run */
  async #end(run) {
    await new Promise((resolve) => {
      const seat = new LocalSeat(this.#house, {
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
    // IndexedDB takes a moment, in which the page may close.
    writeJournal({ ...journal, replay: { inputs: [] }, finished: { run, text } });
    const isLevel =
      !card.changed && info.presets.some(({ id, group }) => group && id === card.preset);
    if (isLevel && ended.reason === "finished" && card.ticket?.attempt === undefined) {
      noteSolve(info, card.preset, ended.scores[0], card.kind === "live" && ended.ranked[0]);
    }
    await shelve(run, text);
    this.#dealer.shelved();
    dropOldest(info.id, bestRuns(info));
  }
}

/**
 * The best ranked run on the shelf, of each preset that has one.
 * @param {GameInfo} info
 */
export function bestRuns(info) {
  /** @type {Map<string, ShelvedRun>} */
  const bests = new Map();
  for (const run of [...shelved()].reverse()) {
    if (run.game !== info.id || !run.ended.ranked[0] || run.refusal) continue;
    const held = bests.get(run.preset)?.ended.scores[0] ?? null;
    if (beats(run.ended.scores[0], held, info.score)) bests.set(run.preset, run);
  }
  return [...bests.values()];
}
