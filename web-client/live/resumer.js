import { Problem } from "../protocol/problem.js";

/** @import { GameInfo, Input, Seated } from "../protocol/messages.js" */
/** @import { LiveTimeline } from "../timeline/live-timeline.js" */
/** @import { InputGate } from "./input-gate.js" */
/** @import { LiveRun } from "./live-run.js" */
/** @import { Outbox } from "./outbox.js" */
/** @import { RunListener } from "./run-listener.js" */

/** A player who has looked at a still picture for this long may have turned to something else. */
const ATTENTION_MS = 8000;
/** How long the server waits for a player who is away. */
const SEAT_KEPT_MS = { timed: 120_000, untimed: 3_600_000 };

/** Gets a `LiveRun` its seat back, after a dropped connection or a reload. */
export class Resumer {
  #run;
  #parts;
  #listener;
  #clock;
  /** Local time of the last message before the link went down. */
  #lostAt = -Infinity;
  /** Local time at which the server gives the run up, unless the link is back by then. */
  #keptUntil = Infinity;

  /**
   * @param {LiveRun} run
   * @param {{picture: LiveTimeline, outbox: Outbox, gate: InputGate}} parts
   * @param {RunListener} listener
   * @param {Partial<Pick<GameInfo, "clock">>} info
   */
  constructor(run, parts, listener, { clock }) {
    this.#run = run;
    this.#parts = parts;
    this.#listener = listener;
    this.#clock = clock;
    this.heartbeat = clock === "pauses" && { heartbeat: true };
  }

  get isOverdue() {
    return performance.now() > this.#keptUntil;
  }

  get #seatKeptMs() {
    return SEAT_KEPT_MS[this.#clock === "untimed" && this.#run.begun ? "untimed" : "timed"];
  }

  /** @type {(since: number, now: number) => boolean} */
  isUnattended = (since, now) => this.#listener.hidden?.() || now - since > ATTENTION_MS;

  /**
   * @param {{run: string, resume: string, begun: boolean, inputs: Input[], quit?: boolean}} kept
   */
  rejoin(kept) {
    const run = this.#run;
    run.state = kept.begun || kept.inputs.length > 0 ? "running" : "held";
    run.begun = kept.begun;
    run.askedToQuit = kept.quit ?? false;
    this.#parts.outbox.takeOver(kept.inputs);
    this.#keptUntil = performance.now() + this.#seatKeptMs;
    return this.#resume(kept);
  }

  /** @param {Problem} problem */
  dropped(problem) {
    const run = this.#run;
    this.#parts.gate.discard();
    this.#lostAt = run.state === "held" ? performance.now() : run.link.heardAt;
    // A pause that the player asked for has its own deadline, and a stopped server has none.
    const pauseEndsAt = run.paused && run.standstill?.endsAt;
    const keptUntil = pauseEndsAt || performance.now() + this.#seatKeptMs;
    this.#keptUntil = problem.code === "restarting" ? Infinity : keptUntil;
    if (run.state === "running" && this.#clock === "pauses") {
      this.#parts.picture.stand(run.standstill?.cause ?? "unreached", this.#lostAt);
    }
    if (run.state === "running") this.#listener.interrupted(problem);
    if (run.seat) this.#resume(run.seat);
  }

  /**
   * Brings the run into line with the server's `resumed` message.
   * @param {Seated} seat
   * @param {number} now
   */
  resumed(seat, now) {
    const run = this.#run;
    const { picture, outbox, gate } = this.#parts;
    const { ack = 0, running, countdown_ms: countdown } = seat;
    const since = run.seat ? this.#lostAt : now;
    const pauses = this.#clock === "pauses";
    const unready = pauses && (!run.seat || this.isUnattended(since, now));
    const counted = (seat.pauses_left ?? 0) < (run.pausesLeft ?? Infinity);
    const cause = counted ? "away" : (run.standstill?.cause ?? "unreached");
    // What is playing out goes on, unless the server has got further than that or fallen behind.
    if (!picture.playout || ack !== outbox.ack) picture.reset(seat);
    run.seat = seat;
    run.pausesLeft = seat.pauses_left ?? null;
    gate.resumeFrom(ack);
    run.begun = Boolean(running);
    run.missedUpTo = seat.t;
    // A start that was lost is not sent again, as the clock would go with no warning.
    if (!running && (run.state === "held" || this.#clock !== "untimed")) {
      run.state = "held";
      run.paused = run.askedToQuit = false;
      outbox.pending = [];
      picture.goOn();
      return this.#listener.resumed();
    }

    run.state = "running";
    const standstill = picture.stand(pauses ? cause : "server", countdown ? since : now);
    if (countdown) standstill.goesAt = now + countdown;
    else if (!seat.paused) picture.goOn();
    if (!running) run.link.send({ type: "go" });
    for (const input of run.pending) run.link.send(input);
    if (run.paused || unready || seat.paused) {
      run.paused = false;
      run.pause();
    }
    if (run.askedToQuit) run.link.send({ type: "quit" });
    run.link.beat();
    return this.#listener.resumed();
  }

  /** @param {Problem} problem why the seat cannot be had again */
  lose(problem) {
    const run = this.#run;
    run.close();
    // A page that was never seated cannot tell whether another page began the run meanwhile.
    const neverBegan = run.seat && !run.begun && /^(no|unknown)_run$/.test(problem.code);
    if (neverBegan) this.#listener.expired();
    else this.#listener.lost(problem);
  }

  /** @param {{run: string, resume: string}} seat */
  async #resume({ run: id, resume }) {
    const run = this.#run;
    try {
      await run.link.persist(
        { type: "resume", run: id, resume, ...this.heartbeat },
        (problem) => (run.state === "held" && run.seat) || this.#listener.interrupted(problem),
        // After a server's restart such a clock starts with the resume, so a hidden tab waits.
        () => !(this.#clock === "runs_on" && this.#listener.hidden?.()),
      );
    } catch (error) {
      this.lose(Problem.from(error));
    }
  }
}
