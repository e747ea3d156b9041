import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { mockTimers } from "../support/mock-timers.js";

let pages = 0;

/**
 * A page with a module of its own, and a network that the test plays. Each dial and each HTTP
 * request is listed in `tried`. A dial ends as `socket` says: "opens", "refused" or "silent".
 */
async function openPage(context) {
  const network = { http: true, socket: "opens", tried: [], afterRequest() {} };

  class WebSocket {
    constructor() {
      network.tried.push("dial");
      if (network.socket === "opens") queueMicrotask(() => this.onopen());
      if (network.socket === "refused") this.close();
    }

    close() {
      queueMicrotask(() => this.onclose({ code: 1006 }));
    }
  }

  const globals = { WebSocket, location: { origin: "http://arcade" }, navigator: { onLine: true } };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, configurable: true });
  }
  context.mock.method(globalThis, "fetch", async () => {
    network.tried.push("http");
    const ok = network.http;
    network.afterRequest();
    return { ok };
  });
  // A time limit passes as soon as nothing else is left to happen.
  context.mock.method(globalThis, "setTimeout", (run) => setImmediate(run));
  context.mock.method(globalThis, "clearTimeout", clearImmediate);

  const { connectToServer } = await import(`../../web-client/connection/socket.js?${++pages}`);
  const connect = () =>
    connectToServer({}).then(
      () => "open",
      ({ code }) => code,
    );
  return { network, connect };
}

describe("the connection to the server", () => {
  test("costs no HTTP request while dials succeed", async (context) => {
    const { network, connect } = await openPage(context);
    assert.deepEqual([await connect(), await connect()], ["open", "open"]);
    assert.deepEqual(network.tried, ["dial", "dial"]);
  });

  test("is dialled once in an outage, and again when HTTP answers", async (context) => {
    const { network, connect } = await openPage(context);
    Object.assign(network, { http: false, socket: "refused" });
    for (let tries = 0; tries < 3; tries++) assert.equal(await connect(), "server_down");
    assert.deepEqual(network.tried.splice(0), ["dial", "http", "http", "http"]);

    Object.assign(network, { http: true, socket: "opens" });
    assert.deepEqual([await connect(), await connect()], ["open", "open"]);
    assert.deepEqual(network.tried, ["http", "dial", "dial"]);
  });

  test("gets past dead connections that the browser kept from before", async (context) => {
    const { network, connect } = await openPage(context);
    Object.assign(network, { http: false, socket: "refused" });
    assert.equal(await connect(), "server_down");

    Object.assign(network, { http: true, socket: "opens" });
    for (const call of [1, 2, 3]) {
      globalThis.fetch.mock.mockImplementationOnce(() => new Promise(() => {}), call);
    }
    const timers = mockTimers(context, "Interval");
    const outcome = connect();
    timers.tick(3000);
    assert.equal(await outcome, "open");
  });

  test("opens if the server came back just after the first dial", async (context) => {
    const { network, connect } = await openPage(context);
    Object.assign(network, { socket: "refused", afterRequest: () => (network.socket = "opens") });
    assert.equal(await connect(), "open");
  });

  test("is called blocked if dials are refused while HTTP answers", async (context) => {
    const { network, connect } = await openPage(context);
    network.socket = "refused";
    assert.equal(await connect(), "socket_blocked");
  });

  test("is not called blocked if the server went down before the last dial", async (context) => {
    const { network, connect } = await openPage(context);
    Object.assign(network, { socket: "refused", afterRequest: () => (network.http = false) });
    assert.equal(await connect(), "server_down");
  });

  test("is not called blocked while the browser may be holding its dials back", async (context) => {
    const { network, connect } = await openPage(context);
    network.socket = "silent";
    assert.equal(await connect(), "socket_stalled");
  });
});
