import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { byScore } from "../../support/checked-tournaments.js";
import { dial } from "../../support/checked-traffic.js";
import { lockDatabase, takeDescriptors } from "../../support/faults.js";
import { until } from "../../support/until.js";

/** A server with a run under way, which whatever the test does must leave playable. */
async function withBystander(t, options) {
  const server = await ownServer(t, options);
  // A connection that stayed open would count against the limits.
  const { token } = await server.http.ok("POST players", { headers: { Connection: "close" } });
  const seat = await server.play({ game: "2048", token });
  await seat.move();
  return { server, token, seat };
}

/** All that the server says to these requests, on a connection of their own. */
const exchange = ({ port }, requests) => text(connect(port, "127.0.0.1").end(requests));
const HEALTH = "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n";

/** A socket that is not held to the schemas, for speed. `errors` gathers those that it hears. */
async function plainSocket(t, { url }) {
  const socket = dial(url);
  t.after(() => socket.terminate());
  const errors = [];
  socket.on("message", (data) => data.includes('"error"') && errors.push(JSON.parse(data)));
  await once(socket, "open");
  const repeat = (count, message) => {
    for (let sent = 0; sent < count; sent += 1) socket.send(JSON.stringify(message));
  };
  return { socket, errors, repeat };
}

describe("past a limit", { timeout: 240_000 }, () => {
  // To check a virtual call it opens a pipe, and takes failing at that for a bad pointer.
  const skip = process.env.SANITIZERS?.includes("undefined") && "UBSan needs descriptors itself";
  it("with no descriptor left, open runs go on and new connections wait", { skip }, async (t) => {
    const { server, seat } = await withBystander(t);
    const mend = takeDescriptors(server);
    const waiting = exchange(server, HEALTH);
    await until("it says so", () => /cannot accept connections/.test(server.log()));
    await seat.move();
    await seat.socket.ask({ type: "quit" }, "ended");
    mend();
    assert.match(await waiting, /^HTTP\/1\.1 200/);
    await server.http.ok(`GET runs/${seat.run}/replay`);
  });

  it("a connection gets 503 and when to come back, until another closes", async (t) => {
    const { server, seat } = await withBystander(t, { args: ["--max-connections", "3"] });
    const others = [];
    // The sign-up's connection may still hold a place.
    const tryOne = () => server.connect().then((socket) => others.push(socket), String);
    await until("it is full", async () => (await tryOne()) === 2);
    const refusal = /^HTTP\/1\.1 503 .*Retry-After: \d+\r\n.*"code":"busy"/s;
    assert.match(await exchange(server, HEALTH), refusal);
    await seat.move();
    others[0].drop();
    await until("there is room", async () =>
      /^HTTP\/1\.1 200/.test(await exchange(server, HEALTH)),
    );
  });

  it("connections leave 64 descriptors free, so the server can still say no", async (t) => {
    const { server, seat } = await withBystander(t, { under: ["prlimit", "--nofile=150"] });
    const others = [];
    const tryOne = () => server.connect().then((socket) => others.push(socket), String);
    await until("it is full", async () => (await tryOne()) === 150 - 64 - 1);
    assert.match(await exchange(server, HEALTH), /^HTTP\/1\.1 503 .*"code":"busy"/s);
    await seat.socket.ask({ type: "quit" }, "ended");
    assert.doesNotMatch(server.log(), /cannot accept connections/);
  });

  it("a flood is refused, and then closed with 1008", async (t) => {
    const { server, seat } = await withBystander(t);
    const { socket, errors, repeat } = await plainSocket(t, server);
    const closed = once(socket, "close");
    for (let batch = 0; socket.readyState === socket.OPEN; batch += 1) {
      assert.ok(batch < 200, "the flood is never closed");
      repeat(500, { type: "ping", id: 1 });
      // The answer to this shows that the batch was read, so the flood never outruns the server.
      socket.ping();
      const read = Promise.race([once(socket, "pong"), closed]);
      await Promise.all([read, seat.socket.ask({ type: "ping", id: batch }, "pong")]);
    }
    assert.equal((await closed)[0], 1008);
    assert.deepEqual([...new Set(errors.map((error) => error.code))], ["rate_limited"]);
    await seat.move();
  });

  it("messages behind a start that is held up are refused", async (t) => {
    const { server, token } = await withBystander(t);
    const { errors, repeat } = await plainSocket(t, server);
    t.after(await lockDatabase(server));
    await until("one is refused", () => {
      repeat(1, { type: "start", game: "2048", token });
      repeat(257, { type: "ping", id: 1 });
      return errors.some(({ code, detail }) => code === "busy" && /waiting/.test(detail));
    });
  });

  it("a run takes 5,000 spectators, and tells the next that it is full", async (t) => {
    // One address has fewer connections than that.
    const { server, seat } = await withBystander(t, { args: ["--no-rate-limits"] });
    async function watch() {
      const { socket, repeat } = await plainSocket(t, server);
      repeat(1, { type: "watch", run: seat.run });
      const { type, code } = JSON.parse((await once(socket, "message"))[0]);
      return code ?? type;
    }
    for (let batch = 0; batch < 50; batch += 1) {
      const answers = await Promise.all(Array.from({ length: 100 }, watch));
      assert.deepEqual([...new Set(answers)], ["watching"]);
    }
    assert.equal(await watch(), "busy");
    await seat.move();
  });

  it("an address must wait to make tournaments, to verify and to start runs", async (t) => {
    const { server, token, seat } = await withBystander(t);

    /** The allowance refills meanwhile, so a slow machine may get through many more. */
    async function assertLimited(allowance, atOnce, meetsLimit) {
      let sent = atOnce;
      for (; !(await meetsLimit(atOnce)); sent += atOnce) assert.ok(sent < 10 * allowance);
      assert.ok(sent > allowance, `only ${sent} of ${allowance} were allowed`);
    }

    await assertLimited(60, 1, async () => {
      const { status } = await server.http.attempt("POST tournaments", { token, body: byScore() });
      return status === 429;
    });
    const verify = "POST /api/v1/verify HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\n{}";
    await assertLimited(6000, 500, async (count) =>
      /HTTP\/1\.1 429 .*?Retry-After: \d/s.test(await exchange(server, verify.repeat(count))),
    );
    await assertLimited(6000, 250, async (count) => {
      const { socket, errors, repeat } = await plainSocket(t, server);
      repeat(count, { type: "start", game: "none", token });
      while (errors.length < count) await once(socket, "message");
      return errors.some(({ code }) => code === "rate_limited");
    });
    await seat.move();
  });
});
