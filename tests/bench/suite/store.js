// What rests on the database: handing in scores, and large boards.

import { startServer, temporaryPath } from "../../support/server.js";
import { atLeast, atMost, median, table } from "./figures.js";
import { load, timings, withServer } from "./processes.js";
import { figuresOf, medians } from "./rooms.js";
import { show } from "./simulation.js";

const RUNS = 6000;
const SENDERS = 16;
const LIVE_ROOMS = 500;
const PLAYERS = 1_000_000;

async function handInBesideRooms(job) {
  const senders = load({ command: "submit", port: job.port, runs: RUNS, senders: SENDERS });
  const { bytes } = await senders.next();
  const bots = load({ command: "play", ...job, rooms: LIVE_ROOMS, windows: 12, window_ms: 1000 });
  const quiet = figuresOf(await bots.next());

  const busy = [];
  let sending = true;
  const handedIn = senders.finish().then(() => (sending = false));
  const result = senders.next();
  do busy.push(figuresOf(await bots.next()));
  while (sending && busy.length < 11);
  await Promise.all([handedIn, bots.finish()]);
  const { accepted, ns } = await result;
  return {
    perSecond: accepted / (ns / 1e9),
    bodyBytes: bytes / accepted,
    quietLateP99Ms: quiet.lateP99Ms,
    lateP99Ms: medians(busy).lateP99Ms,
  };
}

export async function submissions() {
  const row = await withServer("tickproof", handInBesideRooms);
  table({ [`${RUNS} runs beside ${LIVE_ROOMS} rooms`]: row });
  atLeast("submissions a second", row.perSecond, 1000);
  atMost("lateness of 99% of ticks meanwhile, in ms", row.lateP99Ms, 5);
}

async function secondsToStart(db) {
  const start = performance.now();
  const server = await startServer({ db });
  const { size } = await (await fetch(`${server.url}/api/v1/leaderboards/snake`)).json();
  const seconds = (performance.now() - start) / 1000;
  await server.stop();
  if (size !== PLAYERS) throw new Error(`the board has ${size} entries`);
  return seconds;
}

export async function boards() {
  const ns = timings("page");
  show(ns, "us");
  for (const name of ["first_page", "page_by_cursor", "page_around_a_player"]) {
    atMost(
      `${name}, a million over ten thousand`,
      ns[`${name}/${PLAYERS}`] / ns[`${name}/10000`],
      2,
    );
  }

  const db = temporaryPath("million.db");
  await load({ command: "fill", db, players: PLAYERS, days: 365 }).finish();
  const seconds = [];
  while (seconds.length < 3) seconds.push(await secondsToStart(db));
  atMost("seconds from the start to the first page of a million entries", median(seconds), 5);
}
