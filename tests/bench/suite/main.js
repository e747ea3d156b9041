// The benchmarks of docs/performance.md. Usage: [PART...]

import { availableParallelism, cpus } from "node:os";
import { client } from "./client.js";
import { capacity, peers, soak, spectators } from "./rooms.js";
import { simulation, verifying } from "./simulation.js";
import { boards, submissions } from "./store.js";

const USUAL = { simulation, verifying, peers, capacity, spectators, submissions, boards, client };
const ALL = { ...USUAL, soak };

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(ALL, name));
if (unknown !== undefined) {
  console.error(`there is no benchmark "${unknown}"; choose from ${Object.keys(ALL).join(", ")}`);
  process.exit(2);
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}`);
for (const name of asked.length > 0 ? asked : Object.keys(USUAL)) {
  console.log(`\n== ${name}`);
  await ALL[name]();
}
