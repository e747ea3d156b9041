// Ways to make trouble for a server that a test has started. Each gives a function that ends it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { until } from "./until.js";

function lowerSoftLimit({ pid }, resource, value) {
  const prlimit = (...args) => execFileSync("prlimit", ["--pid", String(pid), ...args]);
  const before = String(prlimit(`--${resource}`, "--output=SOFT", "--noheadings")).trim();
  prlimit(`--${resource}=${value}:`);
  return () => prlimit(`--${resource}=${before}:`);
}

/** No file takes another byte. */
export const fillDisk = (server) => lowerSoftLimit(server, "fsize", 0);

/** What is open stays open. */
export const takeDescriptors = (server) => lowerSoftLimit(server, "nofile", 3);

/** The process stands still, with its connections open. */
export async function freeze({ pid }) {
  process.kill(pid, "SIGSTOP");
  await until("it stands", () => /\) T /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  return () => process.kill(pid, "SIGCONT");
}

/** It ends when its input does, so it cannot outlive the test's process. */
const SQL_SHELL = `
import sqlite3, sys
db = sqlite3.connect(sys.argv[1], timeout=60, isolation_level=None)
db.executescript(sys.argv[2])
print("done", flush=True)
sys.stdin.read()`;

/** Holds the write lock, as an operator's forgotten shell would. */
export async function lockDatabase({ db }) {
  const holder = spawn("python3", ["-c", SQL_SHELL, db, "BEGIN IMMEDIATE"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(holder, "close");
  const [said] = await Promise.race([once(holder.stdout, "data"), closed]);
  assert.match(String(said), /^done/, "could not lock the database");
  return () => {
    holder.stdin.end();
    return closed;
  };
}

/** Changes the database behind the server's back, for good. */
export const runSql = ({ db }, sql) => execFileSync("python3", ["-c", SQL_SHELL, db, sql]);
