import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { frame, inputsOf, openRun, STARTED } from "./scripted-run.js";

test("a refused start rejects with the server's code", async (context) => {
  const refusal = { type: "error", code: "bad_config", detail: "width must be 4 to 256" };
  await assert.rejects(openRun(context, refusal), { code: "bad_config" });
});

test("inputs count from 1 and carry the time that is on screen", async (context) => {
  const { run, links } = await openRun(context, STARTED);
  run.act(["up"]);
  links[0].say(frame(500, 1));
  const { t } = run.scene(performance.now());
  run.act(["left"]);
  assert.ok(t > 400);
  assert.deepEqual(inputsOf(links[0]), [
    { type: "input", seq: 1, act: ["up"], at: 0 },
    { type: "input", seq: 2, act: ["left"], at: Math.floor(t) },
  ]);
});

test("a crash that an input on its way undoes is never cued", async (context) => {
  const { run, links } = await openRun(context, STARTED);
  run.act(["up"]);
  links[0].say(frame(120, 0, [120, "crashed"]));
  const now = performance.now() + 100;
  const before = run.scene(now);
  assert.deepEqual([before.model, before.cues, before.provisional], [["crashed"], [], true]);

  links[0].say({ ...frame(130, 1, [120, "moved"]), type: "correct", from: 0 });
  const after = run.scene(now);
  assert.deepEqual([after.model, after.provisional], [["moved"], false]);
  assert.ok(after.cues.every(([, name]) => name !== "crashed"));
});

test("a resumed run sends again only the inputs that were not handled", async (context) => {
  const resumed = { ...STARTED, type: "resumed", t: 900, view: ["now"], ack: 1, running: true };
  const { run, links, heard } = await openRun(context, STARTED, resumed);
  run.act(["up"]);
  run.act(["left"]);
  links[0].drop();
  await once(heard, "resumed");
  assert.deepEqual(links[1].sent[0], { type: "resume", run: "r", resume: "key" });
  assert.deepEqual(inputsOf(links[1]), [{ type: "input", seq: 2, act: ["left"], at: 0 }]);
  assert.deepEqual(run.scene(performance.now()).model, ["now"]);
});

test("a run that the server has forgotten is reported as lost", async (context) => {
  const refusal = { type: "error", code: "unknown_run", detail: "no such run" };
  const { run, links, heard } = await openRun(context, STARTED, refusal);
  run.go();
  links[0].say({ type: "pong", id: 1, t: 0 });
  links[0].drop();
  const [problem] = await once(heard, "lost");
  assert.equal(problem.code, "unknown_run");
  assert.equal(links.length, 2);
});

test("a run whose connection died before any answer expires quietly", async (context) => {
  const refusal = { type: "error", code: "unknown_run", detail: "no such run" };
  const { run, links, heard } = await openRun(context, STARTED, refusal);
  run.go();
  links[0].drop();
  const first = ["expired", "lost"].map((name) => once(heard, name).then(() => name));
  assert.equal(await Promise.race(first), "expired");
});

test("a run that could not be stored hands over its replay", async (context) => {
  const { run, links, heard } = await openRun(context, STARTED);
  run.go();
  const lost = once(heard, "lost");
  links[0].say({ type: "error", code: "store_unavailable", detail: "full", replay: { end: 5 } });
  assert.deepEqual((await lost)[0].replay, { end: 5 });
});

test("a run held too long expires without a complaint", async (context) => {
  const { run, links, heard } = await openRun(context, STARTED);
  const expired = once(heard, "expired");
  links[0].say({ type: "error", code: "no_run", detail: "never started" });
  await expired;
  assert.deepEqual([run.state, links[0].open], ["closed", false]);
});

test("a run whose clock never started is not quit, so that it is not stored", async (context) => {
  const { run, links } = await openRun(context, STARTED);
  run.quit();
  run.close();
  assert.deepEqual(
    links[0].sent.map(({ type }) => type),
    ["start"],
  );
});

test("an input that was turned away gives its number to the next", async (context) => {
  const { run, links } = await openRun(context, STARTED);
  run.act(["up"]);
  links[0].say({ type: "error", code: "rate_limited", detail: "slow down" });
  run.act(["down"]);
  assert.equal(inputsOf(links[0])[1].seq, 1);
});

test("a run that the disk quota ends says so with its result", async (context) => {
  const { run, links, heard } = await openRun(context, STARTED);
  run.go();
  const ended = once(heard, "ended");
  links[0].say({ type: "error", code: "rate_limited", limit: "stored_bytes", detail: "full" });
  links[0].say({ type: "ended", t: 5, reason: "quit" });
  assert.equal((await ended)[0].overQuota, true);
});
