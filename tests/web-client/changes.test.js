import assert from "node:assert/strict";
import { setImmediate } from "node:timers";
import { describe, test } from "node:test";
import { Changes } from "../../web-client/connection/changes.js";

/** A page with a clock that the test turns, before a server that answers each `follow`. */
function openPage(context, start = "2026-03-01T12:00:00Z") {
  let now = Date.parse(start);
  let timers = [];
  context.mock.method(Date, "now", () => now);
  context.mock.method(globalThis, "setTimeout", (run, ms) => {
    const timer = { run, at: now + ms };
    timers.push(timer);
    return timer;
  });
  context.mock.method(globalThis, "clearTimeout", (timer) => {
    timers = timers.filter((each) => each !== timer);
  });

  const page = { hidden: false, up: true, mute: false, readsWork: true };
  Object.assign(page, { sockets: [], tries: 0, follows: [], reads: [], linked: null });
  async function connect(listener) {
    page.tries++;
    if (!page.up) throw new Error("down");
    page.sockets.push(listener);
    const send = ({ topics }) => {
      page.follows.push(topics);
      if (!page.mute) queueMicrotask(() => listener.message({ type: "following", topics }));
    };
    return { send, close() {} };
  }
  page.changes = new Changes(
    connect,
    () => page.hidden,
    (linked) => (page.linked = linked),
  );
  page.follow = (...topics) =>
    page.changes.follow(topics, async () => page.reads.push(now) && page.readsWork);
  page.change = () => page.sockets.at(-1).message({ type: "changed", topic: "playing" });
  page.pass = async (ms) => {
    const end = now + ms;
    for (;;) {
      await new Promise(setImmediate);
      const [next] = timers.sort((a, b) => a.at - b.at);
      if (!next || next.at > end) break;
      now = timers.shift().at;
      next.run();
    }
    now = end;
  };
  return page;
}

describe("following changes", () => {
  test("takes one socket and one message for all the parts of a page", async (context) => {
    const page = openPage(context);
    page.follow("playing");
    page.follow("boards/a", "playing");
    await page.pass(5000);
    assert.deepEqual([page.follows, page.tries], [[["playing", "boards/a"]], 1]);
    assert.equal(page.reads.length, 2);
  });

  test("reads at once after a lull, and twice a second in a flood", async (context) => {
    const page = openPage(context);
    page.follow("playing");
    await page.pass(5000);
    page.change();
    await page.pass(0);
    assert.equal(page.reads.length, 2);
    for (let count = 0; count < 300; count++) {
      page.change();
      await page.pass(10);
    }
    assert.equal(page.reads.length, 2 + 6);
  });

  test("is quiet while the page is hidden, and reads when it is seen again", async (context) => {
    const page = openPage(context);
    page.follow("playing");
    await page.pass(1000);
    page.hidden = true;
    page.change();
    await page.pass(600_000);
    assert.deepEqual([page.reads.length, page.follows.length], [1, 1]);
    page.hidden = false;
    page.changes.wake();
    await page.pass(0);
    assert.equal(page.reads.length, 2);
  });

  test("backs off from a server that is down, and reads once it is back", async (context) => {
    const page = openPage(context);
    page.follow("playing");
    await page.pass(1000);
    page.up = false;
    page.sockets[0].closed();
    await page.pass(120_000);
    assert.ok(page.tries > 5 && page.tries < 17, `${page.tries} tries`);
    assert.equal(page.linked, false);
    page.up = true;
    const before = page.reads.length;
    await page.pass(31_000);
    assert.deepEqual([page.linked, page.reads.length], [true, before + 1]);
  });

  test("gives up a socket that has fallen silent", async (context) => {
    const page = openPage(context);
    page.follow("playing");
    await page.pass(1000);
    page.mute = true;
    await page.pass(75_000);
    assert.deepEqual([page.linked, page.sockets.length], [false, 2]);
  });

  test("tries a failed read again with no change to prompt it", async (context) => {
    const page = openPage(context);
    page.readsWork = false;
    page.follow("playing");
    await page.pass(0);
    page.readsWork = true;
    await page.pass(10_000);
    assert.equal(page.reads.length, 2);
  });

  test("reads just after midnight UTC", async (context) => {
    const page = openPage(context, "2026-03-01T23:59:50Z");
    page.follow("boards/a");
    await page.pass(20_000);
    assert.deepEqual(page.reads.slice(1), [Date.parse("2026-03-02T00:00:01Z")]);
  });
});
