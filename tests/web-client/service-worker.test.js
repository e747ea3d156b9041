import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { runInNewContext } from "node:vm";
import FakeTimers from "@sinonjs/fake-timers";

const SOURCE = readFileSync(new URL("../../web-client/service-worker.js", import.meta.url), "utf8");
const ORIGIN = "https://arcade.example";
const ON_DEVICE = `${ORIGIN}/play/snake?on=device`;

/** Gives a function that opens a page, and tells what had come of that after `ms`. */
function startWorker(fetch, kept = ["/index.html", "/api/v1/games/snake"]) {
  const clock = FakeTimers.createClock();
  const listeners = {};
  runInNewContext(SOURCE, {
    self: { addEventListener: (type, listener) => (listeners[type] = listener) },
    location: { origin: ORIGIN },
    caches: {
      match: async (path) => (kept.includes(path) ? `copy of ${path}` : undefined),
      open: async () => ({ keys: async () => kept.map((path) => ({ url: ORIGIN + path })) }),
    },
    Response: { redirect: (url) => `go to ${url}` },
    setTimeout: clock.setTimeout,
    fetch: () => fetch(clock),
    URL,
  });
  return async (url, ms) => {
    let shown = "nothing";
    const respondWith = (reply) => reply.then((response) => (shown = response.body ?? response));
    listeners.fetch({ request: { method: "GET", mode: "navigate", url }, respondWith });
    await clock.tickAsync(ms);
    return shown;
  };
}

const answersAfter = (ms, status) => (clock) =>
  new Promise((resolve) => clock.setTimeout(() => resolve({ status, body: "the server's" }), ms));

describe("the service worker", () => {
  const outages = {
    hangs: () => new Promise(() => {}),
    fails: () => Promise.reject(new TypeError("offline")),
    "ends at a proxy": answersAfter(10, 502),
  };
  for (const [outage, fetch] of Object.entries(outages)) {
    test(`leads to a kept game, after one wait at most, when the network ${outage}`, async () => {
      const open = startWorker(fetch);
      for (const path of ["/", "/play/snake"]) {
        assert.equal(await open(ORIGIN + path, 5000), `go to ${ON_DEVICE}`);
        assert.equal(await open(ON_DEVICE, 20), "copy of /index.html");
      }
    });
  }

  test("gives the server's page if it comes in time, or if no game is kept", async () => {
    assert.equal(await startWorker(answersAfter(4000, 200))(`${ORIGIN}/`, 4000), "the server's");
    const open = startWorker(answersAfter(9000, 200));
    assert.equal(await open(`${ORIGIN}/play/flappy`, 9000), "the server's");
  });
});
