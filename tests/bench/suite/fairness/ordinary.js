// The ordinary player, in a process of its own so that the greedy client cannot delay its clock.
// Usage: PORT. It says "ready", plays until it is sent a message, and then sends what it measured.

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { botRunOn } from "../../../support/checked-tournaments.js";
import { askHint, Client, Refusal } from "./client.js";

const REST_MS = 100;
/** An action that is still unanswered this long after the case has ended counts as refused. */
const PATIENCE_MS = 10_000;
const PASSWORD = "an ordinary password";
/** Makes a submission as large as that of a long run, which the server takes in as an upload. */
const PADDING = " ".repeat(100_000);

process.on("disconnect", () => process.exit());

const client = new Client(Number(process.argv[2]), "127.0.0.2");
const { token, name } = await client.signUp();
await client.call("PUT", "players/me/password", { password: PASSWORD }, token);

async function submit(game, textFor) {
  const ticket = await client.call("POST", "tickets", { game }, token);
  return client.call("POST", `scores?ticket=${ticket.ticket}`, textFor(ticket), token);
}

const { run } = await submit("pong", (ticket) => JSON.stringify(botRunOn(ticket)));

const emptyRun = ({ game, rules, config, seed }) =>
  JSON.stringify({ format: 1, game, rules, config, seed, inputs: [], end: 0, scores: [0] });

/** Each wraps what the player waits for in `timed`. */
const ACTIONS = {
  async start(timed) {
    let done;
    await timed(
      () =>
        new Promise((seated, failed) => {
          done = client.play({ game: "snake", token }, seated);
          done.catch(failed);
        }),
    );
    await done;
  },
  submission: (timed) => timed(() => submit("snake", (ticket) => emptyRun(ticket) + PADDING)),
  hint: (timed) => client.play({ game: "deniable", token }, (seat) => timed(() => askHint(seat))),
  "sign-in": (timed) => timed(() => client.call("POST", "sessions", { name, password: PASSWORD })),
  replay: (timed) =>
    timed(async () => {
      await client.drain("GET", `runs/${run}/replay`);
      await client.drain("POST", "playback", { run, from: 0, to: 150_000, marks: true });
    }),
};

let over = false;
once(process, "message").then(() => {
  over = true;
  setTimeout(() => client.close(), PATIENCE_MS);
});

async function keepDoing([action, act]) {
  const [ms, refusals] = [[], []];
  async function timed(work) {
    const start = performance.now();
    await work().finally(() => ms.push(performance.now() - start));
  }
  while (!over) {
    await act(timed).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error.why);
    });
    await sleep(REST_MS * (0.5 + Math.random()));
  }
  return [action, { ms, refusals }];
}

process.send("ready");
process.send(Object.fromEntries(await Promise.all(Object.entries(ACTIONS).map(keepDoing))));
