// Starts the servers under test, and the programs that load and measure them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { BINARY, startServer } from "../../support/server.js";

const besideBinary = (name) => join(dirname(BINARY), name);

/** A child that speaks in JSON lines, and ends by itself or when its stdin closes. */
function converse(command, args) {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(child, "close");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    pid: child.pid,
    async next() {
      const { value, done } = await lines.next();
      if (done) throw new Error(`${command} ended early, with ${await closed}`);
      return JSON.parse(value);
    },
    async finish() {
      child.stdin.end();
      const [code] = await closed;
      if (code !== 0) throw new Error(`${command} exited with ${code}`);
    },
  };
}

export const load = (job) => converse(besideBinary("tickproof_load"), [JSON.stringify(job)]);

/** The median of each matching Google Benchmark, in nanoseconds, by its name and arguments. */
export function timings(filter) {
  const flags = [`--benchmark_filter=${filter}`, "--benchmark_format=json"];
  flags.push("--benchmark_enable_random_interleaving=true");
  const { benchmarks } = JSON.parse(execFileSync(besideBinary("tickproof_bench"), flags));
  const failed = benchmarks.find((each) => each.error_occurred);
  if (failed) throw new Error(`${failed.name}: ${failed.error_message}`);
  const scale = { ns: 1, us: 1e3, ms: 1e6 };
  return Object.fromEntries(
    benchmarks
      .filter((each) => each.aggregate_name === "median")
      .map((each) => [
        each.name.replace(/\/(min_time|repeats):.*/, ""),
        each.real_time * scale[each.time_unit],
      ]),
  );
}

async function listening(child, job = {}) {
  const { port } = await child.next();
  return { job: { ...job, port, pid: child.pid }, stop: child.finish };
}

const peer = (name) =>
  converse(process.env.PEER_NODE ?? process.execPath, [
    fileURLToPath(new URL(`../peers/${name}.js`, import.meta.url)),
  ]);

/** Each gives `job`, which aims the load at it, and `stop`. */
export const SERVERS = {
  floor: () => listening(load({ command: "floor" })),
  async tickproof() {
    const { url, port, pid, stop } = await startServer({ args: ["--no-rate-limits"] });
    const { token } = await (await fetch(`${url}/api/v1/players`, { method: "POST" })).json();
    return { job: { port, pid, token }, stop };
  },
  ws: () => listening(peer("ws")),
  colyseus: () => listening(peer("colyseus"), { colyseus: true }),
};

export async function withServer(name, work) {
  const server = await SERVERS[name]();
  try {
    return await work(server.job);
  } finally {
    await server.stop();
  }
}
