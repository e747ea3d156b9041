// Runs the real binary to its end.

import { spawnSync } from "node:child_process";
import { BINARY } from "./server.js";

/** The time limit only bounds a failure, such as a server that starts where it should refuse. */
export function tickproof(args, { input = "", env = {}, ...options } = {}) {
  const { status, stdout, stderr, error } = spawnSync(options.binary ?? BINARY, args, {
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    timeout: 120_000,
    ...options,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

export const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
