import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { actsIn, ownServer } from "../../support/checked-server.js";
import { byScore, organise } from "../../support/checked-tournaments.js";
import { SLOW_SNAKE } from "../../support/checked-traffic.js";
import { until } from "../../support/until.js";

/** Games of each kind of clock, none of which can end by itself within a test. */
const GAMES = {
  pauses: [
    SLOW_SNAKE,
    { game: "pong", config: { points_to_win: 21, serve_ms: 5000 } },
    { game: "whack", config: { duration_ms: 120_000, every_ms: 3000, misses_allowed: 100 } },
  ],
  runs_on: [{ game: "typing" }, { game: "memory" }],
  untimed: ["2048", "gems", "deniable", "blackpowder"].map((game) => ({ game })),
};

const lastPause = (heard) => heard.findLast(({ type }) => type === "paused");

describe("a server that is told to stop", { timeout: 120_000 }, () => {
  it("hands every kind of game to the next, at the same time and with no pause", async (t) => {
    const first = await ownServer(t);
    const { token } = await first.http.ok("POST players");
    const seats = [];
    for (const [clock, games] of Object.entries(GAMES)) {
      for (const game of games) seats.push({ clock, seat: await first.play({ ...game, token }) });
    }
    for (const { seat } of seats) await seat.move();
    await seats[0].seat.socket.until((message) => message.t >= 1000);
    for (const { seat } of seats) await seat.move();
    assert.equal(await first.stop(), 0);

    const second = await first.restart();
    for (const { clock, seat } of seats) {
      const { code, heard } = await seat.socket.untilClosed();
      const paused = lastPause(heard);
      const cause = clock === "untimed" ? undefined : "server";
      assert.deepEqual([code, paused?.cause], [1001, cause], JSON.stringify([seat.acts, heard]));

      const { socket, resumed } = await second.resume(seat);
      assert.deepEqual(resumed.view, (paused ?? seat.last).view, resumed.game);
      // Nothing tells an untimed game where its clock stopped.
      assert.ok(paused ? resumed.t === paused.t : resumed.t >= seat.last.t, resumed.game);
      assert.deepEqual(
        [resumed.ack, resumed.running, resumed.paused, resumed.countdown_ms, resumed.pauses_left],
        [2, true, false, paused ? 3000 : 0, clock === "pauses" ? 2 : null],
        resumed.game,
      );
      socket.send({ type: "input", seq: 2, act: seat.acts[1] });
      assert.equal((await socket.ask({ type: "quit" }, "ended")).pauses, 0);
      const replay = await second.http.ok(`GET runs/${seat.run}/replay`);
      assert.deepEqual(actsIn(replay), seat.acts, resumed.game);
      assert.ok((await second.http.ok("POST verify", { body: replay })).valid);
    }
  });

  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    it(`costs nobody an attempt, on ${signal}`, async (t) => {
      const first = await ownServer(t);
      const options = byScore({ games: [SLOW_SNAKE], attempts: 1, seeds: "fresh" });
      const event = await organise(first.http, options);
      const ada = await event.enter("Ada");
      const seat = await first.play(event.start(ada));
      await seat.move();
      const spectator = await first.connect();
      await spectator.ask({ type: "watch", run: seat.run }, "watching");
      assert.equal(await first.stop(signal), 0);
      const { code, heard } = await spectator.untilClosed();
      assert.deepEqual([code, lastPause(heard).cause], [1001, "server"]);

      const second = await first.restart();
      const { socket } = await second.resume(seat);
      const { attempt, rank } = await socket.ask({ type: "quit" }, "ended");
      assert.deepEqual([attempt, rank], [1, 1]);
      const { me } = await second.http.ok(`GET tournaments/${event.made.id}`, { token: ada.token });
      assert.deepEqual(
        me.attempts.map(({ run, progress }) => [run, progress]),
        [[seat.run, "played"]],
      );
    });
  }

  it("saves the other runs when an account or a tournament has gone from under one", async (t) => {
    const first = await ownServer(t);
    const [leaver, stayer] = await Promise.all([1, 2].map(() => first.http.ok("POST players")));
    const event = await organise(first.http, byScore({ games: [SLOW_SNAKE] }));
    const doomed = [
      await first.play({ ...SLOW_SNAKE, token: leaver.token }),
      await first.play(event.start(await event.enter("Ada"))),
    ];
    const kept = await first.play({ ...SLOW_SNAKE, token: stayer.token });
    for (const seat of doomed) await seat.move();
    await first.http.ok("DELETE players/me", { token: leaver.token });
    await event.order("DELETE");
    await kept.move();
    assert.equal(await first.stop(), 0);

    const second = await first.restart();
    assert.equal((await second.resume(kept)).resumed.ack, 1);
    for (const { run } of doomed) await second.http.refused("unknown_run", `GET runs/${run}`);
  });

  it("keeps a run waiting or paused, for its token alone, through two restarts", async (t) => {
    const first = await ownServer(t);
    const { token } = await first.http.ok("POST players");
    const waiting = await first.play({ ...SLOW_SNAKE, token });
    const held = await first.play({ ...SLOW_SNAKE, token });
    await held.move();
    const paused = await held.socket.ask({ type: "pause" }, ({ cause }) => cause === "asked");
    await first.stop();
    assert.deepEqual(await waiting.socket.untilClosed(), { code: 1001, heard: [] });
    assert.ok(!readFileSync(first.db).includes(held.resume), "the resume token is stored");
    assert.equal(await (await first.restart()).stop(), 0);

    const third = await first.restart();
    const stranger = await third.connect();
    for (const resume of ["", held.run, waiting.resume]) {
      await stranger.refused("bad_resume", { type: "resume", run: held.run, resume });
    }
    const stateOf = async (seat) => {
      const { resumed } = await third.resume(seat);
      return [
        resumed.t,
        resumed.running,
        resumed.paused,
        resumed.countdown_ms,
        resumed.pauses_left,
      ];
    };
    assert.deepEqual(await stateOf(waiting), [0, false, false, 0, 2]);
    assert.deepEqual(await stateOf(held), [paused.t, true, true, 0, paused.pauses_left]);
  });
});

describe("a server that was frozen", { timeout: 120_000 }, () => {
  it("takes that time off every clock, and counts no pause", async (t) => {
    const server = await ownServer(t);
    const { token } = await server.http.ok("POST players");
    const seats = [];
    for (const [game] of [GAMES.pauses, GAMES.runs_on]) {
      seats.push(await server.play({ ...game, token }));
    }
    const began = performance.now();
    for (const seat of seats) await seat.move();
    process.kill(server.pid, "SIGSTOP");
    await until("it stands", () => /\) T /.test(readFileSync(`/proc/${server.pid}/stat`, "utf8")));
    const awakeMs = Math.ceil(performance.now() - began);
    await pause(2000);
    process.kill(server.pid, "SIGCONT");

    for (const { socket } of seats) {
      const paused = await socket.until("paused");
      assert.equal(paused.cause, "server");
      assert.ok(paused.t <= awakeMs, `the clock is at ${paused.t} after ${awakeMs} ms awake`);
      assert.deepEqual(await socket.next(), { type: "countdown", t: paused.t, countdown_ms: 3000 });
      assert.equal((await socket.ask({ type: "quit" }, "ended")).pauses, 0);
    }
  });
});
