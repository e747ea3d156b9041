import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import WebSocket from "ws";
import { openArcade, recordTones } from "../support/browser.js";
import { straightMealUrl } from "../support/snake-seeds.js";
import { until } from "../support/until.js";

/** Stops the page at the first move of its snake, with the debugger, as a phone stops a tab. */
function freezeAtFirstMove() {
  let frozen = false;
  window.WebSocket = class extends window.WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (frozen || !data.includes('"events":[[') || !data.includes('"moved"')) return;
        frozen = true;
        // eslint-disable-next-line no-debugger
        debugger;
      });
    }
  };
}

describe("a page that was frozen", () => {
  const arcade = openArcade();

  /** Starts a run with a key that is never released, and returns once the page is frozen. */
  async function startAndFreeze(path, key) {
    const script = `(${recordTones})(); (${freezeAtFirstMove})();`;
    const visitor = await arcade.visit(path, { script, heartbeat: false });
    const { run } = await visitor.ready();
    const devtools = await visitor.page.context().newCDPSession(visitor.page);
    await devtools.send("Debugger.enable");
    const frozen = new Promise((resolve) => devtools.once("Debugger.paused", resolve));
    const pressed = visitor.page.keyboard.down(key);
    await frozen;
    return { visitor, run, thaw: () => Promise.all([devtools.send("Debugger.resume"), pressed]) };
  }

  test("returns to the present, with no key held", async (context) => {
    const path = "/play/snake?preset=vast&set.tick_ms=400";
    const { visitor, run, thaw } = await startAndFreeze(path, "ArrowUp");
    const spectator = new WebSocket(`${arcade.server.url.replace("http", "ws")}/api/v1/ws`);
    context.after(() => spectator.close());
    let serverTime = 0;
    spectator.on("message", (text) => (serverTime = JSON.parse(text).t));
    await once(spectator, "open");
    spectator.send(JSON.stringify({ type: "watch", run }));
    await until("the run has gone on without the page", () => serverTime >= 2400);

    await thaw();
    await visitor.page.evaluate(() => new Promise(requestAnimationFrame));
    await visitor.page.keyboard.press("ArrowLeft");
    assert.deepEqual(await visitor.verbs(2), ["up", "left"]);
    assert.ok(visitor.inputs[1].at >= 2000, `the screen showed ${visitor.inputs[1].at} ms`);
  });

  test("shows the end of a run that it missed, without the sound of an old meal", async () => {
    const path = straightMealUrl({ width: 30, height: 4, tick_ms: 150 });
    const { visitor, run, thaw } = await startAndFreeze(path, "ArrowRight");
    await until("it is stored", async () => (await arcade.api(`/runs/${run}`)).state === "ended");

    await thaw();
    await visitor.page.getByRole("heading", { name: "Hit the wall" }).waitFor();
    await visitor.gauge("Score", 1);
    assert.ok(!(await visitor.page.evaluate(() => window.tones)).includes("triangle 660"));
  });
});
