import assert from "node:assert/strict";
import { chmodSync, copyFileSync } from "node:fs";
import { dirname } from "node:path";
import { after, before, describe, it } from "node:test";
import { tickproof } from "../../support/command.js";
import { BINARY, startServer, temporaryPath } from "../../support/server.js";

function assertFailsInOneLine({ status, stdout, stderr }, cause) {
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  assert.match(stderr, /^tickproof: .*\n$/);
  assert.match(stderr, cause);
}

/** Root may write anywhere, so it runs a copy of the binary as nobody. */
function withoutPrivileges() {
  if (process.getuid() !== 0) return {};
  const binary = temporaryPath("tickproof");
  copyFileSync(BINARY, binary);
  chmodSync(dirname(binary), 0o755);
  return { binary, uid: 65534, gid: 65534 };
}

describe("tickproof serve", () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  it("listens on loopback unless told otherwise", () => {
    assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+$/);
  });

  it("says in one line that its port is in use", () => {
    const args = ["serve", "--port", String(server.port), "--db", temporaryPath("other.db")];
    assertFailsInOneLine(tickproof(args), new RegExp(`port ${server.port}: the port is in use`));
  });

  it("says in one line that another server has its database", () => {
    const args = ["serve", "--port", "0", "--db", server.db];
    assertFailsInOneLine(tickproof(args), /another server has it/);
  });

  it("says in one line that its database cannot be made", () => {
    for (const db of ["/no/such/folder/x.db", temporaryPath("")]) {
      assertFailsInOneLine(
        tickproof(["serve", "--port", "0", "--db", db]),
        /cannot use the database/,
      );
    }
  });

  it("says in one line that its database cannot be written", async () => {
    const earlier = await startServer();
    await earlier.stop();
    chmodSync(dirname(earlier.db), 0o777);
    chmodSync(earlier.db, 0o444);
    const result = tickproof(["serve", "--port", "0", "--db", earlier.db], withoutPrivileges());
    assertFailsInOneLine(result, /cannot use the database .*readonly/);
  });

  it("takes its flags from variables too, and a flag wins", async () => {
    const env = { TICKPROOF_PORT: String(server.port), TICKPROOF_DB: temporaryPath("other.db") };
    assertFailsInOneLine(tickproof(["serve"], { env }), /the port is in use/);
    const second = await startServer({ env });
    assert.equal(await second.stop(), 0);
  });

  it("blames a variable, not its flag, for the variable's bad value", () => {
    const names = ["PORT", "THREADS", "LOG_LEVEL", "NO_RATE_LIMITS", "LAN", "ALLOW_ORIGIN"];
    for (const name of [...names, "TRUST_PROXY", "MAX_CONNECTIONS", "KEEP_UNRANKED"]) {
      const env = { [`TICKPROOF_${name}`]: "abc" };
      const { status, stderr } = tickproof(["serve"], { env, cwd: temporaryPath("") });
      assert.equal(status, 2);
      assert.match(stderr, new RegExp(`TICKPROOF_${name}.*abc`));
    }
  });

  it("says in one line what a limit, an origin or a proxy should look like", () => {
    for (const [flag, values, advice] of [
      ["--allow-origin", ["example.org", "https://example.org/a", "https://*.org", "null"], /\*/],
      ["--trust-proxy", ["proxy.example", "192.0.2.0/33", "192.0.2.0/", "::1/129"], /IP address/],
      ["--max-connections", ["0", "many", "1.5"], /from 1 to/],
      ["--keep-unranked", ["-1", "30d", "99999"], /from 0 to/],
    ]) {
      for (const value of values) {
        const args = ["serve", "--port", "0", `${flag}=${value}`];
        const { status, stderr } = tickproof(args, { cwd: temporaryPath("") });
        assert.equal(status, 2, `${flag} ${value}`);
        assert.match(stderr, /^tickproof: .*\n$/);
        assert.ok(stderr.includes(flag) && stderr.includes(value), stderr);
        assert.match(stderr, advice);
      }
    }
  });

  it("logs requests when asked, and never a token", async () => {
    const verbose = await startServer({ args: ["--log-level", "debug"] });
    const signedUp = await fetch(`${verbose.url}/api/v1/players`, { method: "POST" });
    const { token } = await signedUp.json();
    const headers = { Authorization: `Bearer ${token}` };
    await fetch(`${verbose.url}/api/v1/players/me?token=${token}`, { headers });
    await verbose.stop();
    assert.match(verbose.log(), /GET "\/api\/v1\/players\/me" 200\n.*stopping/);
    assert.ok(!verbose.log().includes(token));
  });
});
