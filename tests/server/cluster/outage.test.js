import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { actsIn, provenReplay } from "../../support/checked-server.js";
import { byScore, organise } from "../../support/checked-tournaments.js";
import { quitAtOnce } from "../../support/checked-traffic.js";
import { freeze } from "../../support/faults.js";
import { PASSWORD, usePostgres } from "../../support/postgres.js";
import { until } from "../../support/until.js";

const untilReady = ({ http }) =>
  until("it is ready", async () => (await http.attempt("GET /readyz")).status === 200);

describe("while PostgreSQL is down", { timeout: 120_000 }, () => {
  const postgres = usePostgres();

  async function during(work) {
    await postgres.stop({ crash: true });
    return work().finally(() => postgres.start());
  }

  it("nodes refuse what needs it, charge nothing for that, and recover", async (t) => {
    const nodes = await postgres.nodes(t, 2);
    const event = await organise(nodes[0].http, byScore());
    const start = event.start(await event.enter("Ada"));
    await during(async () => {
      for (const { http, connect } of nodes) {
        await http.refused("store_unavailable", "GET /readyz");
        await http.refused("store_unavailable", "POST players", { body: { name: "Bo" } });
        await (await connect()).refused("store_unavailable", start);
        await http.ok("GET /healthz");
        await http.ok("GET games");
      }
    });
    for (const [index, node] of nodes.entries()) {
      await untilReady(node);
      assert.equal((await node.play(start)).last.attempt, index + 1);
      assert.ok(!node.log().includes(PASSWORD), node.log());
    }
  });

  it("runs play on, and one that ends is stored afterwards, for all to see", async (t) => {
    const [owner, other] = await postgres.nodes(t, 2);
    const { token } = await owner.http.ok("POST players");
    const [ending, lasting] = await Promise.all(
      [1, 2].map(() => owner.play({ game: "2048", token })),
    );
    const [follower, spectator] = [await other.connect(), await other.connect()];
    await follower.ask({ type: "follow", topics: ["boards/2048"] }, "following");
    await spectator.ask({ type: "watch", run: lasting.run }, "watching");
    const answer = await during(async () => {
      for (const seat of [ending, lasting, ending, lasting]) await seat.move();
      return ending.socket.ask({ type: "quit" }, "ended", "error");
    });
    assert.deepEqual([answer.code, answer.run], ["store_unavailable", ending.run]);

    await follower.until("changed");
    await until(
      "it ranks",
      async () => (await other.http.attempt("GET leaderboards/2048")).body.size,
    );
    assert.deepEqual(actsIn(await provenReplay(other.http, ending.run)), ending.acts);
    await lasting.move();
    await lasting.socket.ask({ type: "quit" }, "ended");
    await spectator.until("ended");
    assert.deepEqual(actsIn(await provenReplay(other.http, lasting.run)), lasting.acts);
  });

  it("a node that comes back late catches up on what it missed", async (t) => {
    const [early, late] = await postgres.nodes(t, 2);
    const { token } = await early.http.ok("POST players");
    const follower = await late.connect();
    await follower.ask({ type: "follow", topics: ["boards/snake"] }, "following");
    const thaw = await during(() => freeze(late));
    await untilReady(early);
    const { run } = await quitAtOnce(t, early.url, token);
    thaw();

    await follower.until("changed");
    await untilReady(late);
    assert.equal((await late.http.ok("GET leaderboards/snake")).entries[0].run, run);
  });
});
