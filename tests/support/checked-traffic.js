// Clients that hold all that they send and receive to the contract, and note what they covered.

import assert from "node:assert/strict";
import { on, once } from "node:events";
import { text as textOf } from "node:stream/consumers";
import WebSocket from "ws";
import { allows, assertDescribed, assertReply, assertRequest, findOperation } from "./contract.js";

export const ADMIN_TOKEN = "an-admin-token-for-the-tests-only";

/** What this process has seen go by. */
export const covered = {
  succeeded: new Set(),
  failed: new Set(),
  parameters: new Set(),
  problemCodes: new Set(),
  client: new Set(),
  server: new Set(),
  errorCodes: new Set(),
};

/** Fails with the names of those that were never seen. */
export function assertCovered(wanted, seen) {
  const missed = wanted.filter((each) => !seen.has(each));
  assert.deepEqual(missed, [], `never exercised: ${missed.join(", ")}`);
}

function note({ method, url }, status, body) {
  if (status >= 400) covered.problemCodes.add(body.code);
  const name = findOperation(method, url.pathname)?.operation.name;
  covered[status < 400 ? "succeeded" : "failed"].add(name);
  if (status >= 400) return;
  for (const key of url.searchParams.keys()) covered.parameters.add(`${name}?${key}`);
}

/**
 * A route is written as `GET /api/v1/games`, or without the prefix as `GET games`. The options
 * are `token`, `headers`, and a `body` to send as JSON or `raw` text to send as it is.
 * `fetcher` stands in for `fetch`.
 */
export function httpClient(serverUrl, fetcher = fetch) {
  function requestFor(route, { token, headers, body, raw } = {}) {
    const [method, address] = route.split(" ");
    const scheme = token && (token === ADMIN_TOKEN ? "adminToken" : "playerToken");
    const url = new URL(address, `${serverUrl}/api/v1/`);
    const text = raw ?? JSON.stringify(body);
    return { method, url, token, headers, scheme, body: raw ?? body, text };
  }

  async function send(request) {
    const reply = await fetcher(request.url, {
      method: request.method,
      body: request.text,
      headers: {
        ...(request.token && { Authorization: `Bearer ${request.token}` }),
        ...(request.text && { "Content-Type": "application/json" }),
        ...request.headers,
      },
    });
    const { status, headers } = reply;
    const body = assertReply(request, { status, headers, text: await reply.text() });
    note(request, status, body);
    return { status, headers, body };
  }

  async function expectProblem(code, request) {
    const { body } = await send(request);
    assert.equal(body?.code, code, `${request.method} ${request.url}: ${JSON.stringify(body)}`);
    return body;
  }

  return {
    /** Any reply that is documented will do. */
    attempt: (route, options) => send(requestFor(route, options)),

    /** A valid request that succeeds. Gives the reply's body. */
    async ok(route, options) {
      const request = requestFor(route, options);
      assertRequest(request);
      const { status, body } = await send(request);
      assert.ok(status < 300, `${route}: ${JSON.stringify(body)}`);
      return body;
    },

    /** A valid request that the server cannot grant. */
    refused(code, route, options) {
      const request = requestFor(route, options);
      assertRequest(request);
      return expectProblem(code, request);
    },

    /** A request that both the contract and the server refuse. */
    invalid(code, route, options) {
      const request = requestFor(route, options);
      assert.throws(() => assertRequest(request), assert.AssertionError, `${route} is allowed`);
      return expectProblem(code, request);
    },
  };
}

/** Naming the type's own schema makes for a failure that can be read. */
function assertMessage(side, message) {
  assertDescribed(`${side}-message#/$defs/${message.type}`, message);
  assertDescribed(`${side}-message`, message);
  covered[side].add(message.type);
}

/** A socket that is still connecting. */
export const dial = (serverUrl, { query = "", ...options } = {}) =>
  new WebSocket(`${serverUrl.replace("http", "ws")}/api/v1/ws${query}`, options);

function checkHandshake(socket, { statusCode: status, headers }, text = "") {
  const request = { method: "GET", url: new URL(socket.url) };
  const body = assertReply(request, { status, headers: new Headers(headers), text });
  note(request, status, body);
  return body;
}

/** Asks for a socket with these headers, and hangs up. Gives the problem's code, or `open`. */
export async function knock(serverUrl, headers) {
  const socket = dial(serverUrl, { headers });
  const [, refusal] = await Promise.race([
    once(socket, "open"),
    once(socket, "unexpected-response"),
  ]);
  const code = refusal ? checkHandshake(socket, refusal, await textOf(refusal)).code : "open";
  socket.on("error", () => {}).terminate();
  return code;
}

/** The socket is dropped when the test `t` ends. */
export async function openSocket(t, serverUrl) {
  const socket = dial(serverUrl);
  t.after(() => socket.terminate());
  const messages = on(socket, "message");
  let closeCode;
  socket.on("close", (code) => {
    closeCode = code;
    socket.emit("message", null);
  });
  const [[upgrade]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
  checkHandshake(socket, upgrade);

  /** The next message, or null for the close. */
  async function next() {
    const [text] = (await messages.next()).value;
    if (!text) return null;
    const message = JSON.parse(text);
    assertMessage("server", message);
    if (message.type === "error") covered.errorCodes.add(message.code);
    return message;
  }

  /** Reads on to a message of one of these types, or one that passes this test. */
  async function until(...wanted) {
    for (;;) {
      const message = await next();
      assert.ok(message, `the socket closed before ${wanted}`);
      if (wanted.some((each) => (each.call ? each(message) : each === message.type))) {
        return message;
      }
      assert.notEqual(message.type, "error", `waiting for ${wanted}: ${JSON.stringify(message)}`);
    }
  }

  function send(message) {
    assertMessage("client", message);
    socket.send(JSON.stringify(message));
  }

  return {
    next,
    until,
    send,
    drop: () => socket.terminate(),

    /** Reads on to the close. Gives its `code`, and what was `heard` on the way. */
    async untilClosed() {
      const heard = [];
      for (let message; (message = await next());) heard.push(message);
      return { code: closeCode, heard };
    },

    ask(message, ...wanted) {
      send(message);
      return until(...wanted);
    },

    /** A valid message that the server cannot carry out. */
    async refused(code, message) {
      send(message);
      assert.equal((await until("error")).code, code);
    },

    /** A message that both the contract and the server refuse. */
    async invalid(message) {
      const text = JSON.stringify(message);
      assert.ok(!allows("client-message", message), `${text} is allowed`);
      socket.send(text);
      assert.equal((await until("error")).code, "bad_message", text);
    },
  };
}

/** It lasts over a minute in any direction, so that a test need not hurry. */
export const SLOW_SNAKE = {
  game: "snake",
  config: { width: 256, height: 256, tick_ms: 500, speedup_ms: 0 },
};

/** A practice run of that. */
export const slowRun = (token) => ({ type: "start", token, ...SLOW_SNAKE });

/** Stores a live run that is quit at once, and gives its `ended`. */
export async function quitAtOnce(t, serverUrl, token) {
  const socket = await openSocket(t, serverUrl);
  await socket.ask({ type: "start", game: "snake", token }, "started");
  return socket.ask({ type: "quit" }, "ended");
}
