import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { byScore, organise } from "../../support/checked-tournaments.js";
import { quitAtOnce } from "../../support/checked-traffic.js";
import { assertRefuses } from "../../support/command.js";
import { psql, usePostgres } from "../../support/postgres.js";
import { until } from "../../support/until.js";

const untilReadiness = ({ http }, status) =>
  until(`/readyz is ${status}`, async () => (await http.attempt("GET /readyz")).status === status);

describe("a node whose PostgreSQL is not what it was", { timeout: 180_000 }, () => {
  const postgres = usePostgres();

  it("says so when commits wait for a standby, still reads, and recovers", async (t) => {
    const [node] = await postgres.nodes(t, 1);
    const awaitStandby = (name) =>
      postgres.asSuperuser(
        `ALTER SYSTEM SET synchronous_standby_names = '${name}'`,
        "SELECT pg_reload_conf()",
      );
    await awaitStandby("missing");
    try {
      await untilReadiness(node, 503);
      await until("the log says so", () =>
        /PostgreSQL (has not answered|is not answering)/.test(node.log()),
      );
      const crowd = Array.from({ length: 40 }, () =>
        node.http.refused("store_unavailable", "POST players"),
      );
      await Promise.all(crowd);
      await node.http.ok("GET leaderboards/snake");
    } finally {
      await awaitStandby("");
    }
    await untilReadiness(node, 200);
  });

  it("forgets what a standby that takes over never had", async (t) => {
    const [node] = await postgres.nodes(t, 1);
    const event = await organise(node.http, byScore());
    await event.enter("Ada");
    await quitAtOnce(t, node.url, (await node.http.ok("POST players")).token);
    assert.equal((await node.http.ok("GET leaderboards/snake")).size, 1);
    assert.equal((await event.ok("GET entrants")).entrants.length, 1);

    await psql(
      node.db,
      "DELETE FROM rankings",
      "DELETE FROM runs",
      "DELETE FROM entrants",
      "UPDATE tournaments SET version = 0, size = 0",
    );
    await postgres.restart();
    const entrants = `GET tournaments/${event.made.id}/entrants`;
    await until(
      "the tournament is empty",
      async () => (await node.http.attempt(entrants)).body.entrants?.length === 0,
    );
    assert.equal((await node.http.ok("GET leaderboards/snake")).size, 0);
  });

  it("warns of a node with other games, and lets no schema change under it", async (t) => {
    const [node] = await postgres.nodes(t, 1);
    const other = await ownServer(t, { db: node.db, args: ["--games", "snake"] });
    for (const each of [node, other]) {
      await until("it has noticed", () => each.log().includes("offers other games or content"));
    }

    await psql(node.db, "UPDATE tickproof_schema SET version = version + 1");
    await untilReadiness(node, 503);
    await until("the log says so", () => node.log().includes("has changed its schema"));
  });

  it("is not upgraded while a node of the older release lives", async (t) => {
    const db = await postgres.newDatabase();
    await (await ownServer(t, { db })).stop();
    await psql(
      db,
      "UPDATE tickproof_schema SET version = version - 1",
      "DROP TABLE nodes",
      `CREATE VIEW nodes AS
       SELECT 'old' AS id, extract(epoch FROM clock_timestamp())::bigint AS beats`,
    );
    assertRefuses(["serve", "--port", "0", "--db", db], ["stop them all"]);
  });
});
