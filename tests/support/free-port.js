import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./until.js";

async function listener(...address) {
  const server = createServer().listen(...address);
  await once(server, "listening").catch(() => {});
  return server.listening ? server : null;
}

/**
 * Gives a port that stays free while its server restarts. It is below those that the kernel hands
 * out, and an abstract socket of its name keeps other tests off it until this process ends.
 */
export function freePort() {
  return until("a port is free", async () => {
    // Browsers and `fetch` refuse some ports up to 10080.
    const port = randomInt(10_100, 30_000);
    const claim = await listener(`\0tickproof-test-port-${port}`);
    claim?.unref();
    const probe = claim && (await listener(port, "127.0.0.1"));
    return probe && once(probe.close(), "close").then(() => port);
  });
}
