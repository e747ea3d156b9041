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
  // CMake alone leaves the module out. These settings let ccache serve the build, as in `./run`.
  const env = { ...process.env, CCACHE_BASEDIR: join(SCRATCH, "clone"), CCACHE_NOHASHDIR: "1" };
  const quickly = ["-G", "Ninja", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"];
  run("cmake", ["-S", "clone", "-B", "clone/build/release", ...quickly]);
  run("cmake", ["--build", "clone/build/release"], { env });
  const binary = "clone/build/release/tickproof";
  const exportSnake = () => spawnSync(binary, ["export", "snake", "--out", "a.html"]);
  assert.match(String(exportSnake().stderr), /without its WebAssembly module; `.\/run build` adds/);
  run("clone/run", ["build"]);
  assert.equal(exportSnake().status, 0);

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
