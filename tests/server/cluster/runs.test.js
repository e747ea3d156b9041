import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { actsIn, provenReplay } from "../../support/checked-server.js";
import { auditedExport, byScore, organise } from "../../support/checked-tournaments.js";
import { SLOW_SNAKE } from "../../support/checked-traffic.js";
import { freeze } from "../../support/faults.js";
import { usePostgres } from "../../support/postgres.js";
import { until } from "../../support/until.js";

const TILES = { game: "2048" };

/** Gives the spectator's socket, once it has seen the view that an untimed run's player has. */
async function watchUpTo(node, seat) {
  const socket = await node.connect();
  const isLevel = ({ view }) => isDeepStrictEqual(view, seat.last.view);
  await socket.ask({ type: "watch", run: seat.run, views: true }, isLevel);
  return socket;
}

/** Ends the run, which must hold each of its player's inputs once. Gives `ended`. */
async function finish({ http }, seat) {
  await seat.move();
  const ended = await seat.socket.ask({ type: "quit" }, "ended");
  assert.deepEqual(actsIn(await provenReplay(http, seat.run)), seat.acts);
  return ended;
}

describe("a run among nodes", { timeout: 240_000, concurrency: 2 }, () => {
  const postgres = usePostgres();

  /** Two nodes, and a run that is three moves old on the first. */
  async function inPlay(t, game = TILES) {
    const [owner, other] = await postgres.nodes(t, 2);
    const { token } = await owner.http.ok("POST players");
    const seat = await owner.play({ ...game, token });
    for (let moves = 0; moves < 3; moves += 1) await seat.move();
    return { owner, other, seat };
  }

  it("is watched from another, to its end", async (t) => {
    const { owner, other, seat } = await inPlay(t);
    const spectator = await watchUpTo(other, seat);
    // More than one piece of the journal.
    for (let moves = 0; moves < 20; moves += 1) await seat.move();
    const { run, scores } = await finish(owner, seat);
    await spectator.until(({ view }) => isDeepStrictEqual(view, seat.last.view));
    const ended = await spectator.until("ended");
    assert.deepEqual([ended.run, ended.scores], [run, scores]);
  });

  it("shows a spectator on another the same events as its replay", async (t) => {
    const { owner, other, seat } = await inPlay(t, SLOW_SNAKE);
    const spectator = await other.connect();
    const watching = await spectator.ask({ type: "watch", run: seat.run }, "watching");
    const seen = [];
    const noting = (isLast) => (message) => {
      seen.push(...(message.events ?? []));
      return isLast(message);
    };
    await spectator.until(noting((message) => message.t >= watching.t + 500));
    await finish(owner, seat);
    await spectator.until(noting(({ type }) => type === "ended"));
    const { frames } = await other.http.ok("POST playback", { body: { run: seat.run } });
    const later = (events) => events.filter(([time]) => time > watching.t);
    assert.deepEqual(later(seen), later(frames.flatMap(({ events }) => events)));
  });

  it("is sealed on every node, and moves for its own token only", async (t) => {
    const [owner, other] = await postgres.nodes(t, 2);
    const event = await organise(owner.http, byScore({ games: [TILES], seeds: "shared" }));
    const ada = await event.enter("Ada");
    const seat = await owner.play(event.start(ada));
    await seat.move();
    const [stranger, herPhone] = [await other.connect(), await other.connect()];
    await herPhone.ask({ type: "watch", run: seat.run, token: ada.token }, "watching");
    await stranger.refused("sealed", { type: "watch", run: seat.run });
    await stranger.refused("bad_resume", { type: "resume", run: seat.run, resume: seat.run });
    await seat.socket.ask({ type: "quit" }, "ended");
    await stranger.refused("unknown_run", { type: "resume", run: seat.run, resume: seat.resume });
  });

  for (const game of [TILES, SLOW_SNAKE]) {
    it(`moves to where it is resumed, and back, with every input: ${game.game}`, async (t) => {
      const { owner, other, seat } = await inPlay(t, game);
      for (const [from, to] of [
        [owner, other],
        [other, owner],
      ]) {
        const spectator = await from.connect();
        await spectator.ask({ type: "watch", run: seat.run }, "watching");
        await seat.move();
        const old = seat.socket;
        assert.equal((await to.takeOver(seat)).ack, seat.acts.length);
        assert.equal((await old.until("error")).code, "replaced");
        assert.equal((await spectator.untilClosed()).code, 1001);
      }
      const spectator = await other.connect();
      await spectator.ask({ type: "watch", run: seat.run }, "watching");
      await finish(owner, seat);
      await spectator.until("ended");
    });
  }

  it("is handed over whole by a node that is told to stop", async (t) => {
    const { owner, other, seat } = await inPlay(t, SLOW_SNAKE);
    assert.equal(await owner.stop(), 0);
    assert.equal((await other.takeOver(seat)).ack, 3);
    assert.equal((await finish(other, seat)).pauses, 0);
  });

  it("goes on from the journal when its node is killed, for a spectator too", async (t) => {
    const { owner, other, seat } = await inPlay(t);
    await watchUpTo(other, seat);
    await seat.move();
    await owner.kill();
    assert.ok((await other.takeOver(seat)).ack >= 3);
    const spectator = await watchUpTo(other, seat);
    await finish(other, seat);
    await spectator.until("ended");
  });

  it("is taken from a frozen node, which can write it no more", async (t) => {
    const { owner, other, seat } = await inPlay(t);
    const old = seat.socket;
    const thaw = await freeze(owner);
    // The old node will find these waiting, and would store a run that went another way.
    const detour = seat.last.legal.find((act) => act !== seat.last.legal[1]);
    old.send({ type: "input", seq: 4, act: detour });
    old.send({ type: "quit" });
    await other.takeOver(seat);
    await seat.move();
    thaw();

    const { code, heard } = await old.untilClosed();
    assert.deepEqual([code, heard.filter(({ type }) => type === "ended")], [1001, []]);
    await watchUpTo(owner, seat);
    await finish(other, seat);
  });

  it("is adopted from a dead node, so that its tournament's close stores it", async (t) => {
    const [owner, ...others] = await postgres.nodes(t, 3);
    const { http } = others[0];
    const event = await organise(http, byScore({ games: [TILES], seeds: "fresh" }));
    const ada = await event.enter("Ada");
    const seat = await owner.play(event.start(ada));
    for (let moves = 0; moves < 3; moves += 1) await seat.move();
    (await watchUpTo(others[0], seat)).drop();
    await owner.kill();

    await event.order("POST close", { grace: false });
    await until("it is finished", async () => (await event.ok("GET")).state === "finished");
    const { attempts } = await event.ok(`GET entrants/${ada.id}`);
    assert.deepEqual(
      attempts.map(({ run, progress }) => [run, progress]),
      [[seat.run, "played"]],
    );
    assert.deepEqual(actsIn(await provenReplay(http, seat.run)), seat.acts);
    await auditedExport(others[1].http, event.made.id);
  });

  it("is ended on its own node by a close on another", async (t) => {
    const [owner, other] = await postgres.nodes(t, 2);
    const event = await organise(other.http, byScore({ games: [TILES] }));
    const seat = await owner.play(event.start(await event.enter("Ada")));
    await seat.move();
    await event.order("POST close", { grace: false });
    assert.equal((await seat.socket.until("ended")).rank, 1);
    await until("it is finished", async () => (await event.ok("GET")).state === "finished");
    assert.deepEqual(actsIn(await provenReplay(other.http, seat.run)), seat.acts);
  });
});
