import assert from "node:assert/strict";
import { it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { byScore, organise } from "../../support/checked-tournaments.js";
import { ADMIN_TOKEN, slowRun } from "../../support/checked-traffic.js";
import { runSql } from "../../support/faults.js";
import { until } from "../../support/until.js";

const DAY_MS = 86_400_000;

it("deletes old runs that no board, tournament or log holds", { timeout: 120_000 }, async (t) => {
  let server = await ownServer(t);
  const { token } = await server.http.ok("POST players");
  const event = await organise(server.http, byScore());
  const runs = {};
  for (const [name, start] of Object.entries({
    old: slowRun(token),
    recent: slowRun(token),
    voided: slowRun(token),
    ranked: { game: "snake", token },
    attempt: event.start(await event.enter("Ada")),
  })) {
    runs[name] = (await (await server.play(start)).socket.ask({ type: "quit" }, "ended")).run;
  }
  await server.http.ok(`POST admin/runs/${runs.voided}/void`, { token: ADMIN_TOKEN });
  await server.stop();
  const days = `CASE id WHEN '${runs.recent}' THEN 29 ELSE 31 END`;
  runSql(server, `UPDATE runs SET finished_at = finished_at - ${DAY_MS} * ${days}`);

  async function keptAfterSweep(args) {
    server = await server.restart({ args });
    await until("it has swept", () => server.log().includes("unranked runs deleted"));
    const kept = [];
    for (const [name, run] of Object.entries(runs)) {
      if ((await server.http.attempt(`GET runs/${run}`)).status === 200) kept.push(name);
    }
    await server.stop();
    return kept;
  }
  assert.deepEqual(await keptAfterSweep([]), ["recent", "voided", "ranked", "attempt"]);
  assert.deepEqual(await keptAfterSweep(["--keep-unranked", "7"]), ["voided", "ranked", "attempt"]);
});
