// What history costs: a database with a million runs beside one with ten thousand, over HTTP.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { botRunOn, SMALL_SNAKE } from "../../support/checked-tournaments.js";
import { quitAtOnce } from "../../support/checked-traffic.js";
import { runSql } from "../../support/faults.js";
import { ownPostgres, psql } from "../../support/postgres.js";
import { BINARY, startServer, temporaryPath } from "../../support/server.js";
import { atMost, median, table } from "./figures.js";

const SIZES = [
  { players: 10_000, entrants: 1000 },
  { players: 1_000_000, entrants: 10_000 },
];
const READS = 400;
/** Each enters both tournaments, and hands one run in to each, and one to the board. */
const NEWCOMERS = 60;
const EVENTS = { one: [SMALL_SNAKE], two: [SMALL_SNAKE, { game: "2048" }] };
const ARGS = ["--no-rate-limits"];

const agent = new Agent({ keepAlive: true });

/** Gives the reply's `body`, and the microseconds until its last byte. */
function call({ port }, method, path, { token, body } = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const text = body && JSON.stringify(body);
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const options = { agent, host: "127.0.0.1", port, method, path, headers };
    request(options, (reply) => {
      const parts = [];
      reply.on("data", (part) => parts.push(part));
      reply.on("end", () => {
        const us = 1000 * (performance.now() - start);
        const answer = String(Buffer.concat(parts));
        if (reply.statusCode < 300) resolve({ us, body: JSON.parse(answer) });
        else reject(new Error(`${method} ${path}: ${answer}`));
      });
    })
      .on("error", reject)
      .end(text);
  });
}

const api = (server, method, path, options) => call(server, method, `/api/v1/${path}`, options);
const post = async (server, path, token, body = {}) =>
  (await api(server, "POST", path, { token, body })).body;

/** Copies one real run for each new player, spread over a year, and enters some in tournaments. */
function historySql({ players, entrants }, events) {
  const anyId = "lower(hex(randomblob(10)))";
  const enter = (id, games) => `
    INSERT INTO entrants (tournament_id, number, id, name, name_key, search_key, player_id,
        rejoin_code, on_roster, claimed, bot, status, reason, granted, changed)
      SELECT '${id}', rowid - 2, id, name, name_key, name_key, id, id, 0, 1, 0, 'in', '',
        '${JSON.stringify(games.map(() => 0))}', 1
      FROM players WHERE rowid BETWEEN 2 AND ${entrants - NEWCOMERS + 1};
    UPDATE tournaments SET version = 1, size = ${entrants - NEWCOMERS} WHERE id = '${id}';
    ${games.map((_, game) => attempts(id, game, games.length + game)).join("")}`;
  const attempts = (id, game, stretch) => `
    INSERT INTO attempts (claim, tournament_id, entrant, game, number, started_at, boarded, open,
        run_id)
      SELECT runs.id, '${id}', number, ${game}, 1, 0, 0, 0, runs.id FROM entrants
      JOIN runs ON runs.rowid = ${stretch * entrants} + number WHERE tournament_id = '${id}';`;
  return `
    PRAGMA cache_size = -2000000;
    WITH RECURSIVE numbers (n) AS (
      SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${players})
    INSERT INTO players (id, name, name_key, search_key, created_at)
      SELECT ${anyId}, 'Player ' || n, 'player ' || n, 'player ' || n, 0 FROM numbers;
    INSERT INTO runs (id, player_id, game, rules, preset, kind, board, config, seed, end_ms, reason,
        finished_at)
      SELECT ${anyId}, players.id, game, rules, preset, 'submitted', board || '-submitted', config,
        seed, end_ms, reason, finished_at - abs(random() % ${365 * 86_400_000})
      FROM (SELECT * FROM runs LIMIT 1), players WHERE players.rowid > 1;
    INSERT INTO run_seats SELECT id, 0, abs(random() % 1200), '[]', 1 FROM runs WHERE rowid > 1;
    INSERT INTO boards
      SELECT id || '-submitted', game, preset, rules, 'submitted', '', NULL FROM boards;
    ${Object.entries(events)
      .map(([name, id]) => enter(id, EVENTS[name]))
      .join("")}`;
}

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Gives the database, and its tournaments' ids. Its board is left for the next start to index. */
async function databaseOf(size) {
  const server = await startServer({ db: temporaryPath("history.db"), args: ARGS });
  const { token } = await post(server, "players");
  await quitAtOnce({ after() {} }, server.url, token);
  const events = {};
  for (const [name, games] of Object.entries(EVENTS)) {
    const options = { name, games, play: "submitted", duration_seconds: 86_400 };
    events[name] = (await post(server, "tournaments", token, options)).id;
    await post(server, `tournaments/${events[name]}/start`, token);
  }
  await server.stop();
  runSql(server, historySql(size, events));
  return { db: server.db, events };
}

async function startOn(db) {
  let server;
  const seconds = await secondsOf(async () => {
    server = await startServer({ db, args: ARGS, startLimitMs: 600_000 });
    await api(server, "GET", "leaderboards/snake?kind=submitted");
  });
  const kb = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1];
  return { server, seconds, mb: kb / 1024 };
}

async function compareStarts(empty, large) {
  const starts = [[], []];
  while (starts[1].length < 7) {
    for (const [index, db] of [empty, large].entries()) {
      const start = await startOn(db);
      await start.server.stop();
      starts[index].push(start);
    }
  }
  const [seconds, mb] = ["seconds", "mb"].map((key) =>
    starts.map((each) => median(each.map((start) => start[key]))),
  );
  table({
    empty: { seconds: seconds[0], MB: mb[0] },
    "a million runs": { seconds: seconds[1], MB: mb[1] },
  });
  atMost("time to the first page, over an empty server's", seconds[1] / seconds[0], 2);
  atMost("more memory than an empty server, in MB", mb[1] - mb[0], 30);
}

/** Entries from all over the board: each is the first after a random score. */
async function samplesOf(server) {
  const samples = [];
  while (samples.length < READS) {
    const [score, ago] = [1 + Math.floor(1199 * Math.random()), 3e10 * Math.random()];
    const cursor = `after_0_${Math.floor(Date.now() - ago)}_${score}`;
    const path = `leaderboards/snake?kind=submitted&limit=1&cursor=${cursor}`;
    const [entry] = (await api(server, "GET", path)).body.entries;
    samples.push({ cursor, run: entry.run, player: entry.player.id });
  }
  return samples;
}

/** What is timed. Each case is a list of requests, of which none is sent twice. */
async function casesFor(server, events) {
  const get = (path) => () => api(server, "GET", path);
  const board = (query) => get(`leaderboards/snake?kind=submitted${query}`);
  const [first, second, third] = [
    await samplesOf(server),
    await samplesOf(server),
    await samplesOf(server),
  ];
  const cases = {
    floor: first.map(() => () => call(server, "GET", "/healthz")),
    "the first page": first.map(() => board("")),
    "a page at a cursor": first.map(({ cursor }) => board(`&cursor=${cursor}`)),
    "a page around a player": second.map(({ player }) => board(`&around=${player}`)),
    "a run's rank": third.map(({ run }) => get(`runs/${run}`)),
  };

  const newcomers = [];
  while (newcomers.length < NEWCOMERS) newcomers.push(await post(server, "players"));
  async function submissions(tournament) {
    const requests = [];
    for (const { token } of newcomers) {
      if (tournament) await post(server, `tournaments/${tournament}/join`, token);
      const ticket = await post(server, "tickets", token, { game: "snake", tournament });
      const body = { ticket: ticket.ticket, replay: botRunOn(ticket) };
      requests.push(() => api(server, "POST", "scores", { token, body }));
    }
    return requests;
  }
  cases["a new best"] = await submissions();
  for (const [name, id] of Object.entries(events)) {
    cases[`a submission, ${name}-game event`] = await submissions(id);
    cases[`standings around me, ${name}-game event`] = newcomers.map((player) =>
      get(`tournaments/${id}/standings?around=${player.id}`),
    );
  }
  return cases;
}

/** The two sizes take turns, so that both meet the same noise. */
async function compareRequests(databases) {
  const servers = [];
  const cases = [];
  for (const { db, events } of databases) {
    servers.push(await startServer({ db, args: ARGS }));
    cases.push(await casesFor(servers.at(-1), events));
  }
  const rows = {};
  for (const name of Object.keys(cases[0])) {
    const times = [[], []];
    for (let turn = 0; turn < cases[0][name].length; turn += 1) {
      for (const size of [0, 1]) times[size].push((await cases[size][name][turn]()).us);
    }
    const [small, large] = times.map((each) => median(each) - (rows.floor?.["small, µs"] ?? 0));
    rows[name] = { "small, µs": small, "large, µs": large, ratio: large / small };
  }
  await Promise.all(servers.map((server) => server.stop()));
  console.log("Less the floor, which is a request that does nothing");
  table(rows);
  atMost("the worst ratio", Math.max(...Object.values(rows).map(({ ratio }) => ratio)), 2);
}

async function measure(name, empty, databases) {
  console.log(`\n${name}`);
  for (const [index, { db }] of databases.entries()) {
    const { server, seconds } = await startOn(db);
    await server.stop();
    console.log(`indexing ${SIZES[index].players} runs took ${seconds.toFixed(1)} s`);
    // Autovacuum does this within a minute.
    if (name === "PostgreSQL") await psql(db, "VACUUM ANALYZE");
  }
  await compareStarts(empty, databases[1].db);
  await compareRequests(databases);
}

export async function boards() {
  const files = [];
  for (const size of SIZES) files.push(await databaseOf(size));
  const postgres = ownPostgres({ syncs: true });
  await postgres.start();
  try {
    const copies = [];
    for (const { db, events } of files) {
      copies.push({ db: await postgres.newDatabase(), events });
      execFileSync(BINARY, ["copy", "--db", db, "--to", copies.at(-1).db]);
    }
    await measure("SQLite", temporaryPath("empty.db"), files);
    await measure("PostgreSQL", await postgres.newDatabase(), copies);
  } finally {
    await postgres.stop();
    agent.destroy();
  }
}
