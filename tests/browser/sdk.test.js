// The example's own page, on another origin than the server's.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { openArcade } from "../support/browser.js";
import { EXAMPLES } from "../support/scripted-games.js";
import { until } from "../support/until.js";

/** A page script that notes each run that is handed in. */
function noteUploads() {
  const { fetch } = globalThis;
  globalThis.uploads = [];
  globalThis.fetch = (url, init) => {
    if (String(url).includes("/scores")) globalThis.uploads.push({ url, ...init });
    return fetch(url, init);
  };
}

describe("a game on its author's own site", () => {
  const site = createServer(({ url }, reply) => {
    const name = url === "/draw.js" ? "draw.js" : "index.html";
    const text = readFileSync(join(EXAMPLES, "comet", name), "utf8");
    reply.setHeader("Content-Type", name === "draw.js" ? "text/javascript" : "text/html");
    reply.end(
      url === "/blank"
        ? "<title>Blank</title><link rel=icon href=data:,>"
        : text.replace("http://127.0.0.1:8080", arcade.server.url),
    );
  });
  before(() => once(site.listen(0, "127.0.0.1"), "listening"));
  after(() => site.close().closeAllConnections());
  const origin = (host = "127.0.0.1") => `http://${host}:${site.address().port}`;
  const arcade = openArcade({
    speed: 4,
    flags: () => ["--content", EXAMPLES, "--allow-origin", origin()],
  });

  /** Opens a page with the SDK as `window.sdk`, and Lights Out as `window.game`. */
  async function openBlank() {
    const visitor = await arcade.visit("/blank", { origin: origin(), script: noteUploads });
    await visitor.page.evaluate(async (url) => {
      window.sdk = await import(`${url}/sdk.js`);
      window.game = await window.sdk.connect("comet");
    }, arcade.server.url);
    return visitor;
  }

  test("is played, ranks in the embedded board, and links to its replay", async () => {
    const visitor = await arcade.visit("/", { origin: origin() });
    const { page } = visitor;
    await page.getByText("press ↑ to start").waitFor();
    await page.locator("tickproof-board .empty").waitFor();
    await page.keyboard.down("ArrowUp");
    await page.getByText(/You are number 1/).waitFor({ timeout: 120_000 });
    assert.deepEqual(visitor.complaints, []);

    const [entry] = (await arcade.api("/leaderboards/comet?kind=submitted")).entries;
    const row = page.locator("tickproof-board tr.own");
    assert.match(
      await row.textContent(),
      new RegExp(`^1${entry.player.name}${entry.score} stars?$`),
    );
    const [viewer] = await Promise.all([page.waitForEvent("popup"), row.getByRole("link").click()]);
    await viewer.locator(".replay canvas").waitFor();
    assert.equal(new URL(viewer.url()).pathname, `/runs/${entry.run}`);
    assert.deepEqual(await arcade.provenVerbs(entry.run), ["thrust"]);
  });

  test("keeps a run through an outage and a closed page, and cannot raise it", async () => {
    const { page } = await openBlank();
    const { size } = await arcade.api("/leaderboards/comet?kind=submitted");
    await page.context().setOffline(true);
    const upload = await page.evaluate(async () => {
      const run = await window.game.start();
      run.act("turn", 1);
      run.quit();
      return { ranked: run.ranked, next: (await window.game.start()).ranked, ...window.uploads[0] };
    });
    assert.deepEqual([upload.ranked, upload.next], [true, false]);

    const body = JSON.stringify({ ...JSON.parse(upload.body), scores: [99] });
    const refusal = await (
      await fetch(upload.url, { method: "POST", headers: upload.headers, body })
    ).json();
    assert.equal(refusal.code, "wrong_score");

    await page.goto("about:blank");
    await page.context().setOffline(false);
    await page.goto("/");
    await until(
      "the run is handed in",
      async () => (await arcade.api("/leaderboards/comet?kind=submitted")).size === size + 1,
    );
  });

  test("hands in a run that a reload cuts short", async () => {
    const { page } = await openBlank();
    const player = await page.evaluate(async () => {
      (await window.game.start()).act("turn", 1);
      return window.game.player.id;
    });
    await page.goto("/");
    await until(
      "the run is stored",
      async () => (await arcade.api(`/players/${player}/runs`)).runs.length === 1,
    );
  });

  test("shows a built-in game's board, with names as text", async () => {
    const { page } = await openBlank();
    await page.evaluate(
      () => (document.body.innerHTML = '<tickproof-board game="2048"></tickproof-board>'),
    );
    await page.locator(".empty").waitFor();
    const player = await arcade.call("POST", "/players", { name: "<b>Ada</b>" });
    const other = await arcade.visit("/play/2048", { player });
    const seat = await other.ready();
    for (const key of ["ArrowLeft", "ArrowUp"]) await other.page.keyboard.press(key);
    await other.acknowledged(2);
    await arcade.quitElsewhere(seat);
    await page.locator("td.player", { hasText: "<b>Ada</b>" }).waitFor();
  });

  test("is told when the server does not allow its origin", async () => {
    const { page } = await arcade.visit("/", { origin: origin("localhost") });
    const advice = `--allow-origin ${origin("localhost")}`;
    await page.getByRole("status").filter({ hasText: advice }).waitFor();
    await page.locator("tickproof-board .error", { hasText: advice }).waitFor();
  });

  test("loads at most 150 KB of the SDK, compressed", async () => {
    const { page } = await openBlank();
    const urls = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    const files = urls.filter((url) => !url.includes("/api/"));
    assert.ok(files.some((url) => url.endsWith(".wasm")));
    let bytes = 0;
    for (const url of files) bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
    assert.ok(bytes <= 150_000, `${bytes} bytes`);
  });
});
