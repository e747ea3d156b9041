// How late a live run's frames come, on a quiet server and on one that verifies without a break.

import { on, once } from "node:events";
import { readFileSync } from "node:fs";
import WebSocket from "ws";
import { tickproof } from "../support/command.js";
import { startServer, temporaryPath } from "../support/server.js";

const ROUNDS = 5;
const UPLOADERS = 2;
/** The snake goes straight on for 128 ticks of 20 ms. */
const CONFIG = { width: 256, height: 256, tick_ms: 20, min_tick_ms: 20 };

const file = temporaryPath("long.json");
const longRun = tickproof(["bot", "snake", "--preset", "vast", "--seed", "long", "--out", file]);
const replay = readFileSync(file);
const server = await startServer({ args: ["--no-rate-limits"] });
const post = async (route, body) =>
  (await fetch(`${server.url}/api/v1${route}`, { method: "POST", body })).json();
const { token } = await post("/players");

/** Each frame's delay in milliseconds, beyond that of the run's quickest. */
async function delaysOfOneRun() {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/v1/ws`);
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "start", game: "snake", token, config: CONFIG }));
  socket.send(JSON.stringify({ type: "go" }));
  const offsets = [];
  for await (const [text] of on(socket, "message")) {
    const message = JSON.parse(text);
    if (message.type === "frame") offsets.push(performance.now() - message.t);
    else if (message.type !== "started") break;
  }
  socket.close();
  return offsets.map((offset) => offset - Math.min(...offsets));
}

const verifications = [];

async function whileVerifying(work) {
  let busy = true;
  const uploaders = Array.from({ length: UPLOADERS }, async () => {
    while (busy) verifications.push((await post("/verify", replay)).valid);
  });
  const result = await work();
  busy = false;
  await Promise.all(uploaders);
  return result;
}

const delays = { quiet: [], verifying: [] };
for (let round = 0; round < ROUNDS; round += 1) {
  delays.quiet.push(...(await delaysOfOneRun()));
  delays.verifying.push(...(await whileVerifying(delaysOfOneRun)));
}
await server.stop();

console.log(`${verifications.filter(Boolean).length} verifications of ${replay.length} bytes:`);
console.log(longRun.stdout.trim());
for (const [name, all] of Object.entries(delays)) {
  all.sort((a, b) => a - b);
  const at = (share) => `${all[Math.floor((all.length - 1) * share)].toFixed(1)} ms`;
  console.log(`${name}: ${all.length} frames, median ${at(0.5)}, 99% ${at(0.99)}, worst ${at(1)}`);
}
