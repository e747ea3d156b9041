import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT, run, SCRATCH, servesAndVerifies } from "./installing.js";

// A clone has what is committed, so this also finds a file that was never added.
test("a clone packages and installs with no test library, and is then not needed", async () => {
  run("git", ["clone", "--quiet", "--depth=1", pathToFileURL(ROOT).href, "clone"]);
  run("clone/run", ["build"]);
  const plain = spawnSync("clone/build/release/tickproof", ["export", "snake", "--out", "a.html"]);
  assert.match(String(plain.stderr), /without its WebAssembly module; `.\/run wasm` adds it/);
  run("clone/run", ["package"]);
  assert.match(
    readdirSync("clone/build/package").sort().join(" "),
    /^tickproof-\S+\.tar\.gz tickproof_\S+\.deb$/,
  );
  const found = readFileSync("clone/build/release/CMakeCache.txt", "utf8");
  assert.doesNotMatch(found, /^(GTest|rapidcheck|benchmark)_/im);

  const prefix = join(SCRATCH, "prefix");
  run("cmake", ["--install", "clone/build/release", "--prefix", prefix]);
  rmSync("clone", { recursive: true });
  await servesAndVerifies(join(prefix, "bin/tickproof"));
});
