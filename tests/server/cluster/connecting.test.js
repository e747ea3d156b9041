import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { describe, it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { quitAtOnce } from "../../support/checked-traffic.js";
import { assertRefuses, outputOf, tickproof } from "../../support/command.js";
import { freePort } from "../../support/free-port.js";
import { PASSWORD, psql, usePostgres } from "../../support/postgres.js";
import { temporaryFile, temporaryPath } from "../../support/server.js";

const serve = (...flags) => ["serve", "--port", "0", ...flags];

/** No half of such a password may be printed. */
const around = (middle) => `Sesame${middle}Barley`;
const assertKeepsSecret = (said) => assert.doesNotMatch(said, /Sesame|Barley/i);

describe("--db postgres://", { timeout: 120_000 }, () => {
  const postgres = usePostgres();

  /** A stopped server's file, with one run in it. */
  async function playedFile(t) {
    const server = await ownServer(t);
    await quitAtOnce(t, server.url, (await server.http.ok("POST players")).token);
    await server.stop();
    return server.db;
  }

  it("says why it cannot connect", async () => {
    const url = await postgres.newDatabase();
    for (const [wrong, cause] of [
      [url.replace(PASSWORD, "wrong"), /password authentication failed/],
      [url.replace(`:${PASSWORD}`, ""), /password/],
      [`${url}x`, /does not exist/],
      [url.replace(`:${postgres.port}`, `:${await freePort()}`), /refused/],
      [`${url}?colour=red`, /unknown parameter/],
    ]) {
      const said = assertRefuses(serve("--db", wrong), [cause]);
      assert.ok(!said.includes(PASSWORD), said);
    }
  });

  it("leaves another program's database as it is", async () => {
    const url = await postgres.newDatabase();
    await psql(url, "CREATE TABLE invoices (total int)");
    assertRefuses(serve("--db", url), ["another program"]);
    assert.equal(
      await psql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"),
      "invoices",
    );
  });

  it("takes a URL with no scheme for a mistake, and not for a file", () => {
    for (const url of [`ada:${PASSWORD}@127.0.0.1:5432`, `ada:${PASSWORD}@127.0.0.1/arcade`]) {
      assert.ok(!assertRefuses(serve("--db", url), ["postgres://"]).includes(PASSWORD));
    }
  });

  it("takes a password of any characters, escaped, and logs none of it", async (t) => {
    const password = around("@/#%?: é");
    const url = await postgres.newDatabase(password);
    const escaped = encodeURIComponent(password);
    const inQuery = `${url.replace(`:${escaped}`, "")}?password=${escaped}`;
    const verbose = ["--log-level", "debug"];
    for (const options of [
      { db: url, args: verbose },
      { db: inQuery.replace("postgres:", "postgresql:"), args: verbose },
      { db: false, args: [...verbose, "--config", temporaryFile("arcade.conf", `db = ${url}`)] },
    ]) {
      const server = await ownServer(t, options);
      await server.http.ok("POST players");
      assert.equal(await server.stop(), 0);
      assertKeepsSecret(server.log());
    }
    assert.equal(await psql(url, "SELECT count(*) FROM players"), "3");
  });

  it("prints no password, however it is mistyped and wherever it is put", async (t) => {
    const url = await postgres.newDatabase();
    const bare = url.replace(`:${PASSWORD}`, "");
    const wrong = url.replace(PASSWORD, around(""));
    const file = await playedFile(t);
    const config = (line) => serve("--config", temporaryFile("arcade.conf", line));
    // libpq may take a part of the password for the host. It must still ask nobody else.
    const env = { PGHOSTADDR: "127.0.0.1", PGPORT: String(postgres.port) };

    const mistyped = [
      ...[..."@/#%?: ", "@/", "/@", "%00", "?a=", "'", '"'].map((middle) =>
        url.replace(PASSWORD, around(middle)),
      ),
      ...["", "%", "&", "=", "@"].map((middle) => `${bare}?password=${around(middle)}`),
      `${wrong}?sslmode`,
      wrong.replace("127.0.0.1", "[127.0.0.1"),
      wrong.replace("postgres://", "postgress://"),
      wrong.replace("postgres://", "POSTGRES://"),
      wrong.replace("postgres://", "postgres:/"),
      ` ${wrong}`,
    ];
    const attempts = mistyped.flatMap((each) => [
      serve("--db", each),
      config(`db = ${each}`),
      ["copy", "--db", file, "--to", each],
      serve(each),
    ]);
    attempts.push(
      [wrong],
      serve(`--database=${wrong}`),
      config(wrong),
      config(`database = ${wrong}`),
      ["backup", "--db", wrong, "--out", temporaryPath("copy.db")],
      ["copy", "--db", wrong, "--to", file],
      ["copy", file, wrong],
    );
    const cwd = temporaryPath("");
    const leaks = attempts.flatMap((args) => {
      const { status, stdout, stderr } = tickproof(args, { env, cwd, timeout: 30_000 });
      assert.ok([1, 2].includes(status), `${args.join(" ")} exited with ${status}`);
      return /Sesame|Barley/i.test(stdout + stderr) ? [`${args.join(" ")}: ${stderr}`] : [];
    });
    assert.deepEqual(leaks, []);
  });

  it("is filled by `copy` once, and not over players", async (t) => {
    const [file, url] = [await playedFile(t), await postgres.newDatabase()];
    assert.ok(!outputOf(["copy", "--db", file, "--to", url]).includes(PASSWORD));
    assertRefuses(["copy", "--db", await playedFile(t), "--to", url], [/players/]);
    assert.equal(await psql(url, "SELECT count(*) FROM runs"), "1");
  });

  it("is filled by `copy` after a node has been tried on it", async (t) => {
    const [tried] = await postgres.nodes(t, 1);
    await tried.stop();
    outputOf(["copy", "--db", await playedFile(t), "--to", tried.db]);
    const { http } = await tried.restart();
    assert.equal((await http.ok("GET leaderboards/snake")).size, 1);
    await http.ok("GET tournaments/DAILY");
  });

  it("is not filled from a file that is missing", async () => {
    const missing = temporaryPath("missing.db");
    assertRefuses(["copy", "--db", missing, "--to", await postgres.newDatabase()], [missing]);
    assert.ok(!existsSync(missing));
  });
});
