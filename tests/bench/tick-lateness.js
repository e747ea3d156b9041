// How late a live run's frames come, on a quiet server and on one that verifies without a break.

import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { statSync } from "node:fs";
import { setPriority } from "node:os";
import { text } from "node:stream/consumers";
import WebSocket from "ws";
import { tickproof } from "../support/command.js";
import { startServer, temporaryPath } from "../support/server.js";

const ROUNDS = 5;
const UPLOADERS = 2;
/** The snake goes straight on for 128 ticks of 20 ms. */
const CONFIG = { width: 256, height: 256, tick_ms: 20, min_tick_ms: 20 };

const file = temporaryPath("long.json");
const longRun = tickproof(["bot", "snake", "--preset", "vast", "--seed", "long", "--out", file]);
const server = await startServer({ args: ["--no-rate-limits"] });
const { token } = await (await fetch(`${server.url}/api/v1/players`, { method: "POST" })).json();

/** Each frame's delay in milliseconds, beyond that of the run's quickest. */
async function delaysOfOneRun() {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/api/v1/ws`);
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "start", game: "snake", token, config: CONFIG }));
  socket.send(JSON.stringify({ type: "go" }));
  const offsets = [];
  for await (const [data] of on(socket, "message")) {
    const message = JSON.parse(data);
    if (message.type === "frame") offsets.push(performance.now() - message.t);
    else if (message.type !== "started") break;
  }
  socket.close();
  return offsets.map((offset) => offset - Math.min(...offsets));
}

const verifications = [];

/** It uploads until its stdin closes, and prints each verdict. */
const UPLOADER = `
  const body = require("node:fs").readFileSync(process.argv[2]);
  let busy = true;
  process.stdin.resume().on("end", () => (busy = false));
  (async () => {
    while (busy) console.log(await (await fetch(process.argv[1], { method: "POST", body })).text());
  })();`;

/** Uploads have processes of their own, so that they cannot hold up the timing in this one. */
async function whileVerifying(work) {
  const uploaders = Array.from({ length: UPLOADERS }, () =>
    spawn(process.execPath, ["-e", UPLOADER, `${server.url}/api/v1/verify`, file]),
  );
  for (const uploader of uploaders) setPriority(uploader.pid, 19);
  const outputs = uploaders.map((uploader) => text(uploader.stdout));
  const result = await work();
  for (const uploader of uploaders) uploader.stdin.end();
  const lines = (await Promise.all(outputs)).join("").trim().split("\n");
  verifications.push(...lines.map((line) => JSON.parse(line).valid));
  return result;
}

const delays = { quiet: [], verifying: [] };
for (let round = 0; round < ROUNDS; round += 1) {
  delays.quiet.push(...(await delaysOfOneRun()));
  delays.verifying.push(...(await whileVerifying(delaysOfOneRun)));
}
await server.stop();

const verified = verifications.filter(Boolean).length;
console.log(`${verified} verifications of ${statSync(file).size} bytes:`);
console.log(longRun.stdout.trim());
for (const [name, all] of Object.entries(delays)) {
  all.sort((a, b) => a - b);
  const at = (share) => `${all[Math.floor((all.length - 1) * share)].toFixed(1)} ms`;
  console.log(`${name}: ${all.length} frames, median ${at(0.5)}, 99% ${at(0.99)}, worst ${at(1)}`);
}
