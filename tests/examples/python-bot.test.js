import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { EXAMPLES, getJson, runToEnd } from "../support/examples.js";
import { BINARY, startServer, temporaryPath } from "../support/server.js";

const snakeBot = (args, options) =>
  runToEnd("python3", [join(EXAMPLES, "snake_bot.py"), ...args], options);

function stdoutOf({ status, stdout, stderr }) {
  assert.equal(status, 0, stderr);
  return stdout;
}

const scoreOf = (ran) => Number(/^score (\d+) after/.exec(stdoutOf(ran))[1]);

describe("the Python bot", () => {
  it("reaches the submitted board in three commands", async (t) => {
    const server = await startServer();
    t.after(() => server.stop());
    const cwd = temporaryPath("");
    const call = async (...args) =>
      stdoutOf(await runToEnd(BINARY, [...args, "--server", server.url], { cwd }));

    await call("ticket", "snake", "--name", "My Bot", "--out", "ticket.json");
    const score = scoreOf(
      await snakeBot(["--ticket", "ticket.json", "--out", "run.json"], { cwd }),
    );
    const receipt = JSON.parse(await call("submit", "run.json", "--ticket", "ticket.json"));

    assert.deepEqual([receipt.score, receipt.rank], [score, 1]);
    const [entry] = (await getJson(server, "leaderboards/snake?kind=submitted")).entries;
    assert.deepEqual(
      [entry.player.name, entry.player.bot, entry.score, entry.run],
      ["My Bot", true, score, receipt.run],
    );
    assert.equal((await getJson(server, "leaderboards/snake")).size, 0);
  });

  it("scores over 100 on a seed, with a binary that it is given", async () => {
    const env = { TICKPROOF_BIN: undefined };
    assert.ok(scoreOf(await snakeBot(["--seed", "c", "--binary", BINARY], { env })) > 100);
  });

  it("gives up when it only goes round in circles", async () => {
    const script = `
import snake_bot, tickproof
clockwise = {"right": "down", "down": "left", "left": "up", "up": "right"}
snake_bot.choose_heading = lambda view: clockwise[view["dir"]]
with tickproof.Game("snake", seed="a") as game:
    assert not snake_bot.play(game).over`;
    stdoutOf(await runToEnd("python3", ["-c", script], { env: { PYTHONPATH: EXAMPLES } }));
  });

  it("says in one line why it cannot play", async () => {
    for (const [args, cause] of [
      [["--binary", "./none"], /^cannot run '.\/none'.*\n$/],
      [["--ticket", "none.json"], /^tickproof: .*none\.json.*\n$/],
    ]) {
      const { status, stderr } = await snakeBot(args);
      assert.equal(status, 1);
      assert.match(stderr, cause);
    }
  });
});
