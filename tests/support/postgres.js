// A PostgreSQL of the tests' own, on loopback.

import { execFile } from "node:child_process";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { ownServer } from "./checked-server.js";
import { startDaemon } from "./daemon.js";
import { freePort } from "./free-port.js";
import { temporaryPath } from "./server.js";

const SCRIPT = fileURLToPath(new URL("postgres.sh", import.meta.url));

export const PASSWORD = "the-password-of-the-database";

/** Gives the rows as lines, with `|` between columns. */
export async function psql(url, ...statements) {
  const flags = ["--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "--no-password"];
  const commands = statements.flatMap((sql) => ["--command", sql]);
  const args = [...flags, "--set=ON_ERROR_STOP=1", ...commands, url];
  return (await promisify(execFile)("psql", args, { timeout: 60_000 })).stdout.trim();
}

/** `port` is there once it has started. With `syncs` it waits for the disk, as a real one does. */
export function ownPostgres({ syncs = false } = {}) {
  const folder = temporaryPath("");
  let daemon = null;
  let databases = 0;

  const postgres = {
    pid: () => daemon.pid,

    async start() {
      postgres.port ??= await freePort();
      const isReady = (log) => log.includes("ready to accept connections");
      daemon ??= await startDaemon(SCRIPT, [folder, String(postgres.port)], isReady, {
        FSYNC: syncs ? "on" : "off",
      });
    },

    /** `crash` leaves the next start to recover from the log. */
    async stop({ crash = false } = {}) {
      await daemon?.stop(crash ? "SIGQUIT" : "SIGINT");
      daemon = null;
    },

    async restart(how) {
      await postgres.stop(how);
      await postgres.start();
    },

    asSuperuser: (...statements) =>
      psql(`postgres://tickproof@/postgres?host=${folder}&port=${postgres.port}`, ...statements),

    /** The URL of an empty database. Its owner is no superuser, as on a hosted service. */
    async newDatabase(password = PASSWORD) {
      const name = `arcade${++databases}`;
      await postgres.asSuperuser(
        `CREATE USER ${name} PASSWORD $$${password}$$`,
        `CREATE DATABASE ${name} OWNER ${name}`,
      );
      const user = `${name}:${encodeURIComponent(password)}`;
      return `postgres://${user}@127.0.0.1:${postgres.port}/${name}`;
    },

    /** Starts that many servers at once, on one new database. Takes the options of `ownServer`. */
    async nodes(t, count, options) {
      const db = await postgres.newDatabase();
      return Promise.all(Array.from({ length: count }, () => ownServer(t, { db, ...options })));
    },
  };
  return postgres;
}

/** Runs one for the suite that calls it. */
export function usePostgres() {
  const postgres = ownPostgres();
  before(() => postgres.start());
  after(() => postgres.stop());
  return postgres;
}
