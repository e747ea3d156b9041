// Starts the programs that a browser needs, so that none outlives the test.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { DIES_WITH_US, temporaryPath } from "../support/server.js";
import { until } from "../support/until.js";

/** A command that a browser never answers fails its test after this long. */
export const COMMAND_LIMIT_MS = 60_000;

const stoppers = [];

/** An environment in which a browser finds no settings, desktop or proxy, and leaves no files. */
export function emptyHome() {
  const home = dirname(temporaryPath("home"));
  return { PATH: process.env.PATH, HOME: home, TMPDIR: home, XDG_RUNTIME_DIR: home };
}

/**
 * Starts a program, waits until `isReady` gives something truthy for all that it has written, and
 * returns that. It runs until `stopPrograms` sends it `signal`.
 */
export function startProgram(command, args, { env, isReady, signal = "SIGKILL" }) {
  const child = spawn("setpriv", [...DIES_WITH_US, command, ...args], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => (output += text));
  }
  let hasEnded = false;
  const ended = once(child, "close").then(() => (hasEnded = true));
  stoppers.push(() => {
    child.kill(signal);
    return ended;
  });

  return until(`${command} is ready`, () => {
    if (hasEnded) throw new Error(`${command} ended:\n${output}`);
    return isReady(output);
  });
}

/** Stops the newest first, since it may depend on the others. */
export async function stopPrograms() {
  while (stoppers.length > 0) await stoppers.pop()();
}
