import { InputGate } from "./input-gate.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { Problem } from "./problem.js";
import { RunPicture } from "./run-picture.js";

/** @import { Folding } from "../games/game.js" */
/** @import { Connect } from "./connection.js" */
/** @import { Action, Ended, GameInfo, Input, RunRequest } from "./messages.js" */
/** @import { Seated, ServerMessage } from "./messages.js" */

/** Whoever has looked at a still picture for this long may have turned to something else. */
const ATTENTION_MS = 8000;
/** How long the server waits for a player who is away. */
const SEAT_KEPT_MS = { timed: 120_000, untimed: 3_600_000 };
/** These take the place of `ended` when a run is stopped, or its tournament has moved on. */
export const OVERTAKEN = [
  "released",
  "removed",
  "banned",
  "not_running",
  "round_over",
  "not_paired",
  "not_entered",
  "disqualified",
  "unknown_tournament",
];
const ENDS_THE_RUN = ["replaced", "store_unavailable", "unauthorized", ...OVERTAKEN];

/**
 * @typedef {object} RunListener
 * @property {(ended: Ended) => void} ended
 * @property {() => void} expired The run went away before its clock started.
 * @property {(problem: Problem) => void} interrupted The link is down, and is being tried again.
 * @property {() => void} resumed
 * @property {(problem: Problem) => void} lost
 * @property {(action: Action, code: string) => void} [refused]
 * @property {(answer: any) => void} [advised] A hint's answer, or null if the server was too busy.
 * @property {() => boolean} [hidden] Whether the player cannot see the game.
 */

/** The player's side of one run: it sends inputs, pauses, and survives a dropped connection. */
export class LiveRun {
  /** @type {"opening" | "held" | "running" | "closed"} it is `running` during a pause too */
  state = "opening";
  /** @type {Seated | null} */
  seat = null;
  askedToQuit = false;
  /** The clock waits for `go`. */
  paused = false;
  /** @type {number | null} below 0, the run does not rank */
  pausesLeft = null;
  /** The game time up to which the last stall or outage kept the game from its player. */
  missedUpTo = -Infinity;
  link;
  #gate;
  #info;
  #listener;
  #picture;
  #outbox = new Outbox();
  /** Whether the server has shown that the run's clock is going. */
  #begun = false;
  /** Local time of the last word before the link went down. */
  #lostAt = -Infinity;
  /** Local time at which the server gives the run up, unless the link is back by then. */
  #keptUntil = Infinity;
  #wasStalled = false;

  /**
   * @param {Connect} connect
   * @param {Folding<any>} folding
   * @param {RunListener} listener
   * @param {Partial<Pick<GameInfo, "plays_out" | "real_time" | "clock">>} [info]
   */
  constructor(connect, folding, listener, info = {}) {
    this.#info = info;
    this.#listener = listener;
    this.#picture = new RunPicture(folding, info.plays_out ?? false);
    this.link = new Link(
      connect,
      {
        message: (message) => this.#receive(message),
        dropped: (why) => this.#dropped(why),
        stalled: () => this.#stalled(),
      },
      info.clock !== "untimed",
    );
    this.#gate = new InputGate(this.link, this.#outbox, info);
  }

  /**
   * @param {RunRequest} request
   * @param {string} token
   */
  open(request, token) {
    return this.link.greet({ type: "start", ...request, token, ...this.#promise });
  }

  /**
   * Takes up a run that another page began. The listener hears how that went.
   * @param {{run: string, resume: string, begun: boolean, inputs: Input[], quit?: boolean}} kept
   */
  rejoin(kept) {
    this.state = kept.begun || kept.inputs.length > 0 ? "running" : "held";
    this.#begun = kept.begun;
    this.askedToQuit = kept.quit ?? false;
    this.#outbox.takeOver(kept.inputs);
    this.#keptUntil = performance.now() + this.#seatKeptMs;
    return this.#resume(kept);
  }

  /** What another page needs, besides the seat, to take the run up. */
  get handover() {
    return { begun: this.#begun, inputs: this.#outbox.unsure, quit: this.askedToQuit };
  }

  /** Whether the link has been down for longer than a server that is up keeps a run. */
  get isOverdue() {
    return performance.now() > this.#keptUntil;
  }

  /** The inputs that have not been answered yet. */
  get pending() {
    return this.#outbox.pending;
  }

  get inputCount() {
    return this.#outbox.count;
  }

  get waiting() {
    return this.pending.length > 0;
  }

  /** The game time of the last frame or view. */
  get heardUpTo() {
    return this.#picture.heardUpTo;
  }

  get show() {
    return this.#picture.show;
  }

  get standstill() {
    return this.#picture.standstill;
  }

  /** Local time that a game's own stopwatch must leave out, as the server's clock did. */
  get stoodMs() {
    return this.#picture.stoodMs;
  }

  /** Starts the clock, or after a pause its countdown. */
  go() {
    if (this.state === "closed" || (this.state !== "held" && !this.paused)) return;
    this.state = "running";
    this.paused = false;
    this.link.send({ type: "go" });
    if (this.link.isUp) this.link.beat();
    else this.#listener.interrupted(Problem.cutOff());
  }

  pause() {
    if (this.state !== "running" || this.#info.clock !== "pauses" || this.paused) return;
    this.paused = true;
    const { t } = this.#picture.stand("asked", performance.now());
    this.link.send({ type: "pause", at: Math.max(Math.floor(t), 0) });
  }

  /**
   * @param {Action} act
   * @param {number} [t] the game time of the last picture, unless the game knows better
   */
  act(act, t) {
    if (this.state === "held") this.go();
    const { timeline } = this.#picture;
    if (this.state !== "running" || this.paused || !timeline) return;
    this.#gate.add(act, Math.max(Math.floor(t ?? timeline.t), 0));
  }

  quit() {
    this.show?.release();
    if (this.state !== "running") return;
    this.askedToQuit = true;
    this.link.send({ type: "quit" });
  }

  /** Lets go of the run. Its last picture can still be drawn. */
  close() {
    this.state = "closed";
    this.link.close();
  }

  /** @param {number} t a time that has passed on the server, such as the run's end */
  modelAt(t) {
    this.#picture.timeline?.advance(t);
    return this.#picture.timeline?.model;
  }

  timeOnScreen() {
    return this.#picture.read(performance.now());
  }

  /** @param {number} now */
  scene(now) {
    return this.#picture.scene(now, this.pending);
  }

  get #seatKeptMs() {
    return SEAT_KEPT_MS[this.#info.clock === "untimed" && this.#begun ? "untimed" : "timed"];
  }

  get #promise() {
    return this.#info.clock === "pauses" && { heartbeat: true };
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const picture = this.#picture;
    const now = performance.now();
    if (this.#wasStalled) this.missedUpTo = picture.read(now);
    this.#wasStalled = false;
    this.#gate.release();
    switch (message.type) {
      case "started":
        this.#takeSeat(message);
        picture.reset(message);
        this.state = "held";
        break;
      case "resumed":
        this.#retakeSeat(message, now);
        break;
      case "frame":
      case "correct":
        picture.take(message, message.ack > this.#outbox.ack);
        for (const [refused, code] of message.refused ?? []) {
          const input = this.pending.find(({ seq }) => seq === refused);
          if (input) this.#listener.refused?.(input.act, code);
        }
        this.#outbox.acknowledge(message.ack);
        this.#begun = true;
        break;
      case "paused":
        picture.reset(message);
        picture.stand(message.cause, this.link.heardAt).endsAt = now + message.ends_in_ms;
        this.pausesLeft = message.pauses_left;
        this.missedUpTo = -Infinity;
        this.#outbox.acknowledge(message.ack ?? this.#outbox.ack);
        this.#begun = true;
        break;
      case "countdown":
        // Otherwise a `pause` has crossed this message, and its answer is still to come.
        if (!this.paused) this.#countDown(message.countdown_ms, now);
        break;
      case "hint":
        // After another input it would speak of a position that is gone.
        if (message.seq !== this.#outbox.ack || this.waiting) break;
        this.#listener.advised?.(message.answer);
        break;
      case "pong":
        picture.allowFor(this.link.quality.roundTripMs);
        picture.sample(message.t);
        this.#begun = true;
        break;
      case "ended":
        this.#end(message);
        break;
      case "error":
        this.#refused(new Problem(message.code, message.detail, message.replay));
        break;
    }
  }

  /** @param {Seated} seat */
  #takeSeat(seat) {
    this.seat = seat;
    this.pausesLeft = seat.pauses_left ?? null;
  }

  /**
   * @param {Seated} seat
   * @param {number} now
   */
  #retakeSeat(seat, now) {
    const { ack = 0, running, countdown_ms: countdown } = seat;
    const picture = this.#picture;
    const since = this.seat ? this.#lostAt : now;
    const pauses = this.#info.clock === "pauses";
    const unready = pauses && (!this.seat || this.#isUnattended(since, now));
    const counted = (seat.pauses_left ?? 0) < (this.pausesLeft ?? Infinity);
    const cause = counted ? "away" : (this.standstill?.cause ?? "unreached");
    // What is playing out goes on, unless the server has got further than that or fallen behind.
    if (!picture.show || ack !== this.#outbox.ack) picture.reset(seat);
    this.#takeSeat(seat);
    this.#gate.resumeFrom(ack);
    this.#begun = Boolean(running);
    this.missedUpTo = seat.t;
    // A start that was lost is not made again, as the clock would go with no warning.
    if (!running && (this.state === "held" || this.#info.clock !== "untimed")) {
      this.state = "held";
      this.paused = this.askedToQuit = false;
      this.#outbox.pending = [];
      picture.goOn();
      return this.#listener.resumed();
    }

    this.state = "running";
    picture.stand(pauses ? cause : "server", countdown ? since : now);
    if (countdown) this.#countDown(countdown, now, false);
    else if (!seat.paused) picture.goOn();
    if (!running) this.link.send({ type: "go" });
    for (const input of this.pending) this.link.send(input);
    if (this.paused || unready || seat.paused) {
      this.paused = false;
      this.pause();
    }
    if (this.askedToQuit) this.link.send({ type: "quit" });
    this.link.beat();
    return this.#listener.resumed();
  }

  /** @type {(since: number, now: number) => boolean} */
  #isUnattended = (since, now) => this.#listener.hidden?.() || now - since > ATTENTION_MS;

  /**
   * @param {number} ms
   * @param {number} now
   * @param {boolean} [unlessUnattended] a pause during a countdown is free
   */
  #countDown(ms, now, unlessUnattended = true) {
    const standstill = this.standstill ?? this.#picture.stand("server", now);
    standstill.goesAt = now + ms;
    const unasked = unlessUnattended && standstill.cause !== "asked";
    if (unasked && this.#isUnattended(standstill.since, now)) this.pause();
  }

  /** @param {Ended} ended */
  #end(ended) {
    this.#picture.end(ended.t);
    this.#outbox.pending = [];
    this.paused = false;
    this.close();
    if (ended.reason !== "finished") this.show?.release();
    if (this.show) this.show.finish().then(() => this.#listener.ended(ended));
    else this.#listener.ended(ended);
  }

  /** @param {Problem} problem */
  #refused(problem) {
    if (ENDS_THE_RUN.includes(problem.code) || (problem.code === "no_run" && !this.#begun)) {
      this.#lose(problem);
    } else if (problem.code === "cannot_pause") {
      this.paused = false;
      this.#picture.goOn();
    } else {
      // An input was turned away unhandled, so its number is free for the next one.
      this.#outbox.pending = [];
    }
  }

  #stalled() {
    this.#wasStalled = true;
    this.#gate.discard();
    if (this.#begun || this.paused || this.#info.clock !== "pauses") return;
    // The start may yet arrive, at a moment that the player cannot know. This gives a countdown.
    this.pause();
    this.go();
  }

  /** @param {Problem} problem */
  #dropped(problem) {
    this.#gate.discard();
    this.#lostAt = this.state === "held" ? performance.now() : this.link.heardAt;
    // A pause by key keeps its own time, and a server that has stopped keeps every run.
    const pauseEndsAt = this.paused && this.standstill?.endsAt;
    const keptUntil = pauseEndsAt || performance.now() + this.#seatKeptMs;
    this.#keptUntil = problem.code === "restarting" ? Infinity : keptUntil;
    if (this.state === "running" && this.#info.clock === "pauses") {
      this.#picture.stand(this.standstill?.cause ?? "unreached", this.#lostAt);
    }
    if (this.state === "running") this.#listener.interrupted(problem);
    if (this.seat) this.#resume(this.seat);
  }

  /** @param {{run: string, resume: string}} seat */
  async #resume({ run, resume }) {
    try {
      await this.link.persist(
        { type: "resume", run, resume, ...this.#promise },
        (problem) => (this.state === "held" && this.seat) || this.#listener.interrupted(problem),
        // After a restart this clock starts with the resume, and nothing can stop it again.
        () => !(this.#info.clock === "runs_on" && this.#listener.hidden?.()),
      );
    } catch (error) {
      this.#lose(Problem.from(error));
    }
  }

  /** @param {Problem} problem */
  #lose(problem) {
    this.close();
    // A page that knows only the seat cannot tell what was played elsewhere meanwhile.
    const neverBegan = this.seat && !this.#begun && /^(no|unknown)_run$/.test(problem.code);
    if (neverBegan) this.#listener.expired();
    else this.#listener.lost(problem);
  }
}
