// What the tests of packages and installs share. They write only to a scratch folder.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = join(ROOT, "build/release");
export const GOLDEN = join(ROOT, "replays/golden/gems/1/classic-bot.json");
export const SCRATCH = mkdtempSync(join(tmpdir(), "tickproof-package-"));

// So that nothing can lean on the checkout by a relative path.
process.chdir(SCRATCH);
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

/** Runs a program that must succeed, and gives its stdout. */
export function run(program, args, options = {}) {
  const done = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 26, ...options });
  if (done.error) throw done.error;
  assert.equal(done.status, 0, `${program} ${args.join(" ")}\n${done.stdout}${done.stderr}`);
  return done.stdout;
}

export const filesBelow = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath ?? entry.path, entry.name)))
    .sort();

/** Gives the path of a new package. The umask is strict, since it must not get into one. */
export function pack(generator) {
  const args = ["--config", join(BUILD, "CPackConfig.cmake"), "-G", generator, "-B", "packages"];
  run("sh", ["-c", 'umask 077 && exec cpack "$@"', "sh", ...args]);
  const made = readdirSync("packages").filter((name) => name.startsWith("tickproof"));
  assert.equal(made.length, 1);
  return join(SCRATCH, "packages", made[0]);
}

/** Points `tests/support` at another binary. That reads its variable once for each test file. */
export async function supportFor(binary) {
  process.env.TICKPROOF_BIN = binary;
  const support = await import("../support/server.js");
  assert.equal(support.BINARY, binary);
  return support;
}

/** The binary serves its pages, stores a live run, and verifies that and a golden one. */
export async function servesAndVerifies(binary, args = []) {
  const { startServer } = await supportFor(binary);
  const { storeQuickRun } = await import("../support/quick-run.js");
  const server = await startServer({ args });
  const get = async (path) => {
    const reply = await fetch(server.url + path);
    assert.equal(reply.status, 200, path);
    return reply.text();
  };
  try {
    assert.match(await get("/"), /Tickproof/);
    assert.match(await get("/games/snake/game.js"), /export default/);
    assert.match(await get("/device/tickproof.wasm"), /^\0asm/);
    const ended = await storeQuickRun(server.url, "Installer");
    const input = await get(`/api/v1/runs/${ended.run}/replay`);
    assert.match(
      run(binary, ["verify", "-", GOLDEN], { input }),
      /^-: valid: snake.*\n.*: valid: gems/,
    );
  } finally {
    assert.equal(await server.stop(), 0, server.log());
  }
}
