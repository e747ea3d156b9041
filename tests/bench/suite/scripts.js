// Scripted games: verifying beside QuickJS alone, and 500 live rooms of the real-time example.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { dial } from "../../support/checked-traffic.js";
import { EXAMPLES } from "../../support/scripted-games.js";
import { callApi, startServer } from "../../support/server.js";
import { atLeast, atMost, table } from "./figures.js";
import { timings } from "./processes.js";
import { show } from "./simulation.js";

const ROOMS = 500;
const WINDOW_MS = 15_000;
const TICK_MS = 33;
const INPUT_MS = 500;
const ON_TIME_SECONDS = 0.005;

/**
 * A player who thrusts in a circle, too tight to meet a comet, and presses a key twice a second.
 */
async function seat(server, token, tally) {
  const socket = dial(server.url);
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "start", game: "comet", token }));
  await once(socket, "message");
  let seq = 0;
  const send = (act) => socket.send(JSON.stringify({ type: "input", seq: ++seq, act }));
  send(["turn", 1]);
  send(["thrust", 1]);
  socket.on("message", (frame) => {
    tally.bytes += frame.length;
    if (frame.includes('"ended"')) tally.ended++;
  });
  const timer = setInterval(() => send(["turn", 1]), INPUT_MS);
  return () => (clearInterval(timer), socket.terminate());
}

async function reading({ url, pid }) {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  const valueOf = (name) =>
    Number(
      metrics
        .split("\n")
        .find((line) => line.startsWith(`tickproof_tick_lateness_seconds_${name} `))
        .split(" ")[1],
    );
  const [, , , , , , , , , , , , , user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(
    " ",
  );
  return {
    wakes: valueOf("count"),
    onTime: valueOf(`bucket{le="${ON_TIME_SECONDS}"}`),
    cpuMs: 10 * (Number(user) + Number(system)),
    kb: Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]),
  };
}

async function rooms() {
  const server = await startServer({
    args: ["--no-rate-limits", "--threads", "1", "--content", EXAMPLES],
  });
  const { token } = await callApi(server, "POST", "/players");
  const empty = await reading(server);
  const tally = { bytes: 0, ended: 0 };
  const leave = [];
  while (leave.length < ROOMS) leave.push(await seat(server, token, tally));
  const before = await reading(server);
  tally.bytes = 0;
  await sleep(WINDOW_MS);
  const after = await reading(server);
  const { bytes, ended } = tally;
  for (const each of leave) each();
  await server.stop();

  const ticks = (ROOMS * WINDOW_MS) / TICK_MS;
  const cpuUs = (1000 * (after.cpuMs - before.cpuMs)) / ticks;
  table({ [`${ROOMS} rooms`]: { "CPU µs a tick": cpuUs, "bytes a tick": bytes / ticks, ended } });
  atMost("KB a room", (after.kb - empty.kb) / ROOMS, 250);
  atLeast(
    "percent of ticks within 5 ms",
    (100 * (after.onTime - before.onTime)) / (after.wakes - before.wakes),
    99,
  );
}

export async function scripts() {
  const ns = timings("script_");
  show(ns, "us");
  for (const game of ["comet", "lights"]) {
    atMost(
      `verifying ${game}, over QuickJS with no host`,
      ns[`script_verified/${game}`] / ns[`script_with_no_host/${game}`],
      1.5,
    );
  }
  await rooms();
}
