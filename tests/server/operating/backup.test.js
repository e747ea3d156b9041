import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { describe, it } from "node:test";
import { promisify } from "node:util";
import { actsIn, ownServer, provenReplay } from "../../support/checked-server.js";
import { quitAtOnce } from "../../support/checked-traffic.js";
import { assertRefuses, outputOf } from "../../support/command.js";
import { runSql } from "../../support/faults.js";
import { BINARY, temporaryFile, temporaryPath } from "../../support/server.js";
import { until } from "../../support/until.js";

const backup = (db, out) => ["backup", "--db", db, "--out", out];

describe("tickproof backup", { timeout: 120_000 }, () => {
  it("copies whole runs, and all that were stored, while the server writes", async (t) => {
    const server = await ownServer(t, { args: ["--no-rate-limits"] });
    const stored = [];
    let isCopying = true;
    async function write() {
      while (isCopying) {
        const { token } = await server.http.ok("POST players");
        const seat = await server.play({ game: "2048", token });
        stored.push((await seat.socket.ask({ type: "quit" }, "ended")).run);
      }
    }
    const copies = [];
    async function copy() {
      await until("runs are being stored", () => stored.length > 5);
      while (copies.length < 3) {
        const [db, before] = [temporaryPath("copy.db"), [...stored]];
        await promisify(execFile)(BINARY, backup(server.db, db));
        copies.push({ db, before });
      }
    }
    await Promise.all([write(), write(), copy().finally(() => (isCopying = false))]);

    for (const { db, before } of copies) {
      assert.deepEqual(readdirSync(dirname(db)), ["copy.db"]);
      const { http } = await ownServer(t, { db });
      const { entries } = await http.ok("GET leaderboards/2048?limit=200");
      for (const run of new Set([...before, ...entries.map((entry) => entry.run)])) {
        await provenReplay(http, run);
      }
    }
  });

  it("is restored by putting it in place, with a run that was under way", async (t) => {
    const first = await ownServer(t);
    const { token } = await first.http.ok("POST players");
    const kept = await quitAtOnce(t, first.url, token);
    const seat = await first.play({ game: "2048", token });
    await seat.move();
    const copy = temporaryPath("copy.db");
    outputOf(backup(first.db, copy));
    await seat.move();
    await seat.socket.ask({ type: "quit" }, "ended");
    const later = await quitAtOnce(t, first.url, token);
    assert.equal(await first.stop(), 0);

    copyFileSync(copy, first.db);
    const second = await first.restart();
    await provenReplay(second.http, kept.run);
    await second.http.refused("unknown_run", `GET runs/${later.run}`);
    assert.ok((await second.takeOver(seat)).ack <= 1);
    await seat.move();
    await seat.socket.ask({ type: "quit" }, "ended");
    assert.deepEqual(actsIn(await provenReplay(second.http, seat.run)), seat.acts);
  });

  it("is restored over a killed server's log, and the old database is kept whole", async (t) => {
    const first = await ownServer(t);
    const { token } = await first.http.ok("POST players");
    const kept = await quitAtOnce(t, first.url, token);
    const copy = temporaryPath("copy.db");
    outputOf(backup(first.db, copy));
    const later = await quitAtOnce(t, first.url, token);
    const restore = (from) => ["restore", from, "--db", first.db];
    assertRefuses(restore(copy), ["another server has it"]);
    await first.kill();

    const torn = temporaryFile("torn.db", readFileSync(copy).subarray(0, 20_000));
    for (const bad of [torn, temporaryPath("missing.db")]) assertRefuses(restore(bad), [bad]);
    assert.ok(existsSync(`${first.db}-wal`));
    assert.match(outputOf(restore(copy)), /\.replaced\n$/);
    const { http } = await first.restart();
    await provenReplay(http, kept.run);
    await http.refused("unknown_run", `GET runs/${later.run}`);
    await provenReplay((await ownServer(t, { db: `${first.db}.replaced` })).http, later.run);
  });

  it("is of a database that only its owner can read, be it new or old", async (t) => {
    const first = await ownServer(t);
    const files = ["", "-wal", "-shm"].map((ending) => first.db + ending);
    const modes = () => files.map((file) => statSync(file).mode & 0o777);
    assert.deepEqual(modes(), [0o600, 0o600, 0o600]);
    await first.kill();
    for (const file of files) chmodSync(file, 0o644);
    await first.restart();
    assert.deepEqual(modes(), [0o600, 0o600, 0o600]);
  });

  it("has what a killed server left in its log", async (t) => {
    const server = await ownServer(t);
    const { run } = await quitAtOnce(t, server.url, (await server.http.ok("POST players")).token);
    await server.kill();
    const db = temporaryPath("copy.db");
    outputOf(backup(server.db, db));
    await provenReplay((await ownServer(t, { db })).http, run);
  });

  it("finds the database by the server's config file, unless a flag names one", async (t) => {
    const server = await ownServer(t);
    const { id } = await server.http.ok("POST players");
    const config = ["--config", temporaryFile("arcade.conf", `port = 1\ndb = ${server.db}\n`)];
    const [db, missing] = [temporaryPath("copy.db"), temporaryPath("missing.db")];
    assertRefuses([...backup(missing, db), ...config], [missing]);
    outputOf(["backup", ...config, "--out", db]);
    await (await ownServer(t, { db })).http.ok(`GET players/${id}`);
  });

  it("overwrites nothing, and says if it cannot write", async (t) => {
    const server = await ownServer(t);
    for (const text of ["Last night's", ""]) {
      const out = temporaryFile("copy.db", text);
      assertRefuses(backup(server.db, out), [out]);
      assert.equal(readFileSync(out, "utf8"), text);
    }
    for (const out of [server.db, temporaryPath("no/such/folder.db")]) {
      assertRefuses(backup(server.db, out), [out]);
    }
    await server.http.ok("POST players");
  });

  it("refuses a database that is missing or is not ours, and leaves no file", () => {
    const [missing, foreign] = [temporaryPath("missing.db"), temporaryPath("foreign.db")];
    runSql({ db: foreign }, "CREATE TABLE recipes (name TEXT)");
    const text = temporaryFile("notes.txt", "Not a database at all. ".repeat(100));
    for (const db of [missing, foreign, text, temporaryFile("empty.db", "")]) {
      const out = temporaryPath("copy.db");
      assertRefuses(backup(db, out), [db]);
      assert.deepEqual(readdirSync(dirname(out)), []);
    }
    assert.ok(!existsSync(missing));
  });
});
