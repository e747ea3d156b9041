// Other people's servers, which cannot pick a port or say that they listen as ours does.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./browser.js";

const given = new Set();

/** Below the ports that the kernel hands out, so it stays free while its server restarts. */
export function freePort() {
  return until("a port is free", async () => {
    const port = randomInt(10_000, 30_000);
    if (given.has(port)) return null;
    given.add(port);
    const probe = createServer().listen(port, "127.0.0.1");
    await once(probe, "listening").catch(() => {});
    return probe.listening && once(probe.close(), "close").then(() => port);
  });
}

/** Waits until `isReady`, which is given its log so far. Gives `log()` and `stop(signal)`. */
export async function startDaemon(command, args, isReady, variables = {}) {
  const env = { ...process.env, ...variables, PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn(command, args, { env, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => (log += text));
  let hasEnded = false;
  const ended = once(child, "close").then(() => (hasEnded = true));
  const stop = (signal) => {
    child.kill(signal);
    return ended;
  };
  try {
    await until(`${command} is ready`, () => hasEnded || isReady(log));
    assert.ok(!hasEnded, `${command} ${args.join(" ")} ended:\n${log}`);
  } catch (error) {
    await stop("SIGQUIT");
    throw error;
  }
  return { pid: child.pid, log: () => log, stop };
}
