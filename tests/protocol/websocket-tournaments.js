// Part of websocket.test.js: attempts in a tournament, and runs that prepare a side.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { byScore, headToHead, useArcade } from "../support/checked-tournaments.js";
import { slowRun } from "../support/checked-traffic.js";

const slow = (more) => byScore({ games: [{ game: "snake", config: slowRun().config }], ...more });
const turn = { type: "input", seq: 1, act: ["left"] };
const quit = { type: "quit" };

export function describeTournamentPlay() {
  describe("in a tournament", () => {
    const arcade = useArcade();
    const { organise, connect } = arcade;

    const isListed = async (run) =>
      (await arcade.http.ok("GET playing")).runs.some(({ id }) => id === run);

    /** A tournament with one player, whose run has started its clock. */
    async function underWay(t, options) {
      const event = await organise(slow(options));
      const [ada, socket] = [await event.enter("Ada"), await connect(t)];
      const started = await socket.ask(event.start(ada), "started");
      await socket.ask(turn, "frame");
      return { event, ada, socket, ...started };
    }

    async function drawn(size) {
      const event = await organise(headToHead("round_robin"));
      const players = [];
      while (players.length < size) players.push(await event.enter());
      await event.order("POST start");
      return { event, players };
    }

    /** Hires the first on offer and calls a range, and gives the message that ends the run. */
    function prepare(socket) {
      socket.send({ type: "input", seq: 1, act: ["hire", 0] });
      return socket.ask({ type: "input", seq: 2, act: ["call", 2] }, "ended", "error");
    }

    it("seals a run on a shared seed, and lets nobody else watch", async (t) => {
      const { event, ada, run, resume, tournament, attempt } = await underWay(t, {
        attempts: 1,
        seeds: "shared",
      });
      assert.deepEqual([tournament, attempt], [event.made.id, 1]);
      const socket = await connect(t);
      await socket.refused("sealed", { type: "watch", run });
      await (await connect(t)).ask({ type: "watch", run, token: ada.token }, "watching");
      assert.equal((await event.ok("GET")).featured, null);
      assert.equal((await arcade.http.ok(`GET runs/${run}`)).attempt, 1);

      assert.equal((await socket.ask({ type: "resume", run, resume }, "resumed")).attempt, 1);
      const ended = await socket.ask(quit, "ended");
      assert.deepEqual(ended, { ...ended, sealed: true, rank: 1, board: null, board_size: 1 });
      await socket.refused("no_attempts", event.start(ada));
    });

    it("features a run on a fresh seed, which anybody may watch", async (t) => {
      const options = { seeds: "fresh", visibility: "public" };
      const { event, ada, socket, run } = await underWay(t, options);
      const player = { id: ada.id, name: "Ada" };
      assert.deepEqual((await event.ok("GET")).featured, { run, game: 0, player });
      assert.ok(await isListed(run));
      const spectator = await connect(t);
      assert.deepEqual((await spectator.ask({ type: "watch", run }, "watching")).player, player);
      const { seed } = await socket.ask(quit, "ended");
      assert.match(seed, /^[0-9a-f]{64}$/);
      assert.equal((await spectator.until("ended")).seed, seed);
    });

    it("lists no run that is sealed, or in a tournament by code", async (t) => {
      for (const options of [{ visibility: "public", seeds: "shared" }, { seeds: "fresh" }]) {
        assert.ok(!(await isListed((await underWay(t, options)).run)));
      }
    });

    it("ends a run that is under way at a close with no grace", async (t) => {
      const { event, socket } = await underWay(t);
      await event.order("POST close", { grace: false });
      assert.equal((await socket.until("ended")).reason, "quit");
    });

    it("stops a run whose player is released, removed or disqualified, and says so", async (t) => {
      for (const [order, code] of [
        ["release", "released"],
        ["remove", "removed"],
        ["disqualify", "disqualified"],
      ]) {
        const { event, ada, socket, run } = await underWay(t);
        await event.order(`POST entrants/${ada.id}/${order}`);
        const error = await socket.until("error");
        assert.deepEqual([error.code, error.run], [code, run]);
      }
    });

    for (const seeds of ["shared", "fresh"]) {
      it(`drops a run on a ${seeds} seed when it is cancelled`, async (t) => {
        const { event, socket, run } = await underWay(t, { seeds });
        await event.order("POST cancel");
        const error = await socket.until("error");
        assert.deepEqual([error.code, error.run], ["not_running", run]);
        assert.equal("replay" in error, seeds === "fresh");
      });
    }

    it("refuses a start that is no attempt there", async (t) => {
      const [event, socket] = [await organise(slow()), await connect(t)];
      const ada = await event.enter("Ada");
      const onTickets = await organise(slow({ play: "submitted" }));
      await socket.refused("unknown_tournament", event.start(ada, { tournament: "none" }));
      await socket.refused("wrong_game", event.start(ada, { game: "gems" }));
      await socket.refused("wrong_play", onTickets.start(ada));
      await socket.refused("not_entered", event.start(await arcade.signUp()));
      await event.order("POST close");
      await socket.refused("not_running", event.start(ada));
      await event.order(`POST entrants/${ada.id}/disqualify`);
      await socket.refused("disqualified", event.start(ada));
    });

    it("prepares a side, and seals it unless the run is quit", async (t) => {
      const [{ event, players }, socket] = [await drawn(2), await connect(t)];
      const [ada] = players;
      const { kind, round, view } = await socket.ask(event.start(ada), "started");
      assert.deepEqual([kind, round], ["practice", 1]);
      assert.deepEqual(view, (await event.ok("GET setup", ada)).view);
      const { run, setup } = await prepare(socket);
      assert.deepEqual(setup, { gunhands: [view.offer[0]], swaps: [], range: "close" });
      await arcade.http.refused("unknown_run", `GET runs/${run}`);

      await socket.ask(event.start(ada, { views: true }), "started");
      assert.equal((await socket.ask(quit, "ended")).setup, null);
      assert.deepEqual((await event.ok("GET setup", ada)).setup, setup);
    });

    it("takes no side for a bye, or for a round that was played meanwhile", async (t) => {
      const [{ event, players }, socket] = [await drawn(3), await connect(t)];
      const [{ pairings }] = (await event.ok("GET rounds")).rounds;
      const [resting, paired] = [1, 2].map((size) => {
        const [{ id }] = pairings.find((each) => each.players.length === size).players;
        return players.find((player) => player.id === id);
      });
      await socket.refused("not_paired", event.start(resting));
      const { run } = await socket.ask(event.start(paired), "started");
      await event.order("POST advance");
      const error = await prepare(socket);
      assert.deepEqual([error.code, error.run, error.replay], ["round_over", run, undefined]);
    });

    it("tells of a change to a tournament, and to the public list", async (t) => {
      const [event, socket] = [await organise(slow({ visibility: "public" })), await connect(t)];
      for (const topic of ["tournaments", `tournaments/${event.made.id}`]) {
        await socket.ask({ type: "follow", topics: [topic] }, "following");
        await event.enter();
        assert.equal((await socket.until("changed")).topic, topic);
      }
    });
  });
}
