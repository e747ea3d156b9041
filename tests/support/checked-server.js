// A server of one test's own, with the clients that check all traffic.

import assert from "node:assert/strict";
import { ADMIN_TOKEN, httpClient, openSocket } from "./checked-traffic.js";
import { startServer } from "./server.js";

/** Takes the options of `startServer`. The server is killed when the test `t` ends. */
export async function ownServer(t, { env, ...options } = {}) {
  const server = await startServer({
    ...options,
    env: { TICKPROOF_ADMIN_TOKEN: ADMIN_TOKEN, ...env },
  });
  t.after(() => server.kill());
  const connect = () => openSocket(t, server.url);

  return {
    ...server,
    http: httpClient(server.url),
    connect,

    /** Starts another on the same database, once this one has gone. */
    restart: (more) => ownServer(t, { ...options, env, db: server.db, ...more }),

    /** Opens a run. Each `move()` plays an action that the last view allowed. */
    async play(start) {
      const socket = await connect();
      const started = await socket.ask({ type: "start", views: true, ...start }, "started");
      const seat = { socket, run: started.run, resume: started.resume, last: started, acts: [] };
      seat.move = async () => {
        // A snake takes only so many turns between two ticks.
        if (seat.last.legal.length === 0)
          seat.last = await seat.socket.until(({ legal }) => legal?.length);
        // Verbs that pause or end a game come first or last.
        const { legal } = seat.last;
        const act = legal[(legal.length - 1) >> 1];
        const seq = seat.acts.push(act);
        seat.last = await seat.socket.ask({ type: "input", seq, act }, ({ ack }) => ack === seq);
      };
      return seat;
    },

    /** Takes such a seat back, so that `move()` goes on from here. Gives `resumed`. */
    async takeOver(seat) {
      const { run, resume } = seat;
      const socket = await connect();
      const resumed = await socket.ask({ type: "resume", run, resume, views: true }, "resumed");
      Object.assign(seat, { socket, last: resumed });
      for (let seq = resumed.ack + 1; seq <= seat.acts.length; seq += 1) {
        const input = { type: "input", seq, act: seat.acts[seq - 1] };
        seat.last = await socket.ask(input, ({ ack }) => ack === seq);
      }
      return resumed;
    },

    /** Takes such a seat back. Gives the new `socket`, and `resumed`. */
    async resume({ run, resume }) {
      const socket = await connect();
      return { socket, resumed: await socket.ask({ type: "resume", run, resume }, "resumed") };
    },
  };
}

/** A stored run's replay, which must verify. */
export async function provenReplay(http, run) {
  const replay = await http.ok(`GET runs/${run}/replay`);
  const verdict = await http.ok("POST verify", { body: replay });
  assert.ok(verdict.valid, `${run}: ${JSON.stringify(verdict)}`);
  return replay;
}

/** A replay's actions, without their times and seats. */
export const actsIn = (replay) => replay.inputs.map((input) => input.slice(2));
