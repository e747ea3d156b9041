import { DisplayClock } from "./clock.js";
import { Problem } from "./problem.js";
import { Show } from "./show.js";
import { CUE_LIFE_MS, Timeline } from "./timeline.js";

/** @import { Folding, Scene } from "../games/game.js" */
/** @import { Connect, Connection } from "./connection.js" */
/** @import { Action, ClientMessage, Ended, RunRequest } from "./messages.js" */
/** @import { Seated, ServerMessage } from "./messages.js" */

/** Well past the server's 300 ms lag window. */
const SETTLE_AFTER_MS = 1000;
const PING_EVERY_MS = 1000;
/** Counted, not timed: a page that was frozen has not yet read the answers that wait for it. */
const UNANSWERED_PINGS = 5;
const GREETING_LIMIT_MS = 15_000;
const RESUME_WAITS_MS = [0, 250, 500, 1000, 1000, 2000, 2000, 2000, 3000, 3000];
/** These take the place of `ended` when a tournament has moved on without the run. */
export const OVERTAKEN = [
  "not_running",
  "round_over",
  "not_paired",
  "not_entered",
  "disqualified",
  "unknown_tournament",
];
const ENDS_THE_RUN = ["replaced", "store_unavailable", "unauthorized", ...OVERTAKEN];
const WORTH_RETRYING = ["offline", "server_down", "socket_blocked", "disconnected", "busy"];

/**
 * @typedef {object} RunListener
 * @property {(ended: Ended) => void} ended
 * @property {() => void} expired The run went away before its clock started.
 * @property {() => void} interrupted The connection dropped, and the run is being resumed.
 * @property {() => void} resumed
 * @property {(problem: Problem) => void} lost
 * @property {(action: Action, code: string) => void} [refused]
 * @property {(answer: any) => void} [advised] A hint's answer, or null if the server was too busy.
 */

/** The player's side of one run: it sends inputs, keeps time and survives a dropped connection. */
export class LiveRun {
  /** @type {"opening" | "held" | "running" | "closed"} */
  state = "opening";
  /** @type {Seated | null} */
  seat = null;
  askedToQuit = false;
  /** @type {Show<unknown> | null} in a game that plays out, this keeps time and not the server */
  show = null;
  #playsOut;
  #connect;
  #folding;
  #listener;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Timeline<unknown> | null} */
  #timeline = null;
  #clock = new DisplayClock(0);
  /** @type {Extract<ClientMessage, {type: "input"}>[]} */
  #unacknowledged = [];
  #ack = 0;
  /** Whether the server has shown that the run's clock is going. */
  #begun = false;
  /** @type {number | undefined} */
  #endedAt;
  #pingsSent = 0;
  #pingsUnanswered = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #pinger;

  /**
   * @param {Connect} connect
   * @param {Folding<any>} folding
   * @param {RunListener} listener
   * @param {boolean} [playsOut]
   */
  constructor(connect, folding, listener, playsOut = false) {
    this.#playsOut = playsOut;
    this.#connect = connect;
    this.#folding = folding;
    this.#listener = listener;
  }

  /**
   * @param {RunRequest} request
   * @param {string} token
   */
  open(request, token) {
    return this.#greet({ type: "start", ...request, token });
  }

  /**
   * Takes up a run that another page began.
   * @param {{run: string, resume: string}} seat
   */
  rejoin({ run, resume }) {
    this.state = "running";
    return this.#greet({ type: "resume", run, resume });
  }

  /** Whether an input has not been answered yet. */
  get waiting() {
    return this.#unacknowledged.length > 0;
  }

  go() {
    if (this.state !== "held") return;
    this.state = "running";
    this.#connection?.send({ type: "go" });
    this.#keepTime();
  }

  /**
   * @param {Action} act
   * @param {number} [t] the game time of the last picture, unless the game knows better
   */
  act(act, t) {
    this.go();
    if (this.state !== "running" || !this.#connection || !this.#timeline) return;
    const seq = (this.#unacknowledged.at(-1)?.seq ?? this.#ack) + 1;
    const at = Math.max(Math.floor(t ?? this.#timeline.t), 0);
    this.#unacknowledged.push({ type: "input", seq, act, at });
    this.#connection.send({ type: "input", seq, act, at });
  }

  quit() {
    this.show?.release();
    if (this.state !== "running") return;
    this.askedToQuit = true;
    this.#connection?.send({ type: "quit" });
  }

  /** Lets go of the run. Its last picture can still be drawn. */
  close() {
    this.state = "closed";
    this.#hangUp();
  }

  /** @param {number} t a time that has passed on the server, such as the run's end */
  modelAt(t) {
    this.#timeline?.advance(t);
    return this.#timeline?.model;
  }

  timeOnScreen() {
    return (this.show ?? this.#clock).read(performance.now());
  }

  /**
   * @param {number} now
   * @returns {Scene<unknown> | null}
   */
  scene(now) {
    if (this.show) return this.show.scene(now);
    const timeline = this.#timeline;
    if (!timeline) return null;
    timeline.advance(this.#clock.read(now));
    // An input on its way may yet undo whatever follows it, a crash included.
    const certainUntil = this.#unacknowledged[0]?.at ?? Infinity;
    return {
      model: timeline.model,
      t: timeline.t,
      cues: timeline.takeCues(timeline.t - CUE_LIFE_MS, certainUntil),
      provisional: timeline.t > certainUntil,
      pending: this.#unacknowledged,
      endedAt: this.#endedAt,
    };
  }

  /**
   * Opens a connection, and settles when its first message is answered.
   * @param {ClientMessage} greeting
   * @returns {Promise<void>}
   */
  #greet(greeting) {
    return new Promise((resolve, reject) => {
      let answered = false;
      /** @param {unknown} problem */
      const fail = (problem) => {
        clearTimeout(limit);
        this.#hangUp();
        reject(problem);
      };
      const cutOff = () => fail(new Problem("disconnected", "The server did not answer."));
      /** @type {ReturnType<typeof setTimeout> | undefined} */
      let limit;
      this.#connect({
        message: (message) => {
          if (!answered && message.type === "error") {
            return fail(new Problem(message.code, message.detail));
          }
          answered = true;
          clearTimeout(limit);
          this.#receive(message);
          return resolve();
        },
        closed: () => (answered ? this.#recover() : cutOff()),
      }).then((connection) => {
        this.#connection = connection;
        if (this.state === "closed") return cutOff();
        limit = setTimeout(cutOff, GREETING_LIMIT_MS);
        return connection.send(greeting);
      }, fail);
    });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#pingsUnanswered = 0;
    switch (message.type) {
      case "started":
      case "resumed":
        this.#takeSeat(message);
        break;
      case "frame":
      case "correct":
        this.#takeFrame(message);
        this.#begun = true;
        break;
      case "hint":
        // After another input it would speak of a position that is gone.
        if (message.seq === this.#ack && !this.waiting) this.#listener.advised?.(message.answer);
        break;
      case "pong":
        this.#clock.sample(message.t, performance.now());
        this.#begun = true;
        break;
      case "ended":
        this.#clock.sample(message.t, performance.now());
        this.#endedAt = message.t;
        this.#unacknowledged = [];
        this.close();
        if (message.reason !== "finished") this.show?.release();
        if (this.show) this.show.finish().then(() => this.#listener.ended(message));
        else this.#listener.ended(message);
        break;
      case "error":
        this.#refused(new Problem(message.code, message.detail, message.replay));
        break;
    }
  }

  /** @param {Extract<ServerMessage, {type: "frame" | "correct"}>} frame */
  #takeFrame(frame) {
    if (this.show) {
      this.show.take(frame.events, performance.now());
    } else {
      if (frame.type === "frame") this.#timeline?.append(frame.events);
      else this.#timeline?.correct(frame.from, frame.events);
      this.#timeline?.settle(frame.t - SETTLE_AFTER_MS);
      this.#clock.sample(frame.t, performance.now());
    }
    for (const [refused, code] of frame.refused ?? []) {
      const input = this.#unacknowledged.find(({ seq }) => seq === refused);
      if (input) this.#listener.refused?.(input.act, code);
    }
    this.#acknowledge(frame.ack);
  }

  /** @param {Seated} seat */
  #takeSeat(seat) {
    this.seat = seat;
    if (this.#playsOut) this.show = new Show(this.#folding, seat.view, seat.t, performance.now());
    this.#timeline = this.show?.timeline ?? new Timeline(this.#folding, seat.view, seat.t);
    this.#clock = new DisplayClock(seat.t);
    if (seat.type === "started") {
      this.state = "held";
      return;
    }
    this.#acknowledge(seat.ack ?? 0);
    if (!seat.running) this.#connection?.send({ type: "go" });
    for (const input of this.#unacknowledged) this.#connection?.send(input);
    this.#keepTime();
    this.#listener.resumed();
  }

  /** @param {number} ack */
  #acknowledge(ack) {
    this.#ack = ack;
    this.#unacknowledged = this.#unacknowledged.filter(({ seq }) => seq > ack);
  }

  /** @param {Problem} problem */
  #refused(problem) {
    if (ENDS_THE_RUN.includes(problem.code)) {
      this.close();
      this.#listener.lost(problem);
    } else if (problem.code === "no_run" && !this.#begun) {
      this.close();
      this.#listener.expired();
    } else {
      // An input was turned away unhandled, so its number is free for the next one.
      this.#unacknowledged = [];
    }
  }

  #keepTime() {
    const ping = () => {
      if (this.#pingsUnanswered++ >= UNANSWERED_PINGS) this.#recover();
      else this.#connection?.send({ type: "ping", id: ++this.#pingsSent });
    };
    this.#pingsUnanswered = 0;
    this.#pinger = setInterval(ping, PING_EVERY_MS);
    ping();
  }

  #hangUp() {
    clearInterval(this.#pinger);
    this.#connection?.close();
    this.#connection = null;
  }

  async #recover() {
    if (this.state !== "running" || !this.seat) {
      this.close();
      return this.#listener.expired();
    }
    this.#hangUp();
    this.#listener.interrupted();
    const { run, resume } = this.seat;
    let problem = new Problem("disconnected", "The server did not answer.");
    for (const waitMs of RESUME_WAITS_MS) {
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      if (this.state !== "running") return undefined;
      try {
        return await this.#greet({ type: "resume", run, resume });
      } catch (error) {
        problem = Problem.from(error);
        if (!WORTH_RETRYING.includes(problem.code)) break;
      }
    }
    if (this.state !== "running") return undefined;
    this.close();
    const neverBegan = problem.code === "unknown_run" && !this.#begun;
    return neverBegan ? this.#listener.expired() : this.#listener.lost(problem);
  }
}
