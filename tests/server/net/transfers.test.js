// Large uploads and replies: each address has its share, and a download comes whole.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { buffer, text } from "node:stream/consumers";
import { describe, it } from "node:test";
import { gunzipSync } from "node:zlib";
import { ownServer } from "../../support/checked-server.js";
import { quitAtOnce } from "../../support/checked-traffic.js";
import { runSql } from "../../support/faults.js";
import { until } from "../../support/until.js";

const MEBIBYTE = 1 << 20;
const [GREEDY, ORDINARY] = ["127.0.0.1", "127.0.0.2"];

/** Gives the reply once its header has come, with its body unread. */
async function ask(t, { port }, localAddress, path, { body, ...options } = {}) {
  const call = request({ host: "127.0.0.1", port, localAddress, path, agent: false, ...options });
  t.after(() => call.destroy());
  const [reply] = await once(call.end(body), "response");
  return reply.on("error", () => {});
}

async function gauge({ url }, name) {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  const line = metrics.split("\n").find((each) => each.startsWith(`tickproof_${name} `));
  return Number(line.split(" ").at(-1));
}

const requests = (server, route, status) =>
  gauge(server, `requests_total{route="${route}",status="${status}"}`);

/** A server with a stored replay of 16 MiB, which does not compress to less than half. */
async function withLargeReplay(t) {
  const server = await ownServer(t);
  const { token } = await server.http.ok("POST players");
  const { run } = await quitAtOnce(t, server.url, token);
  runSql(server, `UPDATE replays SET packed = NULL, body = hex(randomblob(${8 * MEBIBYTE}))`);
  return { server, path: `/api/v1/runs/${run}/replay` };
}

describe("large transfers", { timeout: 120_000 }, () => {
  it("a download comes whole: plain, gzipped, and over HTTP/1.0", async (t) => {
    const { server, path } = await withLargeReplay(t);
    const plain = await buffer(await ask(t, server, GREEDY, path));
    assert.equal(plain.length, 16 * MEBIBYTE);

    const zipped = await ask(t, server, GREEDY, path, { headers: { "Accept-Encoding": "gzip" } });
    assert.equal(zipped.headers["content-encoding"], "gzip");
    assert.ok(gunzipSync(await buffer(zipped)).equals(plain));

    const old = connect(server.port, "127.0.0.1");
    old.write(`GET ${path} HTTP/1.0\r\nConnection: keep-alive\r\n\r\n`);
    assert.ok((await text(old)).endsWith(`\r\n\r\n${plain}`));
    assert.equal(await text(await ask(t, server, GREEDY, path, { method: "HEAD" })), "");
  });

  it("requests are counted by route and by the status that was sent", async (t) => {
    const server = await ownServer(t);
    for (const path of ["runs/a", "runs/b", "nowhere"]) {
      await ask(t, server, GREEDY, `/api/v1/${path}`);
    }
    const headers = { "Content-Length": 40 * MEBIBYTE };
    await ask(t, server, GREEDY, "/api/v1/verify", { method: "POST", headers });
    assert.equal(await requests(server, "GET /api/v1/runs/*", 404), 2);
    assert.equal(await requests(server, "none", 404), 1);
    assert.equal(await requests(server, "none", 413), 1);
    assert.equal(await gauge(server, 'request_seconds_count{route="GET /api/v1/runs/*"}'), 2);
  });

  it("unread downloads stop at their address's share, which a hang-up frees", async (t) => {
    const { server, path } = await withLargeReplay(t);
    const unread = [];
    do unread.push(await ask(t, server, GREEDY, path));
    while (unread.at(-1).statusCode === 200 && unread.length < 20);
    const refusal = unread.pop();
    assert.equal(JSON.parse(await text(refusal)).limit, "reply_bytes");
    assert.equal(await requests(server, "GET /api/v1/runs/*/replay", 503), 1);
    assert.ok(refusal.headers["retry-after"]);
    assert.ok((await gauge(server, "reply_bytes")) <= 96 * MEBIBYTE);
    assert.equal((await buffer(await ask(t, server, ORDINARY, path))).length, 16 * MEBIBYTE);

    // The first has waited all this time, and is still whole.
    assert.equal((await buffer(unread[0])).length, 16 * MEBIBYTE);
    for (const reply of unread) reply.destroy();
    await until("all is freed", async () => (await gauge(server, "reply_bytes")) === 0);
  });

  it("stalled uploads stop at their address's share", async (t) => {
    const server = await ownServer(t);
    const body = Buffer.alloc(30 * MEBIBYTE, " ");
    for (let stalled = 0; stalled < 2; stalled += 1) {
      const socket = connect(server.port, "127.0.0.1").on("error", () => {});
      t.after(() => socket.destroy());
      socket.write(`POST /api/v1/verify HTTP/1.1\r\nContent-Length: ${body.length + 1}\r\n\r\n`);
      socket.write(body);
    }
    await until(
      "both are in",
      async () => (await gauge(server, "upload_bytes")) >= 2 * body.length,
    );

    const upload = { method: "POST", body: body.subarray(0, 8 * MEBIBYTE) };
    const verdictFor = async (address) =>
      JSON.parse(await text(await ask(t, server, address, "/api/v1/verify", upload)));
    assert.equal((await verdictFor(GREEDY)).limit, "upload_bytes");
    assert.equal((await verdictFor(ORDINARY)).code, "damaged");
  });
});
