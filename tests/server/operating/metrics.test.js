import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { botRunOn } from "../../support/checked-tournaments.js";
import { ADMIN_TOKEN, SLOW_SNAKE } from "../../support/checked-traffic.js";
import { fillDisk } from "../../support/faults.js";
import { until } from "../../support/until.js";

const METRICS_TOKEN = "a-metrics-token-for-the-tests-only";
const FORWARDED = { "X-Forwarded-For": "127.0.0.1" };

const TYPES = {
  tickproof_rooms: "gauge",
  tickproof_sockets: "gauge",
  tickproof_connections: "gauge",
  tickproof_queue_depth: "gauge",
  tickproof_tick_lateness_seconds: "histogram",
  tickproof_verification_seconds: "histogram",
  tickproof_store_seconds: "histogram",
  tickproof_verdicts_total: "counter",
  tickproof_store_failures_total: "counter",
  tickproof_broken_invariants_total: "counter",
};

const ask = ({ port }, headers) => fetch(`http://127.0.0.1:${port}/metrics`, { headers });
const bearer = (token) => ({ Authorization: `Bearer ${token}` });

async function statusFor(server, headers) {
  const reply = await ask(server, headers);
  assert.equal((await reply.text()).includes("tickproof_rooms"), reply.ok);
  return reply.status;
}

/** Gives the `types` by name, and the `values` by name and labels. Every line must be sound. */
async function scrape(server) {
  const reply = await ask(server);
  assert.match(reply.headers.get("Content-Type"), /^text\/plain/);
  const [types, values] = [{}, {}];
  for (const line of (await reply.text()).trimEnd().split("\n")) {
    const [, name, type] = /^# TYPE (\w+) (\w+)$/.exec(line) ?? [];
    if (name) types[name] = type;
    if (line.startsWith("#")) continue;
    const [, series, value] = /^(\w+(?:{(?:\w+="[^"]*",?)+})?) (\S+)$/.exec(line) ?? [];
    assert.ok(Number(value) >= 0 && !(series in values), line);
    values[series] = Number(value);
  }
  return { types, values };
}

const reaches = (server, series, test) =>
  until(`${series} is ${test}`, async () => test((await scrape(server)).values[series]));

describe("/metrics", { timeout: 120_000 }, () => {
  it("follows rooms, sockets and ticks", async (t) => {
    const server = await ownServer(t);
    const { values: idle } = await scrape(server);
    assert.deepEqual([idle.tickproof_rooms, idle.tickproof_sockets], [0, 0]);

    const { token } = await server.http.ok("POST players");
    const seat = await server.play({ ...SLOW_SNAKE, token });
    const spectator = await server.connect();
    await spectator.ask({ type: "watch", run: seat.run }, "watching");
    await seat.move();
    await reaches(server, "tickproof_tick_lateness_seconds_count", (count) => count > 0);
    const { values: busy } = await scrape(server);
    assert.deepEqual([busy.tickproof_rooms, busy.tickproof_sockets], [1, 2]);
    assert.ok(busy.tickproof_connections > 2);

    await seat.socket.ask({ type: "quit" }, "ended");
    await reaches(server, "tickproof_rooms", (rooms) => rooms === 0);
    for (const socket of [seat.socket, spectator]) socket.drop();
    await reaches(server, "tickproof_sockets", (sockets) => sockets === 0);
  });

  it("counts verdicts, of files and of scores, and the store's work and failures", async (t) => {
    const server = await ownServer(t);
    const { http } = server;
    const { token } = await http.ok("POST players");
    const issued = await http.ok("POST tickets", { token, body: { game: "snake" } });
    const replay = botRunOn(issued);
    const boast = { ...replay, scores: [replay.scores[0] + 1] };
    for (const each of [boast, replay]) {
      await http.attempt("POST verify", { body: each });
      await http.attempt("POST scores", { token, body: { ticket: issued.ticket, replay: each } });
    }
    assert.equal((await scrape(server)).values.tickproof_store_failures_total, 0);
    const mend = fillDisk(server);
    await http.refused("store_unavailable", "POST players");
    mend();

    const { types, values } = await scrape(server);
    assert.deepEqual(types, { ...types, ...TYPES });
    assert.equal(values['tickproof_verdicts_total{verdict="valid"}'], 2);
    assert.equal(values['tickproof_verdicts_total{verdict="wrong_score"}'], 2);
    assert.equal(values.tickproof_verification_seconds_count, 4);
    assert.equal(values['tickproof_verification_seconds_bucket{le="+Inf"}'], 4);
    assert.ok(values.tickproof_store_failures_total > 0);
    for (const access of ["read", "write"]) {
      assert.ok(values[`tickproof_store_seconds_count{access="${access}"}`] > 0, access);
    }
    assert.match(Object.keys(values).join("\n"), /^tickproof_queue_depth{pool="\w+"}$/m);
  });

  for (const [who, args, headers] of [
    ["a proxy on loopback", [], FORWARDED],
    ["a trusted proxy", ["--trust-proxy", "127.0.0.1"], FORWARDED],
    ["anybody, once the server is on the network", ["--host", "0.0.0.0"], {}],
  ]) {
    it(`needs a token from ${who}`, async (t) => {
      const server = await ownServer(t, { args, env: { TICKPROOF_METRICS_TOKEN: METRICS_TOKEN } });
      const withToken = (token) => statusFor(server, { ...headers, ...bearer(token) });
      assert.equal(await statusFor(server, headers), 401);
      assert.equal(await withToken(METRICS_TOKEN.slice(0, -1)), 401);
      assert.equal(await withToken(METRICS_TOKEN), 200);
      assert.equal(await withToken(ADMIN_TOKEN), 200);
    });
  }

  it("has a token that is no admin's", async (t) => {
    const { http } = await ownServer(t, { env: { TICKPROOF_METRICS_TOKEN: METRICS_TOKEN } });
    assert.equal((await http.attempt("GET admin/log", { token: METRICS_TOKEN })).status, 401);
  });

  it("is not opened by an empty token, where none is set", async (t) => {
    const env = { TICKPROOF_ADMIN_TOKEN: undefined, TICKPROOF_METRICS_TOKEN: "" };
    const server = await ownServer(t, { env });
    assert.equal(await statusFor(server, FORWARDED), 401);
    assert.equal(await statusFor(server, { ...FORWARDED, ...bearer("") }), 401);
  });

  it("is open to all with --public-metrics", async (t) => {
    const server = await ownServer(t, { args: ["--host", "0.0.0.0", "--public-metrics"] });
    assert.equal(await statusFor(server, FORWARDED), 200);
  });
});
