#!/usr/bin/env node
// Plays one live run of Snake over WebSocket, by the server's clock.

import { parseArgs } from "node:util";

const USAGE = `node snake-bot.js [FLAGS]
  --server URL   default: $TICKPROOF_SERVER, or http://127.0.0.1:8080
  --token TOKEN  play on this account (default: $TICKPROOF_TOKEN)
  --name NAME    or sign up as a bot of this name; with neither, a name is made up
  --preset ID    default: the game's first
  --seconds N    quit after that much game time; Ctrl-C also quits, and keeps the score`;

/**
 * @typedef {[x: number, y: number]} Cell
 * @typedef {{width: number, height: number, body: Cell[], food: Cell, dir: string,
 *   turns: string[]}} View
 * @typedef {{type: "frame" | "correct", t: number, ack: number, view: View, over: boolean}} Frame
 * @typedef {{type: "ended", run: string, scores: number[], rank: number | null,
 *   best: number | null, board_size: number | null}} Ended
 * @typedef {{type: "error", code: string, detail: string}} Refusal
 * @typedef {{type: "started"} | Frame | Ended | Refusal} Message
 */

const STEPS = Object.entries({ up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] });

/**
 * Heads for the food, unless that leaves too little room.
 * @param {View} view
 */
function chooseHeading({ width, height, body, food, dir }) {
  // The tail moves out of the way.
  const blocked = new Set(body.slice(0, -1).map(String));

  /** @param {Cell} from */
  const exits = ([x, y]) =>
    STEPS.map(([heading, [dx, dy]]) => ({ heading, cell: /** @type {Cell} */ ([x + dx, y + dy]) }))
      .filter(({ cell }) => cell[0] >= 0 && cell[0] < width && cell[1] >= 0 && cell[1] < height)
      .filter(({ cell }) => !blocked.has(String(cell)));

  /**
   * Counts the cells in reach, up to plenty.
   * @param {Cell} start
   */
  function room(start) {
    const plenty = 2 * body.length;
    const seen = new Map([[String(start), start]]);
    for (const from of seen.values()) {
      if (seen.size >= plenty) return plenty;
      for (const { cell } of exits(from)) seen.set(String(cell), cell);
    }
    return seen.size;
  }

  const moves = exits(body[0]).map(({ heading, cell }) => ({
    heading,
    space: room(cell),
    distance: Math.abs(cell[0] - food[0]) + Math.abs(cell[1] - food[1]),
  }));
  moves.sort((a, b) => b.space - a.space || a.distance - b.distance);
  return moves[0]?.heading ?? dir;
}

/**
 * @param {string} server
 * @param {string | undefined} name
 * @returns {Promise<string>} the token of a new account, which is declared a bot
 */
async function signUp(server, name) {
  const reply = await fetch(`${server}/api/v1/players`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ name, bot: true }),
  }).catch(() => {
    throw new Error(`cannot reach ${server}`);
  });
  const answer = await reply.json();
  if (!reply.ok) throw new Error(`${answer.code}: ${answer.detail}`);
  console.error(`Signed up as ${answer.name}. To play on it again: --token=${answer.token}`);
  return answer.token;
}

/** @returns {Promise<typeof WebSocket>} */
async function findWebSocket() {
  if (globalThis.WebSocket) return globalThis.WebSocket;
  const ws = await import("ws").catch(() => {
    throw new Error("this Node has no WebSocket: use Node 22 or later, or install the ws package");
  });
  return /** @type {any} */ (ws.default);
}

/**
 * @param {WebSocket} socket one that is still connecting
 * @param {{token: string, preset?: string, untilMs: number}} options
 * @returns {Promise<Ended>}
 */
function play(socket, { token, preset, untilMs }) {
  let seq = 0;
  let quitting = false;

  /** @param {object} message */
  const send = (message) => socket.send(JSON.stringify(message));

  function quit() {
    if (!quitting) send({ type: "quit" });
    quitting = true;
  }

  /** @param {Frame} frame */
  function steer({ t, ack, view, over }) {
    if (over || quitting) return;
    if (t >= untilMs) {
      quit();
    } else if (ack === seq && view.turns.length === 0) {
      // No turn is on its way or waiting, so this view is the one to decide on.
      const heading = chooseHeading(view);
      // With `at`, a turn that arrives a little late still counts from the moment of that view.
      if (heading !== view.dir) send({ type: "input", seq: ++seq, act: [heading], at: t });
    }
  }

  return new Promise((resolve, reject) => {
    socket.onopen = () => send({ type: "start", game: "snake", preset, token, views: true });
    socket.onerror = () => reject(new Error(`the connection to ${socket.url} failed`));
    socket.onclose = () => reject(new Error("the connection closed before the run ended"));
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      switch (message.type) {
        case "started":
          process.once("SIGINT", quit);
          send({ type: "go" });
          break;
        case "frame":
        case "correct":
          steer(message);
          break;
        case "ended":
          resolve(message);
          break;
        case "error":
          // A last input or quit may cross the end of the run, and `ended` still follows.
          if (message.code !== "no_run") reject(new Error(`${message.code}: ${message.detail}`));
      }
    };
  });
}

async function main() {
  const text = /** @type {const} */ ({ type: "string" });
  const help = /** @type {const} */ ({ type: "boolean", short: "h" });
  const options = { server: text, token: text, name: text, preset: text, seconds: text, help };
  const flags = parseArgs({ options }).values;
  if (flags.help) {
    console.log(USAGE);
    return;
  }
  const untilMs = 1000 * Number(flags.seconds ?? Infinity);
  if (!(untilMs > 0)) throw new Error("--seconds must be a number above 0");
  if (flags.token && flags.name) throw new Error("give --token or --name, not both");

  const { TICKPROOF_SERVER, TICKPROOF_TOKEN } = process.env;
  const server = (flags.server ?? TICKPROOF_SERVER ?? "http://127.0.0.1:8080").replace(/\/+$/, "");
  if (!/^https?:\/\//.test(server)) throw new Error("--server must start with http:// or https://");
  const Socket = await findWebSocket();
  const given = flags.name ? undefined : (flags.token ?? TICKPROOF_TOKEN);
  const token = given || (await signUp(server, flags.name));

  const socket = new Socket(`${server.replace("http", "ws")}/api/v1/ws`);
  try {
    const ended = await play(socket, { token, preset: flags.preset, untilMs });
    const standing = `best ${ended.best}, rank ${ended.rank} of ${ended.board_size}`;
    console.log(`score ${ended.scores[0]}, ${ended.rank === null ? "not ranked" : standing}`);
    console.log(`${server}/runs/${ended.run}`);
  } finally {
    socket.close();
  }
}

main().catch((error) => {
  console.error(`snake-bot: ${error.message}`);
  process.exitCode = 1;
});
