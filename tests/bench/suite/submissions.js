// How many scores a second can be handed in, beside live rooms.

import { atLeast, atMost, table } from "./figures.js";
import { load, withServer } from "./processes.js";
import { figuresOf, medians } from "./rooms.js";

const RUNS = 6000;
const SENDERS = 16;
const LIVE_ROOMS = 500;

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
