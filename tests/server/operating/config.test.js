import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { describe, it } from "node:test";
import { ownServer } from "../../support/checked-server.js";
import { byScore, organise } from "../../support/checked-tournaments.js";
import { knock } from "../../support/checked-traffic.js";
import { assertRefuses, jsonLines, outputOf, tickproof } from "../../support/command.js";
import { freePort } from "../../support/free-port.js";
import { temporaryFile, temporaryPath } from "../../support/server.js";

const fileOf = (...lines) => temporaryFile("arcade.conf", `${lines.join("\n")}\n`);

/** Which of its sources `--public-url` was taken from shows in a tournament's link. */
const hostInLinks = async ({ http }) =>
  new URL((await organise(http, byScore())).made.link).hostname;

describe("a config file", { timeout: 120_000 }, () => {
  it("sets what flags do, and the tokens", async (t) => {
    const [port, db] = [await freePort(), temporaryPath("with a space.db")];
    const [admin, metrics] = ["an#admin=token-from-the-file", "a-metrics-token-from-the-file"];
    const file = fileOf(
      "# The school's arcade",
      `port = ${port}`,
      "",
      `db = ${db}`,
      "  # Two lists",
      "trust-proxy = 192.0.2.1, 127.0.0.1",
      "allow-origin=https://a.example,https://b.example",
      "games = 2048, snake",
      "lan = false",
      `admin-token = ${admin}`,
      `metrics-token = ${metrics}`,
    );
    const env = { TICKPROOF_ADMIN_TOKEN: undefined };
    const server = await ownServer(t, { port: false, db: false, args: ["--config", file], env });
    const { http, url } = server;
    assert.equal(url, `http://127.0.0.1:${port}`);
    assert.ok(existsSync(db));
    assert.equal(await knock(url, { Origin: "https://b.example" }), "open");
    assert.deepEqual(
      (await http.ok("GET games")).games.map(({ id }) => id),
      ["2048", "snake"],
    );

    const headers = { "X-Forwarded-For": "203.0.113.7" };
    const { id } = await http.ok("POST players");
    await http.attempt(`POST admin/players/${id}/ban`, { token: admin, headers });
    const { body } = await http.attempt("GET admin/log", { token: admin });
    assert.equal(body.entries[0].address, "203.0.113.7");
    const scrape = { headers: { ...headers, Authorization: `Bearer ${metrics}` } };
    assert.equal((await fetch(`${url}/metrics`, scrape)).status, 200);
  });

  it("turns on a flag that takes no value", async (t) => {
    const server = await ownServer(t, { args: ["--config", fileOf("lan = true")] });
    assert.match(server.url, /^http:\/\/0\.0\.0\.0:/);
  });

  it("gives way to a variable, and that to a flag", async (t) => {
    const file = { TICKPROOF_CONFIG: fileOf("public-url = https://file.example") };
    const both = { ...file, TICKPROOF_PUBLIC_URL: "https://variable.example" };
    for (const [host, options] of Object.entries({
      "127.0.0.1": { args: ["--config", fileOf("# Nothing")], env: file },
      "file.example": { env: file },
      "variable.example": { env: both },
      "flag.example": { env: both, args: ["--public-url", "https://flag.example"] },
    })) {
      assert.equal(await hostInLinks(await ownServer(t, options)), host);
    }
  });

  it("has its list replaced by a flag's, not added to", async (t) => {
    const file = fileOf("allow-origin = https://a.example");
    const args = ["--config", file, "--allow-origin", "https://b.example"];
    const { url } = await ownServer(t, { args });
    assert.equal(await knock(url, { Origin: "https://a.example" }), "forbidden_origin");
    assert.equal(await knock(url, { Origin: "https://b.example" }), "open");
  });

  it("is read as Notepad saves it", async (t) => {
    const text = "\uFEFFpublic-url = https://file.example \r\n\r\nthreads\t=\t2";
    const server = await ownServer(t, { args: ["--config", temporaryFile("arcade.conf", text)] });
    assert.equal(await hostInLinks(server), "file.example");
  });

  it("is named, with the key, if a key or a value is wrong", () => {
    for (const line of [
      "prot = 8080",
      "threads = many",
      "threads = 2 # both cores",
      "log-level = loud",
      "log-format = xml",
      "lan = perhaps",
      "max-connections = 0",
      "trust-proxy = 127.0.0.1, proxy.example",
      "allow-origin = example.org",
      "public-url = arcade",
      "games = snake, chess",
    ]) {
      const file = fileOf("# Line 1", line);
      const args = ["serve", "--port", "0", "--config", file];
      assertRefuses(args, [file, line.split(" ")[0]], { cwd: temporaryPath("") });
    }
  });

  it("is named if it is missing or is no config, and gives no token away", () => {
    const secret = "a-token-that-must-stay-in-the-file";
    for (const file of [
      temporaryPath("missing.conf"),
      temporaryPath(""),
      fileOf(`admin-token ${secret}`),
      fileOf(`admin_tokn = ${secret}`),
      temporaryFile("mac.conf", `# Old line ends\radmin-token = ${secret}\r`),
    ]) {
      const args = ["serve", "--port", "0", "--config", file];
      const said = assertRefuses(args, [file], { cwd: temporaryPath("") });
      assert.ok(!said.includes(secret), said);
    }
  });
});

describe("what an operator reads", { timeout: 120_000 }, () => {
  it("has a log of one JSON object a line, whatever is logged", async (t) => {
    const db = temporaryPath('a "quoted"\\ name\n.db');
    const server = await ownServer(t, { db, args: ["--log-format=json", "--log-level=debug"] });
    await server.http.ok("GET games");
    await (await fetch(`${server.url}/%22%0A%FF\\`)).text();
    assert.equal(await server.stop(), 0);

    const lines = jsonLines(server.log());
    for (const { time, level, message } of lines) {
      assert.match(time, /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/);
      assert.match(level, /^(debug|info|warn|error)$/);
      assert.equal(typeof message, "string");
    }
    assert.ok(lines.some(({ message }) => message.includes('GET "/api/v1/games" 200')));
  });

  it("has the cause of a failed start, and a warning of a short token, in that log", async (t) => {
    const server = await ownServer(t, {
      args: ["--log-format=json"],
      env: { TICKPROOF_ADMIN_TOKEN: "x" },
    });
    const again = [
      "serve",
      "--log-format=json",
      "--db",
      temporaryPath("a.db"),
      "--port",
      server.port,
    ];
    const { status, stderr } = tickproof(again);
    assert.equal(status, 1);
    assert.match(jsonLines(stderr).at(-1).message, /the port is in use/);
    await server.stop();
    assert.match(server.log(), /admin token is short/);
  });

  it("has a warning of a mistyped variable, without its value", async (t) => {
    const known = { TICKPROOF_METRICS_TOKEN: "for-prometheus", TICKPROOF_TOKEN: "for-tickets" };
    const env = { TICKPROOF_ADMINTOKEN: "hush-hush", ...known };
    const server = await ownServer(t, { env });
    await server.stop();
    assert.deepEqual(server.log().match(/"\w+"(?= is set, but)/g), ['"TICKPROOF_ADMINTOKEN"']);
    assert.doesNotMatch(server.log(), /hush-hush/);
  });

  it("has the version", () => {
    assert.match(outputOf(["--version"]), /^tickproof \d+\.\d+\.\d+/);
  });
});
