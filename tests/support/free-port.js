import { randomInt } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { until } from "./until.js";

const listens = (socket) => once(socket, "listening").then(Boolean, () => false);

/**
 * Gives a port that stays free while its server restarts. It is below those that the kernel hands
 * out, and a UDP socket on the same number keeps other tests off it until this process ends.
 */
export function freePort() {
  return until("a port is free", async () => {
    // Browsers and `fetch` refuse some ports up to 10080.
    const port = randomInt(10_100, 30_000);
    if (!(await listens(createSocket("udp4").unref().bind(port, "127.0.0.1")))) return null;
    const probe = createServer().listen(port, "127.0.0.1");
    return (await listens(probe)) && once(probe.close(), "close").then(() => port);
  });
}
