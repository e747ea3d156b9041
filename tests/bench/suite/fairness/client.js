// One address that talks to the server under test, and counts what it is refused.

import { once } from "node:events";
import { Agent, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

export const times = (count, make) =>
  Promise.all(Array.from({ length: count }, (_, at) => make(at)));

/** The server's refusal, by the name of its limit, or else by its code. */
export class Refusal extends Error {
  constructor({ limit, code, detail }, status, retryAfter) {
    super(`${limit ?? code}: ${detail}`);
    Object.assign(this, { why: limit ?? code, status, retryAfter });
  }
}

const lost = (error) => new Refusal({ code: "connection lost", detail: error?.message });

export class Client {
  /** How many pieces of work went through, and how many met each refusal. */
  served = 0;
  refused = {};
  closed = false;
  #markClosed;
  whenClosed = new Promise((resolve) => (this.#markClosed = resolve));
  #agent = new Agent({ keepAlive: true });
  #sockets = new Set();

  constructor(port, localAddress = "127.0.0.1") {
    this.port = port;
    this.localAddress = localAddress;
  }

  /** Counts the outcome, and gives undefined for a refusal. */
  async attempt(work) {
    try {
      const result = await work();
      this.served++;
      return result;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.closed) this.refused[error.why] = (this.refused[error.why] ?? 0) + 1;
      return undefined;
    }
  }

  /** Does the work over and over in this many lanes, until the client is closed or `enough`. */
  repeat(lanes, work, enough = () => false) {
    return times(lanes, async (lane) => {
      while (!this.closed && !enough()) {
        await this.attempt(() => work(lane));
        await sleep(1);
      }
    });
  }

  /** Gives the reply with its body unread. `write` sends the request's body. */
  open(method, path, { token, headers = {}, write = (sending) => sending.end() } = {}) {
    return new Promise((resolve, reject) => {
      if (this.closed) throw lost();
      const sending = request({
        agent: this.#agent,
        host: "127.0.0.1",
        port: this.port,
        localAddress: this.localAddress,
        method,
        path: `/api/v1/${path}`,
        headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
      });
      sending.on("error", (error) => reject(lost(error)));
      sending.on("response", (reply) => {
        reply.on("error", () => {});
        if (reply.statusCode < 300) return resolve(reply);
        const { statusCode, headers: said } = reply;
        const refusal = (text) => new Refusal(JSON.parse(text), statusCode, said["retry-after"]);
        return textOf(reply).then(refusal).then(reject, reject);
      });
      write(sending);
    });
  }

  #send(method, path, body, token, headers) {
    const whole = body === undefined || typeof body === "string" || Buffer.isBuffer(body);
    const write = (sending) => sending.end(whole ? body : JSON.stringify(body));
    return this.open(method, path, { token, headers, write });
  }

  async call(method, path, body, token) {
    const text = await textOf(await this.#send(method, path, body, token));
    return text && JSON.parse(text);
  }

  /** Reads a reply to its end as a browser would ask for it, and keeps none of it. */
  async drain(method, path, body, token) {
    const reply = await this.#send(method, path, body, token, { "Accept-Encoding": "gzip" });
    await once(reply.resume(), "end").catch((error) => Promise.reject(lost(error)));
  }

  signUp = (name) => this.call("POST", "players", { name });

  async connect() {
    if (this.closed) throw lost();
    const { port, localAddress } = this;
    const socket = new WebSocket(`ws://127.0.0.1:${port}/api/v1/ws`, { localAddress });
    this.#sockets.add(socket);
    socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket));
    await once(socket, "open").catch((error) => Promise.reject(lost(error)));
    return socket;
  }

  /** Gives a socket with a seat, and the message that seated it. */
  async seat(greeting) {
    const socket = await this.connect();
    try {
      const type = greeting.type === "resume" ? "resumed" : "started";
      return { socket, seated: await ask(socket, { type: "start", ...greeting }, type) };
    } catch (error) {
      socket.terminate();
      throw error;
    }
  }

  /** Starts a run, does `during` with its socket, quits, and gives `ended`. */
  async play(start, during = () => {}) {
    const { socket } = await this.seat(start);
    try {
      await during(socket);
      return await ask(socket, { type: "quit" }, "ended");
    } finally {
      socket.terminate();
    }
  }

  close() {
    this.closed = true;
    this.#markClosed();
    this.#agent.destroy();
    for (const socket of this.#sockets) socket.terminate();
  }
}

async function textOf(reply) {
  const parts = [];
  reply.on("data", (part) => parts.push(part));
  await once(reply, "end").catch((error) => Promise.reject(lost(error)));
  return String(Buffer.concat(parts));
}

export const tell = (socket, message) => socket.send(JSON.stringify(message));

/** Sends a message, and gives the next one of this type. */
export function ask(socket, message, type) {
  return new Promise((resolve, reject) => {
    if (socket.readyState !== WebSocket.OPEN) throw lost();
    const settle = (how, value) => {
      socket.off("message", hear).off("close", gone);
      how(value);
    };
    const gone = () => settle(reject, lost());
    const hear = (text) => {
      const heard = JSON.parse(text);
      if (heard.type === type) settle(resolve, heard);
      else if (heard.type === "error") settle(reject, new Refusal(heard));
    };
    socket.on("message", hear).on("close", gone);
    tell(socket, message);
  });
}

/** Asks for the first hint of a run of Deniable. */
export async function askHint(socket) {
  const { answer } = await ask(socket, { type: "input", seq: 1, act: ["hint"] }, "hint");
  if (!answer) throw new Refusal({ code: "no hint" });
}
