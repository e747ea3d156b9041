// What one greedy address does to the disk, and with large requests and replies. A case that
// `fills` stores all that one account can, and ends when that is refused.

import { randomBytes, randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { botRunOn } from "../../../support/checked-tournaments.js";
import { times } from "./client.js";
import {
  accounts,
  blankReplay,
  CROWDED_MAP,
  largeAccount,
  largeBoard,
  largeTournament,
  manyRuns,
  ROSTER,
} from "./histories.js";

const MIB = 2 ** 20;

/**
 * Adds 1,900 random aims a second to the bot's run. Each batch ends with the bot's own aim, in the
 * same millisecond, so the run goes as before.
 */
function padded(replay) {
  const inputs = [];
  for (const [at, input] of replay.inputs.entries()) {
    inputs.push(input);
    const next = replay.inputs[at + 1]?.[0] ?? replay.end;
    for (let t = Math.ceil((input[0] + 1) / 10) * 10; t < next && inputs.length < 450e3; t += 10) {
      for (let count = 0; count < 18; count++) inputs.push([t, 0, "aim", randomInt(501)]);
      inputs.push([t, ...input.slice(1)]);
    }
  }
  return { ...replay, inputs };
}

const handIn = (replayFor) => async (client, token) => {
  const ticket = await client.call("POST", "tickets", { game: "pong" }, token);
  await client.call("POST", `scores?ticket=${ticket.ticket}`, replayFor(ticket), token);
};

function denseRun({ game, rules, config, seed }) {
  const run = { format: 1, game, rules, config, seed, inputs: "INPUTS", end: 0, scores: [0] };
  const aim = '[0,0,"aim",250]';
  return JSON.stringify(run).replace('"INPUTS"', `[${`${aim},`.repeat(499_998)}${aim}]`);
}

const filling = (lanes, store) => ({
  fills: true,
  seconds: 30,
  async play(client) {
    const { token } = await client.signUp();
    const isFull = () => "stored_bytes" in client.refused;
    await client.repeat(lanes, () => store(client, token), isFull);
  },
});

export const DISK = {
  "dense-paddles": {
    history: accounts(1),
    play: (client, { tokens }) => client.repeat(2, () => handIn(denseRun)(client, tokens[0])),
  },
  "thin-paddles": filling(
    2,
    handIn((ticket) => padded(botRunOn(ticket))),
  ),
  rosters: filling(2, (client, token) => {
    const options = { name: "Full", games: [{ game: "snake" }], duration_seconds: 60 };
    return client.call("POST", "tournaments", { ...options, roster: ROSTER }, token);
  }),
  themes: filling(8, (client, token) => {
    const config = { theme: { handler: randomBytes(11_000).toString("base64") } };
    return client.play({ game: "deniable", config, token });
  }),
  "many-accounts": {
    play: (client) =>
      client.repeat(8, async () => {
        const { token } = await client.signUp();
        const config = { theme: { handler: randomBytes(11_000).toString("base64") } };
        await times(8, () => client.play({ game: "deniable", config, token }));
      }),
  },
  "delete-account": {
    history: largeAccount(100),
    seconds: 8,
    async play(client, { token }) {
      await client.attempt(() => client.call("DELETE", "players/me", undefined, token));
      await client.whenClosed;
    },
  },
  "delete-tournament": {
    history: largeTournament(40),
    async play(client, { id, token }) {
      await client.attempt(() => client.call("DELETE", `tournaments/${id}`, undefined, token));
      await client.whenClosed;
    },
  },
  "bot-toggle": {
    history: manyRuns(50_000),
    play(client, { token }) {
      let bot = false;
      return client.repeat(4, () =>
        client.call("PATCH", "players/me", { bot: (bot = !bot) }, token),
      );
    },
  },
};

export const TRANSFERS = {
  "dropped-exports": {
    history: largeTournament(10),
    play: (client, { id }) =>
      client.repeat(6, async () => {
        let hangUp;
        const write = (sending) => {
          hangUp = sleep(300).then(() => sending.destroy());
          sending.end();
        };
        await client.open("GET", `tournaments/${id}/export`, { write }).finally(() => hangUp);
      }),
  },
  "large-export": {
    history: largeTournament(40),
    play: (client, { id }) =>
      client.repeat(2, () => client.drain("GET", `tournaments/${id}/export`)),
  },
  "crowded-playback": {
    async history(client) {
      const { token } = await client.signUp();
      const start = { game: "deniable", config: { map: CROWDED_MAP }, token };
      const verb = (at) => (at < 63 || at % 2 ? "right" : "undo");
      const inputs = Array.from({ length: 499_997 }, (_, at) => [1, 0, verb(at)]);
      inputs.push([1, 0, "restart"]);
      const replay = { ...(await blankReplay(client, start)), inputs, end: 2 };
      return { body: Buffer.from(JSON.stringify({ replay })) };
    },
    play: (client, { body }) => client.repeat(4, () => client.drain("POST", "playback", body)),
  },
  "unread-downloads": {
    history: largeAccount(1),
    async play(client, { runs: [run] }) {
      await times(300, () => client.attempt(() => client.open("GET", `runs/${run}/replay`)));
      await client.whenClosed;
    },
  },
  "stalled-uploads": {
    async play(client) {
      const most = Buffer.alloc(32 * MIB - 1, " ");
      const headers = { "Content-Length": most.length + 1 };
      const write = (sending) => sending.write(most);
      await times(8, () => client.attempt(() => client.open("POST", "verify", { headers, write })));
      await client.whenClosed;
    },
  },
  "board-csv": {
    history: largeBoard(50_000),
    play: (client) =>
      client.repeat(8, () => client.drain("GET", "leaderboards/snake/csv?kind=submitted")),
  },
  "standings-csv": {
    history: largeTournament(1),
    play: (client, { id }) => client.repeat(8, () => client.drain("GET", `tournaments/${id}/csv`)),
  },
};
