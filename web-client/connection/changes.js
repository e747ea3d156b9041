// Tells the parts of a page when to read again what they show. They share one socket.

import { connectToServer } from "./socket.js";

/** @import { Connect, Connection } from "../protocol/connection.js" */
/** @import { ServerMessage } from "../protocol/messages.js" */
/** @typedef {() => Promise<boolean>} Refresh gives false if it should be tried again soon */

const GAP_MS = 500;
const ANSWER_LIMIT_MS = 10_000;
const LONGEST_RETRY_MS = 30_000;
/** Pages also read this often, as a socket can die without any sign. */
const CHECK_EVERY_MS = 60_000;
const DAY_MS = 86_400_000;
const MOST_TOPICS = 64;

/** Loops: subscribe, read, wait for a change. Subscribing first means that none is missed. */
export class Changes {
  /** @type {Set<{topics: string[], refresh: Refresh}>} */
  #followers = new Set();
  #connect;
  #hidden;
  #linked;
  /** @type {Connection | null} */
  #connection = null;
  #running = false;
  #due = false;
  /** @type {((followed: boolean) => void) | null} set while a `follow` awaits its answer */
  #answered = null;
  /** Cuts short the wait between two rounds. */
  #stopWaiting = () => {};

  /**
   * @param {Connect} connect
   * @param {() => boolean} hidden whether nobody can see the page
   * @param {(linked: boolean) => void} linked hears whether changes are getting through
   */
  constructor(connect, hidden, linked) {
    this.#connect = connect;
    this.#hidden = hidden;
    this.#linked = linked;
  }

  /**
   * @param {string[]} topics
   * @param {Refresh} refresh
   * @returns {() => void} stops following
   */
  follow(topics, refresh) {
    const follower = { topics, refresh };
    this.#followers.add(follower);
    this.wake();
    return () => this.#followers.delete(follower);
  }

  /** Asks for a round as soon as the pace allows. */
  wake() {
    this.#due = true;
    this.#stopWaiting();
    if (!this.#running) this.#run();
  }

  async #run() {
    this.#running = true;
    // Waiting a moment lets the rest of the page join the first round.
    await pause(0);
    let failures = 0;
    while (this.#followers.size > 0 && !this.#hidden()) {
      failures = (await this.#round()) ? 0 : failures + 1;
      await pause(GAP_MS);
      if (!this.#due) await this.#rest(failures ? retryMs(failures) : quietMs());
    }
    this.#running = false;
  }

  async #round() {
    const followed = await this.#ask();
    if (!followed) this.#hangUp();
    this.#linked(followed);
    // Every follower reads, whichever topic changed. With no socket, this is a slow poll.
    const reads = [...this.#followers].map(({ refresh }) => refresh().catch(() => false));
    return (await Promise.all(reads)).every(Boolean) && followed;
  }

  /** @returns {Promise<boolean>} whether the server will announce the next change */
  async #ask() {
    this.#connection ??= await this.#connect({
      message: (message) => this.#receive(message),
      closed: () => this.#lost(),
    }).catch(() => null);
    this.#due = false;
    const connection = this.#connection;
    if (!connection) return false;
    const topics = new Set([...this.#followers].flatMap((follower) => follower.topics));
    return new Promise((resolve) => {
      const limit = setTimeout(() => this.#answered?.(false), ANSWER_LIMIT_MS);
      this.#answered = (followed) => {
        clearTimeout(limit);
        this.#answered = null;
        resolve(followed);
      };
      connection.send({ type: "follow", topics: [...topics].slice(0, MOST_TOPICS) });
    });
  }

  /** @param {ServerMessage} message */
  #receive({ type }) {
    if (type === "changed") this.wake();
    else if (type === "following" || type === "error") this.#answered?.(type === "following");
  }

  #lost() {
    this.#connection = null;
    if (this.#answered) return this.#answered(false);
    this.#linked(false);
    return this.wake();
  }

  #hangUp() {
    this.#connection?.close();
    this.#connection = null;
  }

  /**
   * @param {number} ms
   * @returns {Promise<void>}
   */
  #rest(ms) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#stopWaiting = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * The wait is random, so that a room full of pages does not reconnect all at once.
 * @param {number} failures
 */
const retryMs = (failures) =>
  Math.min(LONGEST_RETRY_MS, GAP_MS * 2 ** failures) * (0.5 + Math.random() / 2);

/** Midnight UTC empties today's boards, and the server does not announce it. */
const quietMs = () => Math.min(CHECK_EVERY_MS, DAY_MS - ((Date.now() - 2 * GAP_MS) % DAY_MS));

/** @type {Changes | null} */
let shared = null;

/**
 * Calls `refresh` whenever one of the topics may have changed. While changes get through, the root
 * element has `data-changes="on"`, and otherwise `"off"`.
 * @param {string[]} topics
 * @param {Refresh} refresh
 */
export function follow(topics, refresh) {
  if (!shared) {
    shared = new Changes(
      connectToServer,
      () => document.hidden,
      (linked) => (document.documentElement.dataset.changes = linked ? "on" : "off"),
    );
    document.addEventListener("visibilitychange", () => shared?.wake());
    addEventListener("online", () => shared?.wake());
  }
  return shared.follow(topics, refresh);
}
