// The rules and the verifier, with no server.

import { copyFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { tickproof } from "../../support/command.js";
import { BINARY, temporaryPath } from "../../support/server.js";
import { atMost, median, rounded, table } from "./figures.js";
import { timings } from "./processes.js";

const FILES = 400;

export function show(ns, unit = "ns") {
  const scale = { ns: 1, us: 1e3 }[unit];
  table(
    Object.fromEntries(
      Object.entries(ns)
        .sort()
        .map(([name, time]) => [name, { [unit]: time / scale }]),
    ),
  );
}

export function simulation() {
  const ns = timings("bare_ring|snake_tick|move_of_2048");
  show(ns);
  atMost("a Snake tick over the bare loop", ns.snake_tick / ns.bare_ring_buffer, 4);
  const sizes = ns["snake_tick_by_size/200/99"] / ns["snake_tick_by_size/25/0"];
  atMost("200×200 at 99% full over 25×25", sizes, 1.5);
  atMost("a move of 2048 over the bare loop", ns.move_of_2048 / ns.bare_ring_buffer, 13);
}

export function verifying() {
  const ns = timings("idle_sax_parse|verify_from_bytes");
  console.log("a Snake replay from its bytes; the number after the slash is its minutes");
  show(ns, "us");
  const fiveMinutes = ns["verify_from_bytes/5"];
  atMost(
    "time to verify five minutes, over that of a parse that keeps nothing",
    fiveMinutes / ns["idle_sax_parse/5"],
    1.5,
  );
  atMost(
    "time to verify fifty minutes, over that of five",
    ns["verify_from_bytes/50"] / fiveMinutes,
    11,
  );

  const first = temporaryPath("run.json");
  tickproof(["bot", "snake", "--seed", "bench", "--out", first]);
  const files = Array.from({ length: FILES }, (_, index) => `${first}.${index}`);
  for (const file of files) copyFileSync(first, file);
  const msOn = (cores) => {
    const start = performance.now();
    const { status, stderr } = tickproof(["-c", cores, BINARY, "verify", ...files], {
      binary: "taskset",
    });
    if (status !== 0) throw new Error(stderr);
    return performance.now() - start;
  };
  const cores = availableParallelism();
  const gain = median([1, 2, 3].map(() => msOn("0") / msOn(`0-${cores - 1}`)));
  console.log(
    `verify of ${FILES} files is ${rounded(gain)} times as fast on ${cores} cores as on one`,
  );
}
