// Runs the real binary to its end.

import assert from "node:assert/strict";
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

/** It must succeed. Gives what it printed. */
export function outputOf(args, options) {
  const { status, stdout, stderr } = tickproof(args, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

/** It must fail with one line, which holds each of `causes`: a text, or a pattern. */
export function assertRefuses(args, causes, options) {
  const { status, stdout, stderr } = tickproof(args, { timeout: 30_000, ...options });
  assert.ok([1, 2].includes(status), `${args.join(" ")} exited with ${status}: ${stderr}`);
  assert.equal(stdout, "");
  assert.match(stderr, /^tickproof: .*\n$/);
  for (const cause of causes) {
    assert.ok(cause.test?.(stderr) ?? stderr.includes(cause), `${cause} is not in: ${stderr}`);
  }
  return stderr;
}

export const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
