import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer as createPlainServer, request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { join } from "node:path";
import { after, before, beforeEach, describe, it } from "node:test";
import { BINARY, startServer, temporaryPath } from "../../support/server.js";

describe("ticket and submit", () => {
  let server, cwd;
  before(async () => (server = await startServer({ args: ["--threads", "2"] })));
  after(() => server.stop());
  beforeEach(() => (cwd = temporaryPath("")));

  /** Runs a line of shell in the test's folder. It does not block, as mocks here must answer it. */
  function shell(line, env = {}) {
    const script = `tickproof() { "$BINARY" "$@"; }; ${line}`;
    const all = { ...process.env, BINARY, XDG_CONFIG_HOME: cwd, TICKPROOF_SERVER: server.url };
    return new Promise((done) => {
      execFile("bash", ["-c", script], { cwd, env: { ...all, ...env } }, (error, stdout, stderr) =>
        done({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
  }

  const read = (name) => JSON.parse(readFileSync(join(cwd, name), "utf8"));
  const api = (path, options) => fetch(`${server.url}/api/v1${path}`, options);
  const get = async (path) => (await api(path)).json();
  const signUp = async () => (await api("/players", { method: "POST" })).json();

  async function playTicket(flags) {
    const { status, stderr } = await shell(
      `tickproof ticket snake --preset classroom ${flags} > ticket.json &&
       tickproof bot snake --ticket ticket.json --out run.json`,
    );
    assert.equal(status, 0, stderr);
  }

  async function listening(mock, t) {
    await once(mock.listen(0, "127.0.0.1"), "listening");
    t.after(() => mock.close());
    return mock.address().port;
  }

  it("go from nothing to a board by the three commands of their help", async () => {
    const lines = (await shell("tickproof ticket --help")).stdout.match(/^ {2}tickproof .*/gm);
    assert.equal(lines.length, 3);
    let last;
    for (const line of lines) assert.equal((last = await shell(line)).status, 0, last.stderr);

    const receipt = JSON.parse(last.stdout);
    assert.ok(last.stderr.includes(`${server.url}/runs/${receipt.run}`));
    const [entry] = (await get("/leaderboards/snake?kind=submitted")).entries;
    assert.deepEqual(
      [entry.run, entry.score, entry.player.name, entry.player.bot],
      [receipt.run, read("run.json").scores[0], "My Bot", true],
    );
  });

  it("keep a named bot's token private, and use it for its own server alone", async () => {
    await playTicket("--name Keeper");
    const first = read("ticket.json");
    await playTicket("--name KEEPER");
    assert.equal(read("ticket.json").player.id, first.player.id);
    assert.equal(statSync(join(cwd, "tickproof/players.json")).mode & 0o077, 0);

    const submit = "tickproof submit run.json --ticket ticket.json";
    const elsewhere = await shell(`${submit} --server ${server.url}/other`);
    assert.match(elsewhere.stderr, /the ticket is from http/);
    assert.equal((await shell(`unset TICKPROOF_SERVER; ${submit}`)).status, 0);

    const respelled = server.url.replace("127.0.0.1", "localhost");
    const { stderr } = await shell(`tickproof ticket snake --name Keeper --server ${respelled}`);
    assert.ok(stderr.includes(`one that is; if that is your bot at ${server.url}`), stderr);
  });

  it("lose no token when several bots sign up at once", async () => {
    await shell('for n in 1 2 3 4 5 6; do tickproof ticket snake --name "Twin $n" & done; wait');
    assert.equal(read("tickproof/players.json").players.length, 6);
  });

  it("give twenty parallel retries one run and one receipt", async () => {
    const { id, token } = await signUp();
    await playTicket(`--token ${token}`);
    const body = JSON.stringify({ ticket: read("ticket.json").ticket, replay: read("run.json") });
    const options = { method: "POST", headers: { Authorization: `Bearer ${token}` }, body };
    const receipts = await Promise.all(
      Array.from({ length: 20 }, async () => (await api("/scores", options)).text()),
    );
    assert.equal(new Set(receipts).size, 1);
    const { runs } = await get(`/players/${id}/runs`);
    assert.deepEqual(
      runs.map((run) => run.id),
      [JSON.parse(receipts[0]).run],
    );
  });

  it("take files that PowerShell wrote, and a replay on stdin", async () => {
    const { token } = await signUp();
    await playTicket(`--token ${token}`);
    for (const name of ["ticket.json", "run.json"]) {
      const text = JSON.stringify(read(name), null, 2).replaceAll("\n", "\r\n");
      writeFileSync(join(cwd, name), `\ufeff${text}`, "utf16le");
    }
    const env = { TICKPROOF_TOKEN: token };
    const saved = await shell("tickproof submit run.json --ticket ticket.json", env);
    const piped = await shell(
      "tickproof bot snake --ticket ticket.json --out - | tickproof submit - --ticket ticket.json",
      env,
    );
    assert.deepEqual([saved.status, piped.stdout], [0, saved.stdout]);
  });

  it("name each mistake in one line, and exit 1 only for a verdict", async () => {
    const { token } = await signUp();
    await playTicket(`--token ${token}`);
    writeFileSync(join(cwd, "false.json"), JSON.stringify({ ...read("run.json"), scores: [999] }));
    writeFileSync(join(cwd, "cut.json"), '{"format":1,"ga');
    writeFileSync(join(cwd, "refusal.json"), '{"code":"unauthorized","detail":"no"}');
    const on = `--ticket ticket.json --token ${token}`;
    for (const [line, exit, cause] of [
      [`submit false.json ${on}`, 1, /refused \(wrong_score\)/],
      [`submit cut.json ${on}`, 2, /refused \(damaged\)/],
      [`submit none.json ${on}`, 2, /"none.json": No such file/],
      ["submit run.json --ticket ticket.json --token x", 1, /refused \(unauthorized\)/],
      ["submit run.json --ticket ticket.json --token 'a\nb'", 2, /no token has/],
      ["submit run.json --ticket ticket.json", 2, /by --token/],
      ["submit ticket.json --ticket run.json", 2, /cannot use the ticket "run.json"/],
      ["ticket snake", 2, /--token.*--name/],
      ["ticket snake --name Both --token abc", 2, /--name or --token, not both/],
      [`ticket snek --token ${token}`, 1, /no game "snek"/],
      [`ticket snake --token ${token} --server ftp://x`, 2, /--server must be an address/],
      ["bot snake --ticket refusal.json", 2, /holds the server's refusal, "unauthorized"/],
      ["bot chess --ticket ticket.json", 2, /the ticket is for snake/],
      ["bot snake --ticket ticket.json --seed x", 2, /--seed excludes --ticket/],
      ["bot snake --ticket ticket.json --out ./ticket.json", 2, /would replace/],
    ]) {
      const { status, stdout, stderr } = await shell(`tickproof ${line}`);
      assert.deepEqual({ status, stdout }, { status: exit, stdout: "" }, line);
      assert.match(stderr, /^tickproof: [^\n]*\n$/);
      assert.match(stderr, cause);
    }
  });

  it("tell a server that is not Tickproof, or not there, from a refusal", async (t) => {
    const mock = createPlainServer((_, reply) => reply.writeHead(301, { Location: "/new" }).end());
    const line = `tickproof ticket snake --token x --server 127.0.0.1:${await listening(mock, t)}`;
    assert.match((await shell(line)).stderr, /status 301.*points to \/new/);
    mock.removeAllListeners("request").on("request", (asked) => asked.socket.destroy());
    const { status, stderr } = await shell(line);
    assert.equal(status, 2);
    assert.match(stderr, /no answer from http:\/\/127/);
  });

  it("go through the environment's proxy, but for this machine's own server", async (t) => {
    const asked = [];
    const proxy = createPlainServer((call, reply) => {
      asked.push(call.url);
      const passOn = (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      const { method, headers } = call;
      call.pipe(request(server.url + new URL(call.url).pathname, { method, headers }, passOn));
    });
    const env = { http_proxy: `http://127.0.0.1:${await listening(proxy, t)}`, no_proxy: "" };
    const ask = async (name, url) =>
      JSON.parse(
        (await shell(`tickproof ticket snake --name ${name} --server ${url}`, env)).stdout,
      );

    assert.equal((await ask("Direct", server.url)).game, "snake");
    assert.deepEqual(asked, []);
    assert.equal((await ask("Proxied", "http://arcade.invalid")).game, "snake");
    assert.equal(asked.at(-1), "http://arcade.invalid/api/v1/tickets");
  });

  it("reach a server behind HTTPS, if its certificate is trusted and is its own", async (t) => {
    const flags = "req -x509 -newkey ed25519 -nodes -keyout key.pem -out cert.pem -subj /CN=test";
    execFileSync("openssl", [...flags.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], {
      cwd,
      stdio: "ignore",
    });
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(cwd, name)));
    const proxy = createSecureServer({ key, cert }, (asked, reply) => {
      const passOn = (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers));
      const { method, headers } = asked;
      asked.pipe(request(server.url + asked.url, { method, headers }, passOn));
    });
    const port = await listening(proxy, t);
    const ask = (host, env) =>
      shell(`tickproof ticket snake --name Secure --server https://${host}:${port}`, env);

    const trusting = { SSL_CERT_FILE: "cert.pem" };
    assert.match((await ask("127.0.0.1")).stderr, /certificate problem: self.signed/);
    assert.match((await ask("localhost", trusting)).stderr, /subject name.*match/);
    assert.equal(JSON.parse((await ask("127.0.0.1", trusting)).stdout).game, "snake");
  });
});
