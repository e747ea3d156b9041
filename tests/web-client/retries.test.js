import { resetBrowser, server } from "../support/fake-browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { call } from "../../web-client/connection/api.js";
import { upload } from "../../web-client/connection/upload.js";
import { explainRefusal } from "../../web-client/play/lost-run.js";
import { Problem } from "../../web-client/protocol/problem.js";
import { detailOf, headlineOf } from "../../web-client/shell/notice.js";
import { mockTimers } from "../support/mock-timers.js";

const refusal = (status, code, retryAfter = "2") => [status, { code, detail: code, retryAfter }];

/** Gives the time of each try, and the reply or the problem's code. */
async function tried(context, request, ...refusals) {
  const clock = mockTimers(context, "Timeout");
  const [start, times] = [clock.now, []];
  resetBrowser();
  server.answer = () => refusals[times.push(clock.now - start) - 1] ?? [200, "done"];
  const outcome = request().catch(({ code }) => code);
  await clock.runAllAsync();
  return { times, outcome: await outcome };
}

const read = () => call("GET", "/games");
const signUp = () => call("POST", "/players", {});

test("a try waits for Retry-After, and by chance up to as long again", async (t) => {
  const chances = [0, 0.75];
  t.mock.method(Math, "random", () => chances.shift());
  const busy = refusal(503, "busy");
  assert.deepEqual(await tried(t, signUp, busy, busy), { times: [0, 2000, 5500], outcome: "done" });
});

test("a server that stays busy is asked five times", async (t) => {
  const { times, outcome } = await tried(t, read, ...Array(9).fill(refusal(503, "busy")));
  assert.deepEqual([times.length, outcome], [5, "busy"]);
});

for (const [name, request, outcome] of [
  ["a read", read, "done"],
  ["a playback", () => call("POST", "/playback", {}), "done"],
  ["an upload", () => upload("/scores", "{}"), "done"],
  ["an order with a key", () => call("POST", "/x", {}, "token", { idempotencyKey: "k" }), "done"],
  ["a sign-up", signUp, "store_unavailable"],
  ["a change of password", () => call("PUT", "/players/me/password", {}), "store_unavailable"],
]) {
  test(`${name} in doubt is ${outcome === "done" ? "" : "not "}repeated`, async (t) => {
    assert.equal((await tried(t, request, refusal(503, "store_unavailable"))).outcome, outcome);
  });
}

for (const [name, reply] of Object.entries({
  "a 429": refusal(429, "rate_limited"),
  "a 503 with a long wait": refusal(503, "busy", "60"),
  "a 503 with no Retry-After": refusal(503, "busy", null),
})) {
  test(`${name} is reported at once`, async (t) => {
    assert.deepEqual(await tried(t, read, reply), { times: [0], outcome: reply[1].code });
  });
}

test("a start over the disk quota is explained in the server's words", () => {
  const reply = { code: "rate_limited", limit: "stored_bytes", detail: "try again in 5 minutes" };
  const problem = explainRefusal(Problem.fromReply(reply));
  assert.equal(headlineOf(problem), "Too much was saved just now");
  assert.equal(detailOf(problem), "Try again in 5 minutes.");
});
