// Pauses and countdowns on a real server, held to the schemas.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { useArcade } from "../support/checked-tournaments.js";
import { slowRun } from "../support/checked-traffic.js";

/** A server that stalls pauses too, so each wait names its cause. */
const pausedFor = (cause) => (message) => message.type === "paused" && message.cause === cause;

export function describePauses() {
  describe("pauses", { concurrency: true }, () => {
    const arcade = useArcade();

    /** A run whose clock has been seen to move. */
    async function underWay(t, more) {
      const [{ token }, socket] = await Promise.all([arcade.signUp(), arcade.connect(t)]);
      const { run, resume } = await socket.ask({ ...slowRun(token), ...more }, "started");
      await socket.ask({ type: "go" }, "frame");
      return { socket, run, resume };
    }

    for (const views of [false, true]) {
      it(`hold the clock for player and spectator until go, with views ${views}`, async (t) => {
        const { socket, run, resume } = await underWay(t, { views });
        const [early, late, second] = await Promise.all([1, 2, 3].map(() => arcade.connect(t)));
        await early.ask({ type: "watch", run, views }, "watching");
        const paused = await socket.ask({ type: "pause", at: 0 }, pausedFor("asked"));
        assert.equal("legal" in paused, views);
        const seen = await early.until(pausedFor("asked"));
        assert.deepEqual([seen.t, seen.ack, paused.ack], [paused.t, undefined, 0]);
        assert.equal((await late.ask({ type: "watch", run }, "watching")).paused, true);

        const again = await socket.ask({ type: "pause" }, "paused");
        assert.deepEqual([again.t, again.pauses_left], [paused.t, paused.pauses_left]);
        assert.equal((await socket.ask({ type: "ping", id: 1 }, "pong")).t, paused.t);
        const frame = await socket.ask({ type: "input", seq: 1, act: ["up"] }, (m) => m.ack === 1);
        assert.equal(frame.t, paused.t);

        const back = await second.ask({ type: "resume", run, resume }, "resumed");
        assert.deepEqual(
          [back.t, back.ack, back.paused, back.countdown_ms],
          [paused.t, 1, true, 0],
        );
        const countdown = { type: "countdown", t: paused.t, countdown_ms: 3000 };
        assert.deepEqual(await second.ask({ type: "go" }, "countdown"), countdown);
        assert.deepEqual(await late.until("countdown"), countdown);
      });
    }

    it("come with a lost socket, and the third unranks the run and its replay", async (t) => {
      const { run, resume, ...first } = await underWay(t);
      const spectator = await arcade.connect(t);
      await spectator.ask({ type: "watch", run }, "watching");
      let { socket } = first;
      // One that falls in the countdown after a stall of the server is free.
      const counted = new Map();
      for (let left = 2; left >= 0;) {
        socket.drop();
        const paused = await spectator.until(pausedFor("away"));
        if (paused.pauses_left < left) counted.set((left = paused.pauses_left), paused.t);
        socket = await arcade.connect(t);
        const back = await socket.ask({ type: "resume", run, resume }, "resumed");
        assert.deepEqual([back.t, back.pauses_left, back.countdown_ms], [paused.t, left, 3000]);
        if (left >= 0) await socket.until("frame");
      }

      const { pauses, ranked } = await socket.ask({ type: "quit" }, "ended");
      assert.deepEqual([pauses, ranked], [3, [false]]);
      assert.equal((await arcade.http.ok(`GET runs/${run}`)).pauses, 3);
      const replay = await arcade.http.ok(`GET runs/${run}/replay`);
      assert.deepEqual(replay.pauses, [...counted.values()]);
      assert.deepEqual((await arcade.http.ok("POST verify", { body: replay })).ranked, [false]);
    });

    it("come when a promised heartbeat does not, and end with the next message", async (t) => {
      const { socket } = await underWay(t, { heartbeat: true });
      const paused = await socket.until(pausedFor("away"));
      assert.equal((await socket.ask({ type: "ping", id: 1 }, "countdown")).t, paused.t);
    });

    it("are refused before the clock starts, and in a game whose clock never stops", async (t) => {
      const { token } = await arcade.signUp();
      for (const { id, clock } of (await arcade.http.ok("GET games")).games) {
        const socket = await arcade.connect(t);
        const started = await socket.ask({ type: "start", game: id, token }, "started");
        assert.equal(started.pauses_left, clock === "pauses" ? 2 : null, id);
        if (clock !== "pauses") socket.send({ type: "go" });
        await socket.refused("cannot_pause", { type: "pause" });
      }
    });
  });
}
