// A run outlasts an outage, and a slip of the finger on an iPhone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../support/until.js";

/** A page script that counts the page's dials, and its HTTP requests for a sign of life. */
function countTries() {
  const tries = (globalThis.tries = { dials: 0, checks: 0 });
  const { fetch, WebSocket } = globalThis;
  globalThis.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      tries.dials++;
    }
  };
  globalThis.fetch = (path, init) => {
    if (path === "/healthz") tries.checks++;
    return fetch(path, init);
  };
}

/** A page script for an iPhone with full storage, whose owner answers every question with No. */
function playIphone() {
  const steps = (globalThis.steps = []);
  globalThis.confirm = () => !steps.push("asked");
  addEventListener("click", (event) => {
    if (!event.target.closest("a")) return;
    steps.push(event.defaultPrevented ? "stayed" : "left");
    event.preventDefault();
  });
  CSS.supports = (property) => property === "-webkit-touch-callout";
  Storage.prototype.setItem = () => {
    throw new DOMException("", "QuotaExceededError");
  };
}

async function beginRun({ tab }, seed) {
  await tab.open(`/play/2048?seed=${seed}`, ".machine[data-phase=ready]");
  await tab.press("ArrowLeft");
  await tab.waitFor(".machine[data-phase=playing]");
}

export function testMishaps(site) {
  test("no socket is dialled again until HTTP answers, and then the run goes on", async () => {
    const { tab, gateway } = site;
    await beginRun(site, "outage");
    await tab.waitFor("[data-changes=on]");
    await tab.evaluate(countTries);
    gateway.isDown = true;
    gateway.cut();
    await until("the page has tried a few times", () =>
      tab.evaluate(() => window.tries.checks > 4),
    );
    // The run has a socket, and so have the top scores.
    const { dials } = await tab.evaluate(() => window.tries);
    assert.ok(dials <= 2, `the page dialled ${dials} times`);

    gateway.isDown = false;
    await until("the run resumes", () => gateway.received.some(({ type }) => type === "resumed"));
    await tab.waitFor(".machine[data-phase=playing]");
  });

  test("on an iPhone, a link asks before it drops a run that cannot be kept", async () => {
    const { tab } = site;
    await beginRun(site, "iphone");
    await tab.evaluate(playIphone);
    const followLink = async () => {
      await tab.click("a.brand");
      await until("the click is handled", () => tab.evaluate(() => window.steps.length > 0));
      return tab.evaluate(() => window.steps.splice(0));
    };
    assert.deepEqual(await followLink(), ["asked", "stayed"]);
    await tab.press("Escape");
    await tab.waitFor(".result");
    assert.deepEqual(await followLink(), ["left"]);
  });
}
