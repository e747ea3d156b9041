import assert from "node:assert/strict";
import { on, once } from "node:events";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { WebSocketServer } from "ws";
import { EXAMPLES, getJson, launch } from "../support/examples.js";
import { startServer } from "../support/server.js";

const BRIEFLY = ["--seconds", "0.5"];

/** Node's flags for each WebSocket, if this Node can have it. */
const SOCKETS = {
  "the ws package": ["--import", "data:text/javascript,delete globalThis.WebSocket"],
  "the global WebSocket": process.allowedNodeEnvironmentFlags.has("--experimental-websocket")
    ? ["--experimental-websocket"]
    : globalThis.WebSocket && [],
};

const snakeBot = (url, args, nodeFlags = []) =>
  launch(process.execPath, [
    ...nodeFlags,
    join(EXAMPLES, "snake-bot.js"),
    "--server",
    url,
    ...args,
  ]);

function reportOf({ status, stdout, stderr }) {
  assert.equal(status, 0, stderr);
  const [, score, rank, link] = /^score (\d+), best \d+, rank (\d+) of \d+\n(.*)\n$/.exec(stdout);
  return { score: Number(score), rank: Number(rank), link, run: link.split("/").at(-1) };
}

/** Plays the server's part by hand, up to `go`, so that no clock is involved. */
async function startScripted(t) {
  const listener = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(listener, "listening");
  const bot = snakeBot(`http://127.0.0.1:${listener.address().port}`, ["--token", "a"]);
  t.after(() => {
    bot.child.kill("SIGKILL");
    listener.close();
  });
  const [socket] = await once(listener, "connection");
  const messages = on(socket, "message");
  const next = async () => JSON.parse((await messages.next()).value[0]);
  const send = (message) => socket.send(JSON.stringify(message));
  assert.deepEqual(await next(), { type: "start", game: "snake", token: "a", views: true });
  send({ type: "started" });
  assert.deepEqual(await next(), { type: "go" });
  return { ...bot, socket, next, send };
}

/** Cells are written as `"x,y x,y"`. */
function frame(t, ack, dir, cells, food, turns = []) {
  const body = cells.split(" ").map((cell) => cell.split(",").map(Number));
  const view = { width: 9, height: 9, body, food, dir, turns };
  return { type: "frame", t, ack, over: false, view };
}

describe("the JavaScript bot", { timeout: 180_000 }, () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());

  for (const [name, nodeFlags] of Object.entries(SOCKETS)) {
    it(`reaches the live board as a declared bot, with ${name}`, { skip: !nodeFlags }, async () => {
      const bot = snakeBot(server.url, ["--name", name, ...BRIEFLY], nodeFlags);
      const { score, rank, link, run } = reportOf(await bot.finished);
      const entry = (await getJson(server, "leaderboards/snake")).entries[rank - 1];
      assert.deepEqual(
        [entry.player.name, entry.player.bot, entry.score, entry.run],
        [name, true, score, run],
      );
      assert.equal(link, `${server.url}/runs/${run}`);
    });
  }

  it("plays again on the token that it printed, on another preset", async () => {
    const first = await snakeBot(server.url, BRIEFLY).finished;
    const flags = [/--token=\S+/.exec(first.stderr)[0], "--preset", "classroom", ...BRIEFLY];
    const second = await snakeBot(`${server.url}/`, flags).finished;
    const [a, b] = await Promise.all(
      [first, second].map((ran) => getJson(server, `runs/${reportOf(ran).run}`)),
    );
    assert.deepEqual([b.player, b.preset], [a.player, "classroom"]);
  });

  it("turns to the food once, and keeps out of a dead end", async (t) => {
    const { send, next } = await startScripted(t);
    send(frame(120, 0, "right", "4,4 3,4 2,4", [4, 0]));
    assert.deepEqual(await next(), { type: "input", seq: 1, act: ["up"], at: 120 });
    send(frame(240, 0, "right", "5,4 4,4 3,4", [4, 0]));
    send(frame(240, 1, "right", "5,4 4,4 3,4", [4, 0], ["up"]));
    send(frame(960, 1, "up", "1,0 1,1 0,1 0,2 0,3", [0, 0]));
    assert.deepEqual(await next(), { type: "input", seq: 2, act: ["right"], at: 960 });
  });

  it("quits on Ctrl-C, and still reports its run", async (t) => {
    const { child, finished, send, next } = await startScripted(t);
    child.kill("SIGINT");
    assert.deepEqual(await next(), { type: "quit" });
    send({ type: "error", code: "no_run", detail: "the run had just ended" });
    send({ type: "ended", run: "r", scores: [3], rank: 2, best: 7, board_size: 9 });
    assert.match((await finished).stdout, /^score 3, best 7, rank 2 of 9\n/);
  });

  it("fails if the connection is lost", async (t) => {
    const { socket, finished } = await startScripted(t);
    socket.terminate();
    const { status, stderr } = await finished;
    assert.equal(status, 1);
    assert.match(stderr, /snake-bot: the connection/);
  });

  it("says in one line why it cannot play", async () => {
    for (const [args, cause] of [
      [["--token", "wrong"], /unauthorized/],
      [["--name", "a".repeat(25)], /bad_name/],
      [["--seconds", "soon"], /--seconds must be a number/],
      [["--token", "a", "--name", "b"], /not both/],
    ]) {
      const { status, stderr } = await snakeBot(server.url, args).finished;
      assert.equal(status, 1);
      assert.match(stderr, /^snake-bot: .*\n$/);
      assert.match(stderr, cause);
    }
  });
});
