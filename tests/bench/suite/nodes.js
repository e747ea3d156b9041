// What each part of a site with several nodes spends on a room, on a run and on a large journal.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { startPlainNginx } from "../../support/nginx.js";
import { ownPostgres, psql } from "../../support/postgres.js";
import { DIES_WITH_US, startServer } from "../../support/server.js";
import { table } from "./figures.js";
import { load } from "./processes.js";

const ROOMS = 1000;
/** One round of the journal's checkpoints. */
const WINDOW_MS = 30_000;
const RUNS = 4000;
const OTHER_RUNS = 100_000;

const procFile = (pid, name) => readFileSync(`/proc/${pid}/${name}`, "utf8");

/** With that of its children, living or not. The kernel counts it in hundredths of a second. */
function cpuMs(pid) {
  const ticks = procFile(pid, "stat").split(") ")[1].split(" ").slice(11, 15);
  const children = procFile(pid, `task/${pid}/children`).match(/\d+/g) ?? [];
  try {
    return [...ticks.map((each) => 10 * each), ...children.map(cpuMs)].reduce((a, b) => a + b);
  } catch {
    // A child has just ended, so its time is now the parent's.
    return cpuMs(pid);
  }
}

/** What each process used, and the KB that PostgreSQL logged, while `work` ran. */
async function spentOn({ db, pids }, work) {
  const read = async () => ({
    "WAL, KB": (await psql(db, "SELECT pg_current_wal_lsn() - '0/0'")) / 1024,
    ...Object.fromEntries(Object.entries(pids).map(([name, pid]) => [`${name}, ms`, cpuMs(pid)])),
  });
  const before = await read();
  const count = await work();
  const after = Object.entries(await read());
  return Object.fromEntries(after.map(([key, value]) => [key, (value - before[key]) / count]));
}

const eachSecond = (site) => spentOn(site, () => pause(WINDOW_MS, WINDOW_MS / 1000));

async function withRooms(site, crowd) {
  const job = { command: "play", ...site.job, rooms: ROOMS, windows: 2, window_ms: WINDOW_MS };
  const bots = load({ ...job, ...crowd });
  await bots.next();
  let window;
  const spent = await spentOn(site, async () => ((window = await bots.next()), WINDOW_MS / 1000));
  await bots.finish();
  return { ...spent, "runs ended": window.quit / (WINDOW_MS / 1000), lateP99Ms: window.lateP99 };
}

async function handingIn(site) {
  const senders = load({ command: "submit", port: site.job.port, runs: RUNS, senders: 16 });
  await senders.next();
  let result;
  const spent = await spentOn(site, async () => {
    [result] = await Promise.all([senders.next(), senders.finish()]);
    return result.accepted;
  });
  return { ...spent, perSecond: result.accepted / (result.ns / 1e9) };
}

/** The rows of that many runs, held by a node that is only its pulse. */
async function besideOtherRuns(site) {
  const beat = "UPDATE nodes SET beats = beats + 1 WHERE id = 'others'";
  await psql(site.db, "INSERT INTO nodes VALUES ('others', 0)");
  const pulse = spawn("setpriv", [...DIES_WITH_US, "psql", site.db], { stdio: "pipe" });
  pulse.stdout.resume();
  pulse.stdin.end(`${beat} \\watch 1\n`);
  try {
    await psql(
      site.db,
      `WITH made AS (INSERT INTO journal SELECT 'other' || n, player_id, name, preset, kind,
         opening, resume_hash, NULL, 0, 0, 0, 0, 0, game
         FROM (TABLE journal LIMIT 1) model, generate_series(1, ${OTHER_RUNS}) n RETURNING id)
       INSERT INTO journal_clocks (run_id, node, playing_since)
         SELECT id, 'others', 1e12 + random() * 1e6 FROM made`,
      "VACUUM ANALYZE journal, journal_clocks",
    );
    const idle = await eachSecond(site);
    const asked = await spentOn(site, async () => {
      for (const end = Date.now() + WINDOW_MS; Date.now() < end; await pause(10)) {
        const { size } = await (await fetch(`${site.url}/api/v1/playing?limit=6`)).json();
        if (size < OTHER_RUNS) throw new Error(`only ${size} runs are listed`);
      }
      return WINDOW_MS / 1000;
    });
    return { idle, asked };
  } finally {
    pulse.kill();
  }
}

/** Two nodes, of which one takes all the load, through nginx. */
async function onSite(postgres, work) {
  const db = await postgres.newDatabase();
  const start = () => startServer({ db, args: ["--no-rate-limits"] });
  const [busy, other] = [await start(), await start()];
  const nginx = await startPlainNginx(busy);
  try {
    const { token } = await (await fetch(`${busy.url}/api/v1/players`, { method: "POST" })).json();
    const pids = { node: busy.pid, other: other.pid, nginx: nginx.pid, PostgreSQL: postgres.pid() };
    return await work({ db, pids, url: busy.url, job: { port: nginx.port, pid: busy.pid, token } });
  } finally {
    await Promise.all([nginx.stop("SIGKILL"), busy.stop(), other.stop()]);
  }
}

export async function nodes() {
  const postgres = ownPostgres({ syncs: true });
  await postgres.start();
  try {
    const seconds = { "nobody plays": await onSite(postgres, eachSecond) };
    const passing = { stay_ticks: 170 };
    seconds["rooms whose runs last 10 s"] = await onSite(postgres, (at) => withRooms(at, passing));
    await onSite(postgres, async (site) => {
      seconds["rooms whose runs go on"] = await withRooms(site);
      const { idle, asked } = await besideOtherRuns(site);
      seconds[`idle, ${OTHER_RUNS} runs elsewhere`] = idle;
      seconds["the same, asked who is playing"] = asked;
    });
    console.log(`CPU and log in each second; "rooms" are ${ROOMS}, all on one of two nodes`);
    table(seconds);
    console.log("CPU and log for each run");
    table({ "five minutes of Snake, handed in": await onSite(postgres, handingIn) });
  } finally {
    await postgres.stop();
  }
}
