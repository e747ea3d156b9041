import assert from "node:assert/strict";
import { test } from "node:test";
import { Stopwatch } from "../../web-client/games/reaction/stopwatch.js";
import { LinkQuality } from "../../web-client/live/link-quality.js";
import { Problem } from "../../web-client/protocol/problem.js";
import { begin, frame, inputsOf, scriptRun, STARTED } from "./scripted-run.js";

const PAUSES = { clock: "pauses", real_time: true };
const RUNS_ON = { clock: "runs_on", real_time: false };
const UNTIMED = { clock: "untimed", real_time: false };

const resumed = (more) => ({ ...STARTED, type: "resumed", ack: 0, running: true, ...more });
const paused = (cause, t) => ({ type: "paused", cause, t, ack: 0, view: [], ends_in_ms: 9000 });
const down = (tries) => Array.from({ length: tries }, () => new Problem("server_down", "Down"));
const said = ({ sent }) => sent.map(({ type }) => type).filter((type) => type !== "ping");

test("a crash's undone inputs are sent again, unless the game is real-time", async (context) => {
  const sent = { untimed: ["2 b", "3 c", "4 d"], pauses: ["2 d"] };
  for (const info of [UNTIMED, PAUSES]) {
    await context.test(info.clock, async (inner) => {
      const { run, links, pass } = await begin(inner, info, resumed({ ack: 1 }));
      for (const verb of "abc") run.act([verb]);
      links[0].say(frame(10, 2));
      links[0].drop();
      await pass(50);
      run.act(["d"]);
      const inputs = inputsOf(links[1]).map(({ seq, act }) => `${seq} ${act}`);
      assert.deepEqual(inputs, sent[info.clock]);
    });
  }
});

test("a long outage is outlasted, and ends in a pause and no countdown", async (context) => {
  const back = resumed({ countdown_ms: 3000 });
  const { run, links, pass } = await begin(context, PAUSES, ...down(100), back);
  run.go();
  links[0].drop(1001);
  while (links.length < 2) await pass(50);
  assert.deepEqual([said(links[1]), run.paused], [["resume", "pause"], true]);
});

test("an outage is blamed on the link only if it has cost a pause", async (context) => {
  const cases = [
    ["away", 1, []],
    ["unreached", 2, []],
    ["server", 2, [{ ...paused("server", 400), pauses_left: 2 }]],
    ["away", 1, [{ ...paused("away", 400), pauses_left: 1 }]],
  ];
  for (const [cause, left, lastWords] of cases) {
    await context.test(cause, async (inner) => {
      const back = resumed({ countdown_ms: 3000, pauses_left: left });
      const { run, links, pass } = await begin(inner, PAUSES, back);
      run.pausesLeft = 2;
      run.go();
      lastWords.forEach(links[0].say);
      links[0].drop();
      await pass(50);
      assert.deepEqual([run.standstill.cause, run.standstill.count(performance.now())], [cause, 3]);
    });
  }
});

test("the picture stands while the link is down, if the game pauses", async (context) => {
  for (const info of [PAUSES, RUNS_ON]) {
    await context.test(info.clock, async (inner) => {
      const { run, links, pass } = await begin(inner, info, ...down(100));
      run.go();
      links[0].say(frame(500, 0));
      const { t } = run.scene(performance.now());
      links[0].drop();
      await pass(2000);
      assert.equal(run.scene(performance.now()).t - t, info === PAUSES ? 0 : 2000);
    });
  }
});

test("a quit is handed over to the page that takes the run up", async (context) => {
  const { run, pass } = await begin(context, UNTIMED);
  run.go();
  run.quit();
  const next = scriptRun(context, UNTIMED, resumed());
  next.run.rejoin({ ...STARTED, ...run.handover, begun: true });
  await pass(50);
  assert.deepEqual([said(next.links[0]), next.run.askedToQuit], [["resume", "quit"], true]);
});

test("a run that has not begun reconnects quietly, and stays held", async (context) => {
  const back = resumed({ running: false });
  const { run, links, heard, pass } = await begin(context, PAUSES, ...down(2), back);
  heard.on("interrupted", assert.fail);
  links[0].drop();
  await pass(1000);
  assert.deepEqual([said(links[1]), run.state], [["resume"], "held"]);
});

test("silence is shown after a second, and given up on after three", async (context) => {
  const { run, links, pass } = await begin(context, PAUSES, resumed());
  run.go();
  await pass(1000);
  assert.deepEqual([links[0].sent[0].heartbeat, links[0].sent.at(-1).id], [true, 5]);
  assert.equal(run.link.quality.fault, null);
  await pass(250);
  assert.deepEqual([run.link.quality.fault, links[0].open], ["silent", true]);
  await pass(2100);
  assert.deepEqual([links[0].open, said(links[1])], [false, ["resume"]]);
  assert.notEqual(run.link.quality.fault, "silent");
});

test("the picture stands through a pause, and its countdown takes inputs", async (context) => {
  const { run, links, pass } = await begin(context, PAUSES);
  const [link] = links;
  const timeAfter = async (ms) => {
    link.say({ type: "pong", id: 0, t: 400 });
    await pass(ms);
    return run.scene(performance.now()).t;
  };
  run.go();
  link.say(frame(500, 0));
  run.pause();
  link.say(paused("asked", 400));
  run.act(["dropped"]);
  assert.equal(await timeAfter(1000), 400);
  run.go();
  link.say({ type: "countdown", t: 400, countdown_ms: 3000 });
  assert.equal(await timeAfter(2500), 400);
  await timeAfter(0);
  run.act(["up"]);
  assert.deepEqual(inputsOf(link), [{ type: "input", seq: 1, act: ["up"], at: 400 }]);
  assert.ok((await timeAfter(1000)) > 800);
  assert.equal(run.standstill, null);
});

test("a hidden tab turns a countdown down", async (context) => {
  const { run, links, tab } = await begin(context, PAUSES);
  run.go();
  tab.hidden = true;
  links[0].say(paused("away", 400));
  links[0].say({ type: "countdown", t: 400, countdown_ms: 3000 });
  assert.deepEqual(said(links[0]), ["start", "go", "pause"]);
});

test("a clock that runs on waits for its tab, and downtime is set aside", async (context) => {
  const { run, links, tab, pass } = await begin(context, RUNS_ON, resumed({ countdown_ms: 3000 }));
  run.go();
  tab.hidden = true;
  links[0].drop(1001);
  await pass(20_000);
  assert.equal(links.length, 1);
  tab.hidden = false;
  run.link.hurry();
  await pass(3100);
  assert.equal(run.stoodMs, 23_050);
});

test("a green that the clock stood under is not timed by the page", () => {
  const stopwatch = new Stopwatch();
  stopwatch.see({ phase: "green", since: 2000 }, false, 100);
  stopwatch.spoil();
  assert.deepEqual(stopwatch.click(60_000), [["click"]]);
});

test("one slow ping shows no sign, and a sign does not flicker", () => {
  const quality = new LinkQuality();
  let now = 0;
  const faults = (...trips) =>
    trips.map((ms) => {
      quality.measure(ms);
      quality.judge(false, (now += 250));
      return quality.fault;
    });
  const steadily = (ms) => faults(...Array(24).fill(ms));
  assert.ok([...steadily(30), ...faults(900), ...steadily(30)].every((fault) => fault === null));
  assert.equal(steadily(220).at(-1), "slow");
  assert.ok(steadily(190).every((fault) => fault === "slow"));
  assert.equal(steadily(30).at(-1), null);
  assert.equal(faults(...Array(6).fill([20, 140]).flat()).at(-1), "unsteady");
});
