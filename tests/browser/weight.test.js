import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium } from "../support/browser.js";
import { pageWeight } from "../support/page-weight.js";
import { startServer } from "../support/server.js";

test("the page of every game loads in under 150 KB", async (t) => {
  const [server, browser] = await Promise.all([startServer(), launchChromium()]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const { games } = await (await fetch(`${server.url}/api/v1/games`)).json();
  for (const { id } of games) {
    const { bytes } = await pageWeight(browser, `${server.url}/play/${id}`);
    assert.ok(bytes > 10_000 && bytes < 150_000, `${id} takes ${bytes} bytes`);
  }
});
