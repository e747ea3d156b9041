// What one greedy address does to the rooms and the worker pools.
//
// A case has `play`, and may have a `history`, which is made before, and its own `seconds`.

import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, askHint, Refusal, tell } from "./client.js";
import { accounts, CROWDED_MAP } from "./histories.js";

const RUNS_OF_A_PLAYER = 16;
const HUGE_SNAKE = { game: "snake", config: { width: 256, height: 256 } };
/** The defector is walled in, so the solver uses up its budget. */
const HARD_MAP = ["@.L..L..#D", "........##", ".L..L..L..", "..........", "L..L..L..X"];

/** Gives tokens, with a new account for each 16 runs. */
function freshTokens(client) {
  let [given, account] = [0, null];
  return async () => {
    if (given++ % RUNS_OF_A_PLAYER === 0) account = client.signUp();
    return (await account).token;
  };
}

async function beginAndLeave(client, start) {
  const { socket, seated } = await client.seat(start);
  tell(socket, { type: "go" });
  await ask(socket, { type: "ping", id: 1 }, "pong").finally(() => socket.terminate());
  return { type: "resume", run: seated.run, resume: seated.resume };
}

export const ROOMS = {
  "left-runs": {
    play(client) {
      const token = freshTokens(client);
      return client.repeat(16, async () =>
        beginAndLeave(client, { game: "2048", token: await token() }),
      );
    },
  },
  "huge-rooms": {
    async play(client) {
      const token = freshTokens(client);
      let opened = 0;
      const open = async () => client.seat({ ...HUGE_SNAKE, token: await token() });
      await client.repeat(16, open, () => opened++ >= 5760);
      await client.whenClosed;
    },
  },
  "resumes-after-restart": {
    async history(client) {
      const token = freshTokens(client);
      const left = [];
      const leave = async () =>
        left.push(await beginAndLeave(client, { ...HUGE_SNAKE, token: await token() }));
      await client.repeat(8, leave, () => client.served >= 1000 || "room_bytes" in client.refused);
      return { left };
    },
    async play(client, { left }) {
      await Promise.all(left.map((resume) => client.attempt(() => client.seat(resume))));
      await client.whenClosed;
    },
  },
  "unread-views": {
    async play(client) {
      const token = freshTokens(client);
      const start = { game: "deniable", config: { map: CROWDED_MAP }, views: true };
      await client.repeat(200, async () => {
        const { socket } = await client.seat({ ...start, token: await token() });
        socket.pause();
        for (let seq = 1; !client.closed && socket.readyState === socket.OPEN; seq++) {
          tell(socket, { type: "input", seq, act: [seq % 2 ? "right" : "undo"] });
          await sleep(10);
        }
      });
    },
  },
  "input-flood": {
    play(client) {
      const token = freshTokens(client);
      return client.repeat(32, async () =>
        client.play({ game: "pong", token: await token() }, async (socket) => {
          for (let seq = 1; seq <= 20_000; seq++) {
            tell(socket, { type: "input", seq, act: ["aim", randomInt(501)] });
            if (seq % 200 === 0) await ask(socket, { type: "ping", id: seq }, "pong");
          }
        }),
      );
    },
  },
};

export const WORKERS = {
  hints: {
    history: accounts(1),
    play: (client, { tokens: [token] }) =>
      client.repeat(16, () =>
        client.play({ game: "deniable", config: { map: HARD_MAP }, token }, askHint),
      ),
  },
  passwords: {
    history: accounts(300),
    play(client, { tokens }) {
      const body = { password: "a greedy password", current: "a greedy password" };
      return client.repeat(300, (lane) =>
        client.call("PUT", "players/me/password", body, tokens[lane]).catch(async (error) => {
          if (error instanceof Refusal) await sleep(200);
          throw error;
        }),
      );
    },
  },
  "labs-and-duels": {
    play(client) {
      const setup = { gunhands: ["scout", "doc"], swaps: [], range: "far" };
      const requests = [
        ["labs/snake", {}],
        ["labs/gems", { difficulty: 6, boards: 100 }],
        ["duels", { game: "blackpowder", setups: [setup, setup] }],
      ];
      return client.repeat(48, (lane) => client.drain("POST", ...requests[lane % 3]));
    },
  },
};
