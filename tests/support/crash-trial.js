// Kills a server under load, again and again, and checks after each restart that nothing is lost.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { ownServer } from "./checked-server.js";
import { byScore, organise } from "./checked-tournaments.js";
import { ATTEMPTS, LivePlayer, MOVES, Submitter } from "./crash-players.js";
import { until } from "./until.js";

/** Longer than a countdown, so that some resumed runs are moving again at the next kill. */
const LONGEST_ROUND_MS = 4500;

/** Numbers from 0 up to 1. */
function seeded(seed) {
  let drawn = 0;
  return () => createHash("sha256").update(`${seed}/${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

/** For each table: two players of every game, one of them in a tournament, and a submitter. */
async function gather(http, { seed, tables, books }) {
  const players = [];
  for (const game of Object.keys(MOVES)) {
    const options = byScore({ games: [{ game }], attempts: ATTEMPTS, seeds: "fresh" });
    const event = await organise(http, options);
    for (let table = 0; table < tables; table += 1) {
      for (const tournament of [null, { tournament: event.made.id }]) {
        const { token } = await (tournament ? event.enter() : http.ok("POST players"));
        const random = seeded(`${seed}/player ${players.length}`);
        players.push(new LivePlayer({ game, token, tournament, random, books }));
      }
    }
  }
  for (let table = 0; table < tables; table += 1) {
    players.push(new Submitter({ token: (await http.ok("POST players")).token, books }));
  }
  return players;
}

export async function checkStored(http, runs) {
  for (const { id, score, checkReplay } of runs) {
    const { state, scores } = await http.ok(`GET runs/${id}`);
    assert.deepEqual([state, scores], ["ended", [score]], id);
    const replay = await http.ok(`GET runs/${id}/replay`);
    const verdict = await http.ok("POST verify", { body: replay });
    assert.deepEqual([verdict.valid, verdict.scores], [true, [score]], id);
    checkReplay?.(replay);
  }
}

/** A start that a crash left unanswered may be open too, until the server gives it back. */
async function checkAttempts(http, { tournament, token, attempts, unanswered, run }) {
  const { me } = await http.ok(`GET tournaments/${tournament.tournament}`, { token });
  const those = (progress) => me.attempts.filter((attempt) => attempt.progress === progress);
  const played = attempts.filter((id) => id !== run?.id);
  const stored = those("played").map((attempt) => attempt.run);
  assert.deepEqual(stored.sort(), played.sort());
  assert.deepEqual(those("lost"), []);
  const unclaimed = those("open").length - (attempts.length - played.length);
  assert.ok(unclaimed >= 0 && unclaimed <= unanswered, `${unclaimed} attempts are nobody's`);
  assert.deepEqual(me.attempts_left, [ATTEMPTS - me.attempts.length]);
}

/**
 * The seed fixes the length of each round and each run. `t.after` is given what must be cleared
 * away. Gives the books: how many runs got `ended` and `receipts`, and what each that was
 * `resumed` had lost.
 */
export async function crashTrial(t, { seed, rounds, tables }) {
  const random = seeded(seed);
  const books = { stored: [], resumed: [], ended: 0, receipts: 0 };
  let server = await ownServer(t, { args: ["--no-rate-limits"] });
  const players = await gather(server.http, { seed, tables, books });
  const everybody = (work) => Promise.all(players.map(work));
  const checkEntrants = () =>
    everybody((player) => player.tournament && checkAttempts(server.http, player));
  await everybody((player) => player.comeBack(server));

  async function loaded() {
    const { ended, receipts } = books;
    await until("runs are being stored", () => books.ended > ended && books.receipts > receipts);
    await pause(LONGEST_ROUND_MS * random());
  }

  for (let round = 0, checked = 0; round < rounds; round += 1) {
    const playing = everybody((player) => player.play());
    await Promise.race([loaded(), playing.then(() => assert.fail(`it died:\n${server.log()}`))]);
    const killedAt = performance.now();
    await server.kill();
    await playing;
    assert.doesNotMatch(server.log(), /cannot/);

    server = await server.restart();
    await checkStored(server.http, books.stored.slice(checked));
    checked = books.stored.length;
    await everybody((player) => player.comeBack(server, killedAt));
    await checkEntrants();
  }

  await everybody((player) => player.play({ leaving: true }));
  await checkEntrants();
  await checkStored(server.http, books.stored);
  return books;
}
