// Many honest people behind one address, who try again after a 503 as the pages do.

import { setTimeout as sleep } from "node:timers/promises";
import { ask, times } from "./client.js";

const TRIES = 5;
/** A browser opens this many connections to one server. */
const CONNECTIONS = 6;

async function patiently(request) {
  for (let tries = 1; ; tries++) {
    try {
      return await request();
    } catch (error) {
      if (error.status !== 503 || !error.retryAfter || tries === TRIES) throw error;
      await sleep(1000 * error.retryAfter * (1 + Math.random()));
    }
  }
}

async function openHall(client) {
  const { games } = await patiently(() => client.call("GET", "games"));
  const paths = games.flatMap(({ id, bot, default_preset: preset }) => [
    ...(bot ? [`demos/${id}?preset=${preset}`] : []),
    `leaderboards/${id}?period=today&limit=1`,
  ]);
  await times(CONNECTIONS, async () => {
    for (let path; (path = paths.shift());) await patiently(() => client.drain("GET", path));
  });
}

async function visit(client) {
  await openHall(client);
  const { token } = await patiently(() => client.signUp());
  await client.play({ game: "2048", token }, async (socket) => {
    for (const [at, verb] of ["left", "down", "right", "up"].entries()) {
      await ask(socket, { type: "input", seq: at + 1, act: [verb] }, "frame");
      await sleep(250);
    }
  });
}

/** All arrive at once. The client's `served` counts those who got through. */
const crowd = (people, act) => ({
  people,
  seconds: 60,
  play: (client) => times(people, () => client.attempt(() => act(client))),
});

export const CROWDS = { class: crowd(30, openHall), crowd: crowd(300, visit) };
