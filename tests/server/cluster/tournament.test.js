import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { seededRandom } from "../../support/chance.js";
import { ownServer } from "../../support/checked-server.js";
import { auditedExport, byScore, organise } from "../../support/checked-tournaments.js";
import { httpClient, openSocket } from "../../support/checked-traffic.js";
import { ATTEMPTS, LivePlayer, Submitter } from "../../support/crash-players.js";
import { checkStored } from "../../support/crash-trial.js";
import { freePort } from "../../support/free-port.js";
import { BEHIND_NGINX, startNginx } from "../../support/nginx.js";
import { usePostgres } from "../../support/postgres.js";
import { until } from "../../support/until.js";

const GAMES = ["2048", "breakout"];
const PLAYERS = 8;
const RETRY_MS = 200;

/** Asks again after nginx's 502 and a node's 503. */
const patientFetch = (...request) =>
  until(`${request[0]} is answered`, async () => {
    const reply = await fetch(...request);
    if (![502, 503].includes(reply.status)) return reply;
    await reply.text();
    return pause(RETRY_MS);
  });

class Interruption extends Error {}

/** Keeps a `LivePlayer` in play, by reconnecting whenever the protocol says to try again. */
async function persist(t, player, { url, http, hall }) {
  /** The run that ended, but that a node could not store at the time. */
  let unsaved;
  let isLeaving = false;

  async function connect() {
    const socket = await until("a socket opens", () => openSocket(t, url).catch(() => null));
    async function hear() {
      const message = await socket.next();
      if (message?.code === "store_unavailable") {
        hall.refusals += 1;
        unsaved = message.run ?? unsaved;
      } else if (message) {
        return message;
      }
      socket.drop();
      throw new Interruption();
    }
    return {
      send: socket.send,
      next: () => (hall.isClosing && !isLeaving ? null : hear()),
      async ask(resume) {
        socket.send(resume);
        const answer = await hear();
        if (answer.type === "resumed" || resume.run !== unsaved) return answer;
        if ((await http.ok(`GET runs/${unsaved}`)).state === "ended") return answer;
        throw new Interruption();
      },
    };
  }

  while (!t.signal.aborted) {
    try {
      await player.comeBack({ connect, http }, performance.now());
      if (!isLeaving) await player.play();
      isLeaving = true;
      return await player.play({ leaving: true });
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      await pause(RETRY_MS);
    }
  }
}

async function submitAll(t, submitter, { http, hall }) {
  // A submitter takes this for a server that has gone, and stops between two runs.
  const closed = new TypeError("the hall has closed", { cause: true });
  const ok = (route, options) =>
    route === "POST tickets" && (hall.isClosing || t.signal.aborted)
      ? Promise.reject(closed)
      : http.ok(route, options);
  await submitter.comeBack({ http: { ok } });
  await submitter.play();
}

describe("a tournament on two nodes behind nginx", { timeout: 240_000 }, () => {
  const postgres = usePostgres();

  it("loses no run to a killed node and a restarted database, and closes once", async (t) => {
    const db = await postgres.newDatabase();
    const args = [...BEHIND_NGINX, "--no-rate-limits", "--public-url", "https://arcade.example"];
    const startNode = async () => ownServer(t, { db, args, port: await freePort() });
    const nodes = await Promise.all([startNode(), startNode()]);
    const { url } = await startNginx(t, nodes);
    const http = httpClient(url, patientFetch);
    const games = GAMES.map((game) => ({ game }));
    const event = await organise(http, byScore({ games, attempts: ATTEMPTS, seeds: "fresh" }));
    const { id } = event.made;

    const books = { stored: [], resumed: [], ended: 0, receipts: 0 };
    const hall = { isClosing: false, refusals: 0 };
    const players = [];
    for (let seat = 0; seat < PLAYERS; seat += 1) {
      const { token } = await event.enter();
      const [game, random] = [GAMES[(seat >> 1) % GAMES.length], seededRandom(seat)];
      players.push(new LivePlayer({ game, token, tournament: { tournament: id }, random, books }));
    }
    const submitter = new Submitter({ token: (await http.ok("POST players")).token, books });

    async function progress() {
      const { ended, receipts } = books;
      await until("runs are stored", () => books.ended > ended + 3 && books.receipts > receipts);
    }

    async function makeTrouble() {
      await progress();
      await nodes[0].kill();
      await until("a run has moved", () => books.resumed.length > 0);
      await progress();
      nodes[0] = await nodes[0].restart({ port: nodes[0].port });
      await progress();
      await postgres.stop({ crash: true });
      await until("players are turned away", () => hall.refusals > 2);
      await postgres.start();
      await progress();
    }

    await Promise.all([
      makeTrouble().finally(() => (hall.isClosing = true)),
      submitAll(t, submitter, { http, hall }),
      ...players.map((player) => persist(t, player, { url, http, hall })),
    ]);

    const close = { token: event.organiser, body: { grace: false } };
    await Promise.all(nodes.map((node) => node.http.ok(`POST tournaments/${id}/close`, close)));
    await until("it is finished", async () => (await event.ok("GET")).state === "finished");
    const file = await auditedExport(http, id);
    assert.equal(file.standings.size, PLAYERS);
    for (const node of nodes) {
      const again = await node.http.ok(`POST tournaments/${id}/close`, close);
      assert.equal(again.closed_at, file.tournament.closed_at);
      assert.deepEqual(await node.http.ok(`GET tournaments/${id}/export`), file);
    }

    await checkStored(http, books.stored);
    for (const { token, attempts, unanswered } of players) {
      const { me } = await event.ok("GET", { token });
      const played = me.attempts.map(({ run }) => run);
      assert.deepEqual(
        attempts.filter((run) => !played.includes(run)),
        [],
      );
      assert.ok(me.attempts.length <= attempts.length + unanswered, "an attempt is nobody's");
    }
  });
});
