// The WebAssembly verifier under V8, beside the native one.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { outputOf } from "../../support/command.js";
import { moduleBytes, newEngine } from "../../support/engine.js";
import { BINARY, temporaryPath } from "../../support/server.js";
import { atMost, median, table } from "./figures.js";

const RUNS = 50;
/** Enough of them that starting the process is lost in the time. */
const NATIVE_MS = 500;

function msOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function compare(engine, game) {
  const program = join(dirname(BINARY), "tickproof_bot_runs");
  const lines = String(execFileSync(program, [game, RUNS, "bench"], { maxBuffer: 2 ** 28 }));
  const replays = lines.split("\n").filter((line) => line.startsWith('{"format"'));
  const cwd = temporaryPath("");
  replays.forEach((replay, index) => writeFileSync(join(cwd, String(index)), replay));
  const files = replays.map((replay) => Buffer.from(replay));
  const inModule = () => files.forEach((bytes) => engine.verify(bytes));
  const repeats = Math.ceil((2 * NATIVE_MS) / msOf(inModule));
  const natively = (times) => {
    const names = Array.from({ length: times * RUNS }, (_, index) => String(index % RUNS));
    const words = ["-c", "0", BINARY, "verify", "--json", ...names];
    return msOf(() => execFileSync("taskset", words, { cwd, stdio: "ignore" }));
  };
  const rounds = [1, 2, 3].map(() => ({
    native: (natively(repeats + 1) - natively(1)) / repeats,
    module: msOf(() => Array.from({ length: repeats }, inModule)) / repeats,
  }));
  const each = (key) => (1000 * median(rounds.map((round) => round[key]))) / RUNS;
  return {
    "native, µs": each("native"),
    "module, µs": each("module"),
    ratio: each("module") / each("native"),
  };
}

export async function wasm() {
  const engine = await newEngine();
  const { games } = JSON.parse(outputOf(["games", "--json"]));
  const rows = Object.fromEntries(games.map(({ id }) => [id, compare(engine, id)]));
  console.log(`the time to verify one of ${RUNS} runs of the bot`);
  table(rows);
  atMost("the worst ratio", Math.max(...Object.values(rows).map(({ ratio }) => ratio)), 3);
  atMost("the module's KB, gzipped", gzipSync(await moduleBytes()).length / 1000, 400);
}
