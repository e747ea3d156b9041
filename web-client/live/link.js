import { Problem } from "../protocol/problem.js";
import { LinkQuality } from "./link-quality.js";

/** @import { Connect, Connection } from "../protocol/connection.js" */
/** @import { ClientMessage, ServerMessage } from "../protocol/messages.js" */

/** Silence is counted in beats, not timed: a page that was frozen has answers waiting for it. */
const BEAT_MS = 250;
/** In beats: the time between pings, and the silences that mean "No signal" and a dead link. */
const TIMED = { ping: 1, silent: 4, dead: 12 };
const UNTIMED = { ping: 4, silent: 12, dead: 24 };
/** An answer is late once it takes this much longer than a round trip, or than a slow one. */
const LATE = { afterMs: 100, unknownTripMs: 300 };
const GREETING_LIMIT_MS = 15_000;
/** The last wait is repeated, since a server keeps its seats however long it is down. */
const RETRY_WAITS_MS = [0, 250, 500, 1000, 1000, 2000, 2000, 3000];
const CURED_BY_WAITING =
  /^(offline|server_down|socket_|disconnected|restarting|flooded|busy|rate_limited|store_)/;

/**
 * @typedef {object} LinkListener
 * @property {(message: ServerMessage) => void} message
 * @property {(problem: Problem) => void} dropped
 * @property {() => void} stalled
 */

/** One socket at a time to a seat. It pings, notices silence, and tries until it is back. */
export class Link {
  quality;
  /** Local time of the last message. */
  heardAt = 0;
  #connect;
  #listener;
  #pace;
  /** @type {Connection | null} */
  #connection = null;
  #greeted = false;
  #closed = false;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #beater;
  #silentBeats = 0;
  /** Local time of the first message that was sent since the server was last heard. */
  #askedAt = Infinity;
  #pings = 0;
  /** @type {Map<number, number>} when each unanswered ping left */
  #pingedAt = new Map();
  /** Cuts short the wait before the next try. */
  hurry = () => {};

  /**
   * @param {Connect} connect
   * @param {LinkListener} listener
   * @param {boolean} timed the game is timed
   */
  constructor(connect, listener, timed) {
    this.#connect = connect;
    this.#listener = listener;
    this.#pace = timed ? TIMED : UNTIMED;
    this.quality = new LinkQuality(timed ? 1 : 3);
  }

  get isUp() {
    return this.#greeted;
  }

  get isLate() {
    const dueMs = (this.quality.roundTripMs || LATE.unknownTripMs) + LATE.afterMs;
    return !this.#connection?.local && performance.now() - this.#askedAt > dueMs;
  }

  /** Whether the silence has lasted long enough for the server to pause the game. */
  get isStalled() {
    return this.#silentBeats >= this.#pace.silent;
  }

  /** @param {ClientMessage} message is dropped while the link is down */
  send(message) {
    this.#askedAt = Math.min(this.#askedAt, performance.now());
    if (this.#greeted) this.#connection?.send(message);
  }

  /**
   * Opens a connection, and settles when its first message is answered.
   * @param {ClientMessage} greeting
   * @returns {Promise<void>}
   */
  greet(greeting) {
    return new Promise((resolve, reject) => {
      /** @type {ReturnType<typeof setTimeout> | undefined} */
      let limit;
      /** @param {unknown} problem */
      const fail = (problem) => {
        clearTimeout(limit);
        this.#hangUp();
        reject(problem);
      };
      this.#connect({
        message: (message) => {
          if (!this.#greeted && message.type === "error") return fail(Problem.fromReply(message));
          this.#greeted = true;
          clearTimeout(limit);
          this.#hear(message);
          return resolve();
        },
        closed: (code) => (this.#greeted ? this.#drop(code) : fail(Problem.cutOff(code))),
      }).then((connection) => {
        this.#connection = connection;
        if (this.#closed) return fail(Problem.cutOff());
        limit = setTimeout(() => fail(Problem.cutOff()), GREETING_LIMIT_MS);
        return connection.send(greeting);
      }, fail);
    });
  }

  /**
   * Greets until that works or the link is closed. It rejects with what waiting will not cure.
   * @param {ClientMessage} greeting
   * @param {(problem: Problem) => void} failed hears of each try that did not work
   * @param {() => boolean} due whether to try just now
   */
  async persist(greeting, failed, due) {
    for (let tries = 0; ; tries++) {
      await this.#rest(RETRY_WAITS_MS[Math.min(tries, RETRY_WAITS_MS.length - 1)]);
      if (this.#closed) return;
      if (!due()) continue;
      try {
        return await this.greet(greeting);
      } catch (error) {
        const problem = Problem.from(error);
        if (this.#closed) return;
        if (!CURED_BY_WAITING.test(problem.code)) throw problem;
        failed(problem);
      }
    }
  }

  /** Pings until this connection ends. */
  beat() {
    if (this.#beater !== undefined || !this.#greeted) return;
    let beats = 0;
    this.#silentBeats = 0;
    this.#beater = setInterval(() => {
      if (this.#connection?.local) return this.#ping();
      if (++this.#silentBeats > this.#pace.dead) return this.#drop();
      if (this.#silentBeats === this.#pace.silent) this.#listener.stalled();
      this.quality.judge(this.#silentBeats > this.#pace.silent, performance.now());
      return ++beats % this.#pace.ping === 0 && this.#ping();
    }, BEAT_MS);
    this.#ping();
  }

  close() {
    this.#closed = true;
    this.#hangUp();
    this.hurry();
  }

  /** @param {number} ms */
  #rest(ms) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.hurry = () => resolve(clearTimeout(timer));
    });
  }

  #ping() {
    this.#pingedAt.set(++this.#pings, performance.now());
    this.send({ type: "ping", id: this.#pings });
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    const now = performance.now();
    this.#silentBeats = 0;
    this.#askedAt = Infinity;
    if (this.quality.fault === "silent") this.quality.judge(false, now);
    if (message.type === "pong") {
      this.quality.measure(now - (this.#pingedAt.get(message.id) ?? now));
      this.#pingedAt.delete(message.id);
    }
    // `heardAt` is set afterwards, as the listener may ask how long the silence was.
    this.#listener.message(message);
    this.heardAt = now;
  }

  /** @param {number} [code] */
  #drop(code) {
    this.#hangUp();
    this.#listener.dropped(Problem.cutOff(code));
  }

  #hangUp() {
    clearInterval(this.#beater);
    this.#beater = undefined;
    this.#pingedAt.clear();
    this.#connection?.close();
    this.#connection = null;
    this.#greeted = false;
  }
}
