// Scripted games on a real server: versions, faults, restarts and several nodes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { actsIn, ownServer, provenReplay } from "../../support/checked-server.js";
import { byScore, organise } from "../../support/checked-tournaments.js";
import { outputOf, tickproof } from "../../support/command.js";
import { usePostgres } from "../../support/postgres.js";
import { contentWith, edit, rulesWith } from "../../support/scripted-games.js";
import { temporaryFile } from "../../support/server.js";
import { until } from "../../support/until.js";

/** The bot's run on a ticket, by the rules in that folder. */
function botRun(ticket, folder) {
  const file = temporaryFile("ticket.json", JSON.stringify(ticket));
  return JSON.parse(
    outputOf(["bot", ticket.game, "--content", folder, "--ticket", file, "--out", "-"]),
  );
}

const handIn = ({ http }, token, ticket, folder) =>
  http.ok(`POST scores?ticket=${ticket.ticket}`, { token, body: botRun(ticket, folder) });

describe("a scripted game", { timeout: 240_000 }, () => {
  const postgres = usePostgres();

  it("keeps its runs, tickets, boards and tournaments through an edit", async (t) => {
    const [old, folder] = [contentWith({}, "lights"), contentWith({}, "lights")];
    const first = await ownServer(t, { args: ["--content", folder] });
    const { token } = await first.http.ok("POST players");
    const ticket = (more) =>
      first.http.ok("POST tickets", { token, body: { game: "lights", ...more } });
    const receipt = await handIn(first, token, await ticket(), old);
    const spare = await ticket();
    const event = await organise(
      first.http,
      byScore({ games: [{ game: "lights" }], play: "submitted" }),
    );
    await event.ok("POST join", { token, body: {} });
    const attempt = await ticket({ tournament: event.made.code });
    await first.stop();

    edit(join(folder, "lights/rules.js"), 'better: "lower"', 'better: "higher"');
    edit(join(folder, "lights/rules.js"), "2 * size", "3 * size");
    const server = await first.restart();
    const { http } = server;
    assert.notEqual((await http.ok("GET games/lights")).script, spare.script);
    assert.equal((await http.ok(`GET games/lights?script=${spare.script}`)).score.better, "lower");
    assert.equal((await provenReplay(http, receipt.run)).script, spare.script);
    assert.ok((await http.ok("POST playback", { body: { run: receipt.run } })).frames.length > 0);
    assert.equal(
      await http.ok(`GET scripts/${spare.script}`),
      readFileSync(join(old, "lights/rules.js"), "utf8"),
    );

    const { script } = await http.ok("GET games/lights");
    const forged = { token, body: botRun({ ...spare, script }, folder) };
    await http.refused("wrong_config", `POST scores?ticket=${spare.ticket}`, forged);
    const late = await handIn(server, token, spare, old);
    assert.equal(late.best, Math.min(receipt.score, late.score));
    assert.equal((await http.ok("GET leaderboards/lights?kind=submitted")).size, 0);

    await handIn(server, token, attempt, old);
    await http.ok(`POST tournaments/${event.made.id}/close`, { token: event.organiser });
    const input = JSON.stringify(await http.ok(`GET tournaments/${event.made.id}/export`));
    assert.match(
      tickproof(["audit", "-", "--content", folder], { input }).stdout,
      /unknown_script/,
    );
    assert.match(outputOf(["audit", "-", "--server", server.url], { input }), /^valid/);
    assert.match(outputOf(["audit", "-", "--content", old], { input }), /^valid/);
    await server.stop();

    const without = await server.restart({ args: [] });
    await provenReplay(without.http, receipt.run);
    assert.equal((await without.http.ok("GET games/lights")).script, script);
  });

  it("loses only the run that loops, hogs memory or throws", async (t) => {
    const troubles = ["for (;;);", "for (s.a = []; ; ) s.a.push(Array(9999).fill(1));", "null.x;"];
    const tick = troubles.map((trouble, at) => `if (s.sum === ${at + 1}) { ${trouble} }`).join(" ");
    const folder = contentWith({
      "rules.js": rulesWith(`tickMs: 20, tick(s, { t }) { s.t = t; ${tick} },`),
    });
    const server = await ownServer(t, { args: ["--content", folder] });
    const { token } = await server.http.ok("POST players");
    const start = async () => {
      const socket = await server.connect();
      await socket.ask({ type: "start", game: "count", token }, "started");
      return socket;
    };
    const bystander = await start();
    await bystander.ask({ type: "go" }, "frame");

    for (const [at, cause] of [/too long/, /out of memory/, /TypeError/].entries()) {
      const ended = await (
        await start()
      ).ask({ type: "input", seq: 1, act: ["add", at + 1] }, "ended");
      assert.deepEqual([ended.reason, ended.ranked, ended.rank], ["fault", [false], null]);
      assert.match(ended.fault, /^rules\.js:8: /);
      assert.match(ended.fault, cause);
      assert.equal((await server.http.ok(`GET runs/${ended.run}`)).fault, ended.fault);
      await provenReplay(server.http, ended.run);
    }
    const ended = await bystander.ask({ type: "quit" }, "ended");
    assert.deepEqual([ended.reason, ended.ranked], ["quit", [true]]);
    assert.match(server.log(), /ended with a fault: "rules\.js:8/);
  });

  it("stores no live run that its replay would not give again", async (t) => {
    // The quick check never comes this far, so only the replay shows the hidden counter.
    const hidden = `const next = ((n) => () => ++n)(0);`;
    const act = `act(s, [verb], { t }) {
      if (t % 250 === 0) return "wait";
      const n = next();
      if (verb === "odd") return "no"; s.sum = n; },`;
    const server = await ownServer(t, {
      args: ["--content", contentWith({ "rules.js": hidden + rulesWith(act) })],
    });
    const { token } = await server.http.ok("POST players");
    const socket = await server.connect();
    await socket.ask({ type: "start", game: "count", token }, "started");
    let seq = 0;
    for (const [action, wanted] of [
      [["odd"], "no"],
      [["add", 1], undefined],
    ]) {
      await until("it is taken", async () => {
        const { refused } = await socket.ask(
          { type: "input", seq: ++seq, act: action },
          ({ ack }) => ack === seq,
        );
        return refused?.[0][1] === wanted;
      });
    }
    assert.equal((await socket.ask({ type: "quit" }, "error")).code, "script_fault");
    assert.equal((await server.http.ok("GET leaderboards/count")).size, 0);
  });

  it("goes on after a crash, and on a node that was never given its folder", async (t) => {
    const [other] = await postgres.nodes(t, 1);
    const owner = await ownServer(t, {
      db: other.db,
      args: ["--content", contentWith({}, "lights")],
    });
    const { token } = await owner.http.ok("POST players");
    const seat = await owner.play({ game: "lights", token });
    for (let moves = 0; moves < 3; moves++) await seat.move();
    const { script } = await owner.http.ok("GET games/lights");
    await until(
      "the other node has the script",
      async () => (await other.http.attempt(`GET scripts/${script}`)).status === 200,
    );
    await owner.kill();

    await other.takeOver(seat);
    await seat.move();
    await seat.socket.ask({ type: "quit" }, "ended");
    assert.deepEqual(actsIn(await provenReplay(other.http, seat.run)), seat.acts);
  });
});
