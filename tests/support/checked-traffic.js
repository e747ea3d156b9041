// Clients that hold all that they send and receive to the contract, and note what they covered.

import assert from "node:assert/strict";
import { on, once } from "node:events";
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
 * are `token`, and a `body` to send as JSON or `raw` text to send as it is.
 */
export function httpClient(serverUrl) {
  function requestFor(route, { token, body, raw } = {}) {
    const [method, address] = route.split(" ");
    const scheme = token && (token === ADMIN_TOKEN ? "adminToken" : "playerToken");
    const url = new URL(address, `${serverUrl}/api/v1/`);
    return { method, url, token, scheme, body: raw ?? body, text: raw ?? JSON.stringify(body) };
  }

  async function send(request) {
    const reply = await fetch(request.url, {
      method: request.method,
      body: request.text,
      headers: {
        ...(request.token && { Authorization: `Bearer ${request.token}` }),
        ...(request.text && { "Content-Type": "application/json" }),
      },
    });
    const { status, headers } = reply;
    const body = assertReply(request, { status, headers, text: await reply.text() });
    note(request, status, body);
    return { status, body };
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

/** The socket is dropped when the test `t` ends. */
export async function openSocket(t, serverUrl) {
  const url = new URL("/api/v1/ws", serverUrl);
  const socket = new WebSocket(url.href.replace("http", "ws"));
  t.after(() => socket.terminate());
  const messages = on(socket, "message");
  socket.on("close", () => socket.emit("message", null));
  const [[upgrade]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
  const request = { method: "GET", url };
  const status = upgrade.statusCode;
  assertReply(request, { status, headers: new Headers(upgrade.headers), text: "" });
  note(request, status);

  /** Reads on to a message of one of these types, or one that passes this test. */
  async function until(...wanted) {
    for (;;) {
      const [text] = (await messages.next()).value;
      assert.ok(text, `the socket closed before ${wanted}`);
      const message = JSON.parse(text);
      assertMessage("server", message);
      if (message.type === "error") covered.errorCodes.add(message.code);
      if (wanted.some((each) => (each.call ? each(message) : each === message.type))) {
        return message;
      }
      assert.notEqual(message.type, "error", `waiting for ${wanted}: ${text}`);
    }
  }

  function send(message) {
    assertMessage("client", message);
    socket.send(JSON.stringify(message));
  }

  return {
    until,
    send,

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

/** A practice run that lasts over a minute with no steering, so that a test need not hurry. */
export const slowRun = (token) => ({
  type: "start",
  game: "snake",
  token,
  config: { width: 256, tick_ms: 500, speedup_ms: 0 },
});

/** Stores a live run that is quit at once, and gives its `ended`. */
export async function quitAtOnce(t, serverUrl, token) {
  const socket = await openSocket(t, serverUrl);
  await socket.ask({ type: "start", game: "snake", token }, "started");
  return socket.ask({ type: "quit" }, "ended");
}
