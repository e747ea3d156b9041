import { fetchBoard, fetchRun } from "../connection/api.js";
import { LiveRun, OVERTAKEN } from "../connection/live-run.js";
import { Problem } from "../connection/problem.js";
import { knownPlayer, withToken } from "../shell/player.js";

/** @import { Connect } from "../connection/connection.js" */
/** @import { Action, Ended, GameInfo, RunRequest, Seated } from "../connection/messages.js" */
/** @import { Game } from "../games/game.js" */

/**
 * `over` is the moment in which the end stays on screen before the result covers it. Only a
 * tournament's page is ever `idle`.
 * @typedef {{name: "idle" | "opening" | "playing" | "resuming"}
 *   | {name: "ready", seat: Seated}
 *   | {name: "over" | "result", ended: Ended, away: boolean, unasked: boolean}
 *   | {name: "failed", problem: Problem}} Phase
 */

/** Takes the game page from one run to the next: open, play, result, again. */
export class RunFlow {
  /** @type {Phase} */
  phase = { name: "opening" };
  /** @type {LiveRun | null} the run on screen, which stays there until the next is ready */
  run = null;
  request;
  /** @type {(action: Action, code: string) => void} */
  refused = () => {};
  /** @type {(answer: any) => void} */
  advised = () => {};
  /** Each run costs an attempt, so only a call of `restart` may open one. */
  charged = false;
  #info;
  #game;
  #connect;
  #changed;
  /** @type {LiveRun | null} */
  #latest = null;
  /** @type {((run: LiveRun) => void) | null} what the player did while the run was opening */
  #eager = null;
  /** The token that opened the latest run. */
  #token = "";
  /** @type {LiveRun | null} */
  #hintedIn = null;
  /** @type {string | undefined} what the last run was dealt */
  #deal;

  /**
   * @param {GameInfo} info
   * @param {Game} game
   * @param {Connect} connect
   * @param {RunRequest} request
   * @param {(phase: Phase) => void} changed
   */
  constructor(info, game, connect, request, changed) {
    this.#info = info;
    this.#game = game;
    this.#connect = connect;
    this.request = request;
    this.#changed = changed;
  }

  /** Whether the run on screen has had a hint. */
  get hinted() {
    return this.run !== null && this.run === this.#hintedIn;
  }

  /**
   * @param {RunRequest} [request]
   * @param {number} [redeals] how often to ask again for a run that is dealt what the last was
   */
  async restart(request = this.request, redeals = 4) {
    // A run under way keeps its score. One that never started is dropped with its connection.
    this.#latest?.quit();
    this.#latest?.close();
    this.request = request;
    this.#eager = null;
    this.#enter({ name: "opening" });

    const run = this.#createRun();
    this.#latest = run;
    try {
      await withToken((token) => run.open(request, (this.#token = token)));
    } catch (error) {
      if (run === this.#latest) this.#enter({ name: "failed", problem: Problem.from(error) });
      return;
    }
    if (run !== this.#latest || !run.seat) return;
    const deal = this.#game.deal?.(run.modelAt(run.seat.t));
    const mayRedeal = redeals > 0 && !this.charged && !request.seed;
    if (deal !== undefined && deal === this.#deal && mayRedeal) {
      await this.restart(request, redeals - 1);
      return;
    }
    this.#deal = deal;
    this.run = run;
    this.#enter({ name: "ready", seat: run.seat });
    if (this.#eager) this.#play(this.#eager);
  }

  /** Whether a run is open on the server, or on its way to be. */
  get underWay() {
    return this.#latest !== null && this.#latest.state !== "closed" && this.phase.name !== "failed";
  }

  /** @param {{run: string, resume: string}} seat of a run that another page began */
  async rejoin(seat) {
    this.#enter({ name: "resuming" });
    const run = (this.run = this.#latest = this.#createRun());
    try {
      await run.rejoin(seat);
    } catch (error) {
      run.close();
      await this.#lookUp(run, Problem.from(error), seat.run);
    }
  }

  /** Lets go of the run, and opens no other. */
  rest() {
    this.#latest?.close();
    this.#latest = null;
    this.#enter({ name: "idle" });
  }

  /**
   * @param {Action} action
   * @param {number} [at]
   */
  act(action, at) {
    this.#play((run) => {
      run.act(action, at);
      // The server may have ended the run, and ranked it, while its last move is still on screen.
      if (action[0] !== this.#info.hint || run.state !== "running") return;
      this.#hintedIn = run;
      this.#changed(this.phase);
    });
  }

  go() {
    // One press may be both a game's first action and the page's signal to start.
    if (this.phase.name === "opening" && this.#eager) return;
    this.#play((run) => run.go());
  }

  quit() {
    if (this.phase.name === "playing") this.run?.quit();
  }

  /** A run that waits for its first key must not go to an account that has left this browser. */
  playerChanged() {
    if (this.charged) return;
    if (this.phase.name === "ready" && knownPlayer()?.token !== this.#token) this.run?.close();
  }

  /** @param {(run: LiveRun) => void} move */
  #play(move) {
    // A run that waited too long is gone from the server, and is replaced when it is wanted.
    if (this.phase.name === "ready" && this.run?.state === "closed") this.#replace();
    if (this.phase.name === "opening") this.#eager = move;
    if (this.phase.name === "ready") this.#enter({ name: "playing" });
    if (this.phase.name === "playing" && this.run) move(this.run);
  }

  #replace() {
    if (!this.charged) return this.restart();
    const why = "It was dropped before its first move, so it has no score.";
    return this.#enter({ name: "failed", problem: new Problem("attempt_lost", why) });
  }

  #createRun() {
    /** @type {import("../connection/live-run.js").RunListener} */
    const listener = {
      ended: (ended) => run === this.#latest && this.#finish(run, ended, false),
      refused: (action, code) => this.refused(action, code),
      advised: (answer) => this.advised(answer),
      expired: () =>
        run === this.#latest && (this.phase.name === "playing" || this.charged) && this.#replace(),
      interrupted: () => this.#enter({ name: "resuming" }),
      resumed: () => this.#enter({ name: "playing" }),
      lost: (problem) => this.#lookUp(run, problem),
    };
    const run = new LiveRun(this.#connect, this.#game.folding, listener, this.#info.plays_out);
    return run;
  }

  /**
   * @param {LiveRun} run
   * @param {Ended} ended
   * @param {boolean} away
   */
  #finish(run, ended, away) {
    const end = { ended, away, unasked: ended.reason === "quit" && !run.askedToQuit };
    /** @type {Phase} */
    const over = { name: "over", ...end };
    this.#enter(over);
    const held = ended.reason === "finished" && !away;
    const holdMs = held ? ended.t + this.#game.look.endHoldMs - run.timeOnScreen() : 0;
    setTimeout(() => this.phase === over && this.#enter({ name: "result", ...end }), holdMs);
  }

  /**
   * A run that could not be resumed has most often ended meanwhile, and then it is stored.
   * @param {LiveRun} run
   * @param {Problem} problem
   * @param {string} [id]
   */
  async #lookUp(run, problem, id = run.seat?.run) {
    const gone = problem.code === "unknown_run";
    const ended = gone && id && (await storedEnd(id).catch(() => null));
    if (run !== this.#latest) return;
    if (ended) this.#finish(run, ended, true);
    else this.#enter({ name: "failed", problem: explainLoss(problem) });
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.phase = phase;
    this.#changed(phase);
  }
}

/**
 * What `ended` would have said.
 * @param {string} id
 * @returns {Promise<Ended | null>}
 */
async function storedEnd(id) {
  const { state, game, preset, end, reason, scores, tiebreaks, ranked, attempt } =
    await fetchRun(id);
  if (state !== "ended") return null;
  const me = knownPlayer()?.id;
  // An attempt has its place in the standings of its tournament, which that page reads.
  const board =
    ranked[0] && !attempt ? await fetchBoard(game, { preset, around: me, limit: 1 }) : null;
  const entry = board?.entries.find(({ player }) => player.id === me);
  const standing = { rank: entry?.rank ?? null, best: entry?.score ?? null };
  const outcome = { scores, tiebreaks, ranked, attempt };
  return { run: id, t: end, reason, ...outcome, ...standing, board_size: board?.size ?? null };
}

/** @param {Problem} problem */
function explainLoss(problem) {
  if (["replaced", "store_unavailable", ...OVERTAKEN].includes(problem.code)) return problem;
  if (problem.code === "unauthorized") {
    return new Problem("account_gone", "So the server did not keep this run.", problem.replay);
  }
  if (problem.code === "unknown_run") {
    return new Problem("run_lost", "The server no longer knows this run. It may have restarted.");
  }
  const cause = problem.code === "offline" ? "This device went offline" : "The server fell silent";
  return new Problem(
    "disconnected",
    `${cause} in mid-run. If the server is still up, it ends the run and keeps the score.`,
  );
}
