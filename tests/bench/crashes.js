// What kill -9 under load costs a run, and how long SIGTERM takes. Usage: [ROUNDS [SEED]]

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { ownServer } from "../support/checked-server.js";
import { SLOW_SNAKE } from "../support/checked-traffic.js";
import { crashTrial } from "../support/crash-trial.js";

const TABLES = 3;
const RUNS_AT_STOP = 500;
const LOSS_TARGET_MS = 1000;
const STOP_TARGET_MS = 5000;

const [rounds = "50", seed = randomUUID().slice(0, 8)] = process.argv.slice(2);
assert.match(rounds, /^[1-9]\d*$/, "usage: node tests/bench/crashes.js [ROUNDS [SEED]]");

/** Stands in for a test, as the owner of servers and sockets. */
async function tidily(work) {
  const chores = [];
  try {
    return await work({ after: (chore) => chores.push(chore) });
  } finally {
    for (const chore of chores) await chore();
  }
}

function report(what, times, targetMs) {
  const sorted = [...times].sort((a, b) => a - b);
  const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)].map(Math.round);
  const figures = sorted.length > 1 ? `median ${median} ms, worst ${worst} ms` : `${worst} ms`;
  const holds = worst <= targetMs;
  console.log(`${what}: ${figures}; the target of ${targetMs} ms ${holds ? "holds" : "is MISSED"}`);
  if (!holds) process.exitCode = 1;
}

/** From the signal to the exit. Every run must then resume where it was paused. */
async function timeToStop(t) {
  const server = await ownServer(t, { args: ["--no-rate-limits"] });
  const { token } = await server.http.ok("POST players");
  const seats = [];
  while (seats.length < RUNS_AT_STOP) seats.push(await server.play({ ...SLOW_SNAKE, token }));
  await Promise.all(seats.map((seat) => seat.move()));
  await pause(2000);
  await Promise.all(seats.map((seat) => seat.move()));

  const signalledAt = performance.now();
  assert.equal(await server.stop(), 0);
  const took = performance.now() - signalledAt;

  const next = await server.restart();
  for (const seat of seats) {
    const { code, heard } = await seat.socket.untilClosed();
    const { resumed } = await next.resume(seat);
    assert.deepEqual([code, resumed.t, resumed.ack], [1001, heard.at(-1).t, 2]);
  }
  return took;
}

console.log(`${rounds} rounds of kill -9, with the seed ${seed}`);
const { ended, receipts, resumed } = await tidily((t) =>
  crashTrial(t, { seed, rounds: Number(rounds), tables: TABLES }),
);
console.log(`${ended} runs got ended and ${receipts} a receipt: none is lost, and all verify`);
console.log(`${resumed.length} times a run resumed: no input is doubled, and attempts add up`);
const lost = (key) => resumed.map((loss) => loss[key]);
report("game time lost", lost("gameMs"), LOSS_TARGET_MS);
report("age of the oldest acknowledged input lost", lost("inputAgeMs"), LOSS_TARGET_MS);
report(`SIGTERM with ${RUNS_AT_STOP} live runs`, [await tidily(timeToStop)], STOP_TARGET_MS);
