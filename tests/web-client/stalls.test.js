import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Stopwatch } from "../../web-client/games/reaction/stopwatch.js";
import { LinkQuality } from "../../web-client/live/link-quality.js";
import { Spectator } from "../../web-client/live/spectator.js";
import { Problem } from "../../web-client/protocol/problem.js";
import { eventNames } from "../support/event-names.js";
import { begin, frame, inputsOf, STARTED } from "./scripted-run.js";

const SNAKE = { clock: "pauses", real_time: true };
const REACTION = { clock: "runs_on", real_time: true };
const ECHO = { clock: "pauses", real_time: false };
const TYPING = { clock: "runs_on", real_time: false };
const UNTIMED = { clock: "untimed", real_time: false };

const resumed = (more) => ({ ...STARTED, type: "resumed", ack: 0, running: true, ...more });
const down = (tries) => Array.from({ length: tries }, () => new Problem("server_down", "Down"));
const verbs = (link) => inputsOf(link).map(({ seq, act }) => `${seq}${act}`);
const said = ({ sent }) => sent.map(({ type }) => type).filter((type) => type !== "ping");

/** A run whose clock is going. */
async function underWay(context, info, ...greetings) {
  const script = await begin(context, info, ...greetings);
  script.run.go();
  script.links[0].say(frame(100, 0));
  return script;
}

/** Runs `check` as a test of its own for each kind of game, as each needs its own timers. */
async function forEach(context, cases, check) {
  for (const [info, ...expected] of cases) {
    await context.test(JSON.stringify(info), (inner) => check(inner, info, ...expected));
  }
}

test("of the inputs of a stall, a real-time game sends only the first", (context) => {
  const all = ["1a", "2b", "3c", "4d"];
  const cases = [
    [SNAKE, ["1a", "2d"]],
    [REACTION, ["1a", "2d"]],
    [ECHO, all],
    [TYPING, all],
  ];
  return forEach(context, cases, async (inner, info, sent) => {
    const { run, links, pass } = await underWay(inner, info);
    for (const verb of "abc") {
      run.act([verb]);
      await pass(700);
    }
    links[0].say(frame(200, 1));
    run.act(["d"]);
    assert.deepEqual(verbs(links[0]), sent);
  });
});

test("a short stall loses no input, and quick ones never wait", async (context) => {
  const { run, links, pass } = await underWay(context, SNAKE);
  run.act(["a"]);
  run.act(["b"]);
  await pass(600);
  run.act(["c"]);
  assert.deepEqual(verbs(links[0]), ["1a", "2b"]);
  links[0].say(frame(200, 1));
  assert.deepEqual(verbs(links[0]), ["1a", "2b", "3c"]);
});

test("an input that was lost is not sent again once its moment has passed", (context) =>
  forEach(
    context,
    [
      [REACTION, []],
      [SNAKE, ["1a"]],
      [TYPING, ["1a"]],
    ],
    async (inner, info, sent) => {
      const { run, links, pass } = await underWay(inner, info, resumed({ t: 4000 }));
      run.act(["a"]);
      links[0].drop();
      await pass(50);
      assert.deepEqual([verbs(links[1]), run.missedUpTo], [sent, 4000]);
    },
  ));

test("a first key that was lost starts no clock when the link is back", (context) => {
  const waits = [SNAKE, REACTION, ECHO, TYPING].map((info) => [info, "held", ["resume"]]);
  const cases = [...waits, [UNTIMED, "running", ["resume", "go", "input"]]];
  return forEach(context, cases, async (inner, info, state, words) => {
    const { run, links, pass } = await begin(inner, info, resumed({ running: false }));
    run.act(["up"]);
    links[0].drop();
    await pass(50);
    assert.deepEqual([run.state, said(links[1])], [state, words]);
  });
});

test("a first key that is held up is followed by a countdown", async (context) => {
  const { run, links, pass } = await begin(context, SNAKE);
  run.act(["up"]);
  await pass(2000);
  assert.deepEqual(said(links[0]), ["start", "go", "input", "pause", "go"]);
});

test("a run is overdue once the server would have given it up", (context) => {
  const cases = [
    [SNAKE, undefined, true],
    [UNTIMED, undefined, false],
    [TYPING, 1001, false],
  ];
  return forEach(context, cases, async (inner, info, closeCode, overdue) => {
    const { run, links, pass } = await underWay(inner, info, ...down(200));
    links[0].drop(closeCode);
    await pass(110_000);
    assert.equal(run.isOverdue, false);
    await pass(20_000);
    assert.equal(run.isOverdue, overdue);
  });
});

test("a run that is stopped ends for its player and its spectators", async (context) => {
  for (const code of ["released", "removed", "disqualified", "banned"]) {
    await context.test(code, async (inner) => {
      const error = { type: "error", code, detail: "stopped" };
      const { run, links, heard } = await underWay(inner, SNAKE);
      const lost = once(heard, "lost");
      links[0].say(error);
      assert.equal(run.state, "closed");
      assert.equal((await lost)[0].code, code);

      const connect = async ({ message }) => ({ send: () => message(error), close() {} });
      const spectator = new Spectator(connect, eventNames);
      await spectator.follow("r", assert.fail);
      assert.match(spectator.caption(0), new RegExp(`^Stopped: .*${code}`));
    });
  }
});

test("a green that came during an outage is called off, unless that would unrank", () => {
  const green = { phase: "green", since: 2000, early: 0 };
  assert.equal(new Stopwatch().callOff(green, 1999, 3), false);
  assert.equal(new Stopwatch().callOff({ ...green, early: 2 }, 6000, 3), false);
  const stopwatch = new Stopwatch();
  assert.equal(stopwatch.callOff(green, 6000, 3), true);
  assert.equal(stopwatch.see(green, true, 0), false);
});

test("the figure beside a slow sign is a slow one, for as long as the sign stays", () => {
  const quality = new LinkQuality();
  [...Array(12).fill(400), ...Array(12).fill(20)].forEach((ms, beat) => {
    quality.measure(ms);
    quality.judge(false, 250 * beat);
  });
  assert.deepEqual([quality.fault, quality.roundTripMs, quality.slowMs], ["slow", 20, 400]);
});
