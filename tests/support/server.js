// Runs the real server for a test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { freePort } from "./free-port.js";

const START_LIMIT_MS = 30_000;

export const BINARY = process.env.TICKPROOF_BIN
  ? resolve(process.env.TICKPROOF_BIN)
  : fileURLToPath(new URL("../../build/release/tickproof", import.meta.url));

/** For `setpriv`, since a test that is killed runs no handler. */
export const DIES_WITH_US = ["--pdeathsig", "KILL"];

const running = new Set();
const folders = [];

// Folders outlive stop(), so that a test can start again on the same database.
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A path in a new folder that is removed when the process exits. */
export function temporaryPath(name) {
  const folder = mkdtempSync(join(tmpdir(), "tickproof-test-"));
  folders.push(folder);
  return join(folder, name);
}

/** Such a path, with this text in it. */
export function temporaryFile(name, text) {
  const path = temporaryPath(name);
  writeFileSync(path, text);
  return path;
}

/**
 * Starts `tickproof serve` and waits until it listens. Rate limits stay on unless `args` holds
 * `--no-rate-limits`. `stop()` gives the exit code, and may be called twice. `kill()` is a
 * crash: SIGKILL, and a wait for the exit. `under` is a command that turns into the server, as
 * `prlimit` does. A `db` or a `port` of false leaves out that flag. With a `speed`, a whole number,
 * the server's clock runs that many times as fast; its network timeouts do not.
 */
export async function startServer(options = {}) {
  const { db = temporaryPath("tickproof.db"), port = await freePort() } = options;
  const { args = [], env, under = [], speed = 1, startLimitMs = START_LIMIT_MS } = options;
  const binary = speed === 1 ? BINARY : `${BINARY}_fast_clock`;
  if (!existsSync(binary)) throw new Error(`there is no ${binary}: build it, or set TICKPROOF_BIN`);
  const flag = (name, value) => (value === false ? [] : [name, String(value)]);
  const words = [...under, binary, "serve", ...flag("--port", port), ...flag("--db", db), ...args];
  const child = spawn("setpriv", [...DIES_WITH_US, ...words], {
    env: { ...process.env, TICKPROOF_BIN: undefined, TEST_CLOCK_SPEED: speed, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  await once(child, "spawn");
  running.add(child);
  const exited = once(child, "close").then(([code]) => {
    running.delete(child);
    return code;
  });

  const limit = setTimeout(() => child.kill("SIGKILL"), startLimitMs);
  const url = await new Promise((listening, failed) => {
    createInterface({ input: child.stdout }).on("line", (line) => {
      const match = /^listening on (\S+)/.exec(line);
      if (match) listening(match[1]);
    });
    exited.then((code) => failed(new Error(`the server exited with ${code}:\n${stderr}`)));
  }).finally(() => clearTimeout(limit));

  return {
    url,
    port: Number(new URL(url).port),
    db,
    pid: child.pid,
    log: () => stderr,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** A request to the API that must succeed. */
export async function callApi(server, method, path, body, token) {
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const init = { method, headers, body: body && JSON.stringify(body) };
  const reply = await fetch(`${server.url}/api/v1${path}`, init);
  const text = await reply.text();
  assert.ok(reply.ok, `${method} ${path}: ${text}`);
  return text && JSON.parse(text);
}
