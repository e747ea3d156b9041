// What a case finds in the database. Each is made on a server with no rate limits, and may give
// `sql` to run once that has stopped. The rest of what it gives is handed to the case.

import { times } from "./client.js";

const ANY_ID = "lower(hex(randomblob(10)))";
const numbers = (count) =>
  `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})`;

/** No two names of these letters look alike, and 10,000 of them fit one request. */
const LETTERS = "abcdefghjknopqrstuvxyz";
export const ROSTER = Array.from({ length: 10_000 }, (_, at) =>
  [1, 22, 484].map((place) => LETTERS[Math.floor(at / place) % 22]).join(""),
);

/** Each step moves 64 people past 256 watchers. */
export const CROWDED_MAP = ["v".repeat(256), `@${"L".repeat(63)}${".".repeat(191)}X`];

export const accounts = (count) => async (client) => ({
  tokens: await times(count, async () => (await client.signUp()).token),
});

/** The replay of a run that was quit at once, without the digests that new inputs would break. */
export async function blankReplay(client, start) {
  const { run } = await client.play(start);
  const replay = await client.call("GET", `runs/${run}/replay`);
  return { ...replay, digest: undefined, checkpoints: undefined };
}

/** Gives these runs a replay of 8 MB each: Paddles, with 499,999 aims at time 0. */
function swell(runs, blank) {
  const [head, tail] = JSON.stringify({ ...blank, inputs: "INPUTS" })
    .replaceAll("'", "''")
    .split('"INPUTS"');
  const aim = '[0,0,"aim",250]';
  const body = `'${head}[' || replace(hex(zeroblob(499998)), '00', '${aim},') || '${aim}]${tail}'`;
  const ids = runs.map((run) => `'${run}'`).join();
  return `
    PRAGMA synchronous = OFF;
    CREATE TEMP TABLE swollen AS SELECT ${body} AS body;
    DELETE FROM replays WHERE run_id IN (${ids});
    INSERT INTO replays (run_id, body) SELECT id, body FROM runs, swollen WHERE id IN (${ids});`;
}

async function largeRuns(client, count, start) {
  const runs = [];
  while (runs.length < count) runs.push((await client.play(start)).run);
  const blank = await blankReplay(client, { game: "pong", token: start.token });
  return { runs, sql: swell(runs, blank) };
}

/** An account with this many runs of 8 MB. */
export const largeAccount = (count) => async (client) => {
  const { token } = await client.signUp();
  return { token, ...(await largeRuns(client, count, { game: "pong", token })) };
};

/** A finished tournament with a roster of 10,000, and runs of 8 MB that are on no public board. */
export const largeTournament = (count) => async (client) => {
  const { token } = await client.signUp();
  const games = [{ game: "pong", config: { serve_ms: 1234 } }];
  const options = { name: "Large", games, roster: ROSTER, attempts: 100, duration_seconds: 3600 };
  const { id } = await client.call("POST", "tournaments", options, token);
  const order = (verb, body) => client.call("POST", `tournaments/${id}/${verb}`, body, token);
  await order("join", { name: ROSTER[0] });
  await order("start");
  const { sql } = await largeRuns(client, count, { game: "pong", token, tournament: id });
  await order("close", { grace: false });
  return { token, id, sql };
};

/** Copies the only run onto Snake's submitted board, which the next start indexes. */
const copies = (from, player) => `
  INSERT INTO runs (id, player_id, game, rules, preset, kind, board, config, seed, end_ms, reason,
      finished_at)
    SELECT ${ANY_ID}, ${player}, game, rules, preset, 'submitted', board || '-submitted', config,
      seed, end_ms, reason, finished_at - abs(random() % 1000000000)
    FROM (SELECT * FROM runs LIMIT 1), ${from};
  INSERT INTO run_seats SELECT id, 0, abs(random() % 1200), '[]', 1 FROM runs WHERE rowid > 1;
  INSERT INTO boards
    SELECT id || '-submitted', game, preset, rules, 'submitted', '', NULL FROM boards;`;

async function oneRun(client) {
  const { token } = await client.signUp();
  await client.play({ game: "snake", token });
  return token;
}

export const manyRuns = (count) => async (client) => ({
  token: await oneRun(client),
  sql: copies(`(${numbers(count)} SELECT n FROM numbers)`, "player_id"),
});

export const largeBoard = (count) => async (client) => ({
  token: await oneRun(client),
  sql: `
    ${numbers(count)} INSERT INTO players (id, name, name_key, search_key, created_at)
      SELECT ${ANY_ID}, 'Player ' || n, 'player ' || n, 'player ' || n, 0 FROM numbers;
    ${copies("players WHERE players.rowid > 1", "players.id")}`,
});
