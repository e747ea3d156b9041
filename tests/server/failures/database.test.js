import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { actsIn, ownServer } from "../../support/checked-server.js";
import { botRunOn, byScore, organise } from "../../support/checked-tournaments.js";
import { quitAtOnce } from "../../support/checked-traffic.js";
import { fillDisk, lockDatabase } from "../../support/faults.js";
import { until } from "../../support/until.js";

const FAULTS = { "a full disk": fillDisk, "a locked database": lockDatabase };

const logs = (server, words) => until(`it logs ${words}`, () => server.log().includes(words));

for (const [name, cause] of Object.entries(FAULTS)) {
  describe(name, { timeout: 120_000, concurrency: true }, () => {
    /** A server with a player who is in the middle of a run. */
    async function inPlay(t) {
      const server = await ownServer(t);
      const { token } = await server.http.ok("POST players");
      const seat = await server.play({ game: "2048", token });
      await seat.move();
      return { server, http: server.http, token, seat };
    }

    /** Does the work while the fault lasts, and waits for the server to be ready again. */
    async function during(server, work) {
      const mend = await cause(server);
      try {
        await server.http.refused("store_unavailable", "GET /readyz");
        return await work();
      } finally {
        await mend();
        await until("it is ready", async () => (await fetch(`${server.url}/readyz`)).ok);
      }
    }

    it("refuses writes, charges nothing for them, and goes on with reads", async (t) => {
      const { server, http, token } = await inPlay(t);
      const { run } = await quitAtOnce(t, server.url, token);
      const issued = await http.ok("POST tickets", { token, body: { game: "snake" } });
      const submission = { token, body: { ticket: issued.ticket, replay: botRunOn(issued) } };
      const event = await organise(http, byScore());
      const ada = await event.enter("Ada");
      const socket = await server.connect();
      const submitted = () => http.ok("GET leaderboards/snake?kind=submitted");

      await during(server, async () => {
        await http.refused("store_unavailable", "POST players", { body: { name: "Bo" } });
        await http.refused("store_unavailable", "POST scores", submission);
        await socket.refused("store_unavailable", { type: "start", game: "snake", token });
        await socket.refused("store_unavailable", event.start(ada));

        await http.ok("GET /healthz");
        await http.ok(`GET runs/${run}/replay`);
        await http.ok("GET players/me", { token });
        await event.ok("GET standings");
        assert.equal((await http.ok("GET leaderboards/snake")).entries[0].run, run);
        assert.equal((await submitted()).size, 0);
      });

      await http.ok("POST players", { body: { name: "Bo" } });
      const receipt = await http.ok("POST scores", submission);
      assert.equal((await submitted()).entries[0].run, receipt.run);
      assert.equal((await socket.ask(event.start(ada), "started")).attempt, 1);
    });

    it("claims no success for a run that ends, and stores it later as of then", async (t) => {
      const { server, http, seat } = await inPlay(t);
      const { replay, toldAt } = await during(server, async () => {
        await seat.move();
        const answer = await seat.socket.ask({ type: "quit" }, "ended", "error");
        assert.deepEqual([answer.code, answer.run], ["store_unavailable", seat.run]);
        const told = { replay: answer.replay, toldAt: Date.now() };
        assert.equal((await http.ok(`GET runs/${seat.run}`)).state, "playing");
        assert.equal((await http.ok("GET leaderboards/2048")).size, 0);
        return told;
      });
      assert.deepEqual(actsIn(replay), seat.acts);

      await until("it ranks", async () => (await http.ok("GET leaderboards/2048")).size === 1);
      await server.kill();
      const next = await server.restart();
      const stored = await next.http.ok(`GET runs/${seat.run}`);
      assert.ok(Date.parse(stored.finished_at) <= toldAt, stored.finished_at);
      assert.deepEqual(await next.http.ok(`GET runs/${seat.run}/replay`), replay);
    });

    it("holds the journal in memory, and writes it once it can", async (t) => {
      const { server, seat } = await inPlay(t);
      await during(server, async () => {
        await seat.move();
        await logs(server, "cannot write the journal");
        await seat.move();
      });
      await logs(server, "the journal is being written again");
      assert.equal(await server.stop(), 0);

      const { resumed } = await (await server.restart()).resume(seat);
      assert.deepEqual([resumed.ack, resumed.view], [3, seat.last.view]);
    });

    it("makes a stopping server say that it could not save, and exit with 1", async (t) => {
      const { server, seat } = await inPlay(t);
      const mend = await cause(server);
      // A limit goes with its process, but a lock has to be let go.
      if (cause === lockDatabase) t.after(mend);
      await seat.move();
      await logs(server, "cannot write the journal");
      assert.equal(await server.stop(), 1);
      assert.match(server.log(), /could not save/);
    });
  });
}
