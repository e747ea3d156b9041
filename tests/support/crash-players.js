// Players who keep their own books of what a server told them, and hold the next one to those.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { actsIn } from "./checked-server.js";
import { BINARY } from "./server.js";

const INPUT_EVERY_MS = 40;
const SUBMIT_EVERY_MS = 200;
const MOST_INPUTS = 160;
export const ATTEMPTS = 100;

/** Each game's input of that `seq`. Neighbours differ, so a doubled one shows in the replay. */
export const MOVES = {
  pong: (seq) => ["aim", (seq * 37) % 500],
  breakout: (seq) => ["aim", (seq * 37) % 640],
  typing: (seq) => (seq % 2 ? ["char", 97 + (seq % 26)] : ["backspace"]),
  2048: (seq) => [["left", "down", "right", "up"][seq % 4]],
};

/** How often a replay must hold an input with that fate, as a pattern says it. */
const TIMES = { taken: "{1}", refused: "{0}", unanswered: "?" };

/** Plays one live run after another. `books` is shared by all players. */
export class LivePlayer {
  /** The run under way. */
  run = null;
  /** The runs that were `started` in the tournament, and how many starts got no answer. */
  attempts = [];
  unanswered = 0;

  constructor({ game, token, tournament, random, books }) {
    Object.assign(this, { game, token, tournament, random, books });
  }

  /** Takes its seat back, unless its run was stored just before the crash. */
  async comeBack(server, killedAt) {
    this.socket = await server.connect();
    const { run, books } = this;
    if (!run) return;
    const resume = { type: "resume", run: run.id, resume: run.resume };
    const resumed = await this.socket.ask(resume, "resumed", "error");
    if (resumed.type === "error") {
      const stored = await server.http.ok(`GET runs/${run.id}`);
      assert.equal(stored.state, "ended", `${run.id}: ${resumed.detail}`);
      this.#finish(stored);
      return;
    }
    assert.ok(resumed.ack <= run.inputs.length, `${run.id} has inputs that were never sent`);
    assert.ok(resumed.ack >= run.safe.ack, `${run.id} lost inputs that outlasted an earlier crash`);
    assert.ok(resumed.t >= run.safe.t, `${run.id} lost time that outlasted an earlier crash`);
    const lost = run.inputs.slice(resumed.ack);
    const oldest = lost.find(({ fate }) => fate !== "unanswered");
    books.resumed.push({
      gameMs: Math.max(0, run.t - resumed.t),
      inputAgeMs: oldest ? Math.max(0, killedAt - oldest.answeredAt) : 0,
    });
    Object.assign(run, { ack: resumed.ack, t: resumed.t, safe: resumed, quit: false });
    for (const input of lost) input.fate = "unanswered";
    // Those that the server has are sent again too, and must change nothing.
    for (const { message } of run.inputs.slice(Math.max(0, run.ack - 2))) this.socket.send(message);
  }

  /** Until the socket closes or, if it is `leaving`, its run has ended. */
  async play({ leaving = false } = {}) {
    const timer = setInterval(() => this.#act(leaving), INPUT_EVERY_MS);
    try {
      if (!this.run && !leaving) this.#start();
      while (this.run || !leaving) {
        const message = await this.socket.next();
        if (!message) break;
        this.#hear(message);
        if (message.type === "ended" && !leaving) this.#start();
      }
    } finally {
      clearInterval(timer);
    }
  }

  #start() {
    const { game, token } = this;
    const isAttempt = this.tournament && this.attempts.length + this.unanswered < ATTEMPTS;
    if (isAttempt) this.unanswered += 1;
    this.socket.send({ type: "start", game, token, ...(isAttempt && this.tournament) });
  }

  #act(leaving) {
    const { run } = this;
    if (!run || run.quit) return;
    if (leaving || run.inputs.length >= run.length) {
      run.quit = true;
      this.socket.send({ type: "quit" });
    } else {
      const seq = run.inputs.length + 1;
      const message = { type: "input", seq, act: MOVES[this.game](seq), at: run.t };
      run.inputs.push({ message, fate: "unanswered" });
      this.socket.send(message);
    }
  }

  #hear(message) {
    const { type, run: id, resume } = message;
    if (type === "started") {
      const length = Math.ceil(MOST_INPUTS * this.random() ** 2);
      this.run = { id, resume, length, inputs: [], ack: 0, t: 0, safe: { ack: 0, t: 0 } };
      if (!message.tournament) return;
      this.attempts.push(id);
      this.unanswered -= 1;
    } else if (type === "ended") {
      this.books.ended += 1;
      this.#finish(message);
    } else if (type === "error") {
      // An input or a quit may cross the end of its run.
      assert.equal(message.code, "no_run", message.detail);
    } else if ("ack" in message) {
      this.#noteAnswers(message);
    }
  }

  #noteAnswers({ t, ack, refused = [] }) {
    const { run } = this;
    for (const input of run.inputs.slice(run.ack, ack)) {
      Object.assign(input, { fate: "taken", answeredAt: performance.now() });
    }
    for (const [seq] of refused) run.inputs[seq - 1].fate = "refused";
    Object.assign(run, { t, ack });
  }

  #finish({ scores, pauses }) {
    const { id, inputs } = this.run;
    assert.equal(pauses, 0, `${id} was charged for a crash`);
    const sent = inputs.map(({ message, fate }) => `(?:${message.act};)${TIMES[fate]}`);
    const checkReplay = (replay) => {
      const held = actsIn(replay).map((act) => `${act};`);
      assert.match(held.join(""), new RegExp(`^${sent.join("")}$`));
    };
    this.books.stored.push({ id, score: scores[0], checkReplay });
    this.run = null;
  }
}

/** Takes a ticket, has the built-in bot play it, hands that in, and so on. */
export class Submitter {
  /** A run that has had no receipt yet. */
  #owed = null;

  constructor({ token, books }) {
    Object.assign(this, { token, books });
  }

  async comeBack({ http }) {
    this.http = http;
    if (this.#owed) await this.#handIn();
  }

  /** Until the server cannot be reached. */
  async play({ leaving = false } = {}) {
    if (leaving) return;
    const request = { token: this.token, body: { game: "snake", preset: "classroom" } };
    try {
      for (;;) {
        const { ticket, game, preset, seed } = await this.http.ok("POST tickets", request);
        const args = ["bot", game, "--preset", preset, "--seed", seed, "--out", "-"];
        const { stdout } = await promisify(execFile)(BINARY, args, { maxBuffer: 2 ** 25 });
        this.#owed = { ticket, replay: JSON.parse(stdout) };
        await this.#handIn();
        await pause(SUBMIT_EVERY_MS);
      }
    } catch (error) {
      // That is how fetch reports a broken connection.
      if (!(error instanceof TypeError && error.cause)) throw error;
    }
  }

  async #handIn() {
    const { run, score } = await this.http.ok("POST scores", {
      token: this.token,
      body: this.#owed,
    });
    this.#owed = null;
    this.books.receipts += 1;
    this.books.stored.push({ id: run, score });
  }
}
