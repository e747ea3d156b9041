// Other people's servers, which cannot pick a port or say that they listen as ours does.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { until } from "./until.js";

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
