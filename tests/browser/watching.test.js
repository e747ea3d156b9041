import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import WebSocket from "ws";
import { ADMIN_TOKEN, audit, LAPTOP, openArcade, PHONE } from "../support/browser.js";
import { startProxy } from "../support/proxy.js";
import { storeQuickRun } from "../support/quick-run.js";
import { until } from "../support/until.js";

/** With no steering this lasts a minute, which is longer than any test waits. */
const ROOMY = { preset: "vast", config: { width: 256, tick_ms: 500 } };

const badge = (page) => page.locator(".live-badge");
const pictureOf = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

describe("the page of a run", () => {
  const arcade = openArcade();

  /** Somebody else's run, with its clock still held. */
  async function startRun(context, request) {
    const player = await arcade.call("POST", "/players", {});
    const socket = new WebSocket(`${arcade.server.url.replace("http", "ws")}/api/v1/ws`);
    context.after(() => socket.close());
    const send = (message) => socket.send(JSON.stringify(message));
    await once(socket, "open");
    send({ type: "start", game: "snake", token: player.token, ...request });
    const { run } = JSON.parse((await once(socket, "message"))[0]);
    return { run, player, send };
  }

  test("shows it live to its end, then as a replay, and writes nothing", async (context) => {
    const { run, player, send } = await startRun(context, { preset: "classroom" });
    const visitor = await arcade.visit(`/runs/${run}`);
    const { page } = visitor;
    await visitor.message("watching");
    await badge(page).waitFor();
    await until("the snake is drawn", () => visitor.snakeShare());
    send({ type: "go" });

    await page.getByRole("button", { name: "Watch again" }).waitFor();
    await page.getByRole("status").filter({ hasText: "Hit the wall" }).waitFor();
    const { scores, seed } = await arcade.api(`/runs/${run}`);
    await visitor.gauge("Score", scores[0]);
    await page.getByText(seed).waitFor();
    assert.equal(await badge(page).count(), 0);
    assert.match(await page.title(), /points? in Snake/);
    await page.keyboard.press("Home");
    await page.waitForURL(/\?t=0$/);

    assert.deepEqual([...new Set(visitor.sent.map(({ type }) => type))], ["watch", "ping"]);
    assert.equal(await page.evaluate(() => localStorage.length), 0);
    const { players } = await arcade.call("GET", "/admin/players", undefined, ADMIN_TOKEN);
    assert.deepEqual([players.map(({ id }) => id), visitor.complaints], [[player.id], []]);
  });

  test("goes on after its socket is cut, and finds an end that it missed", async (context) => {
    const { run, send } = await startRun(context, ROOMY);
    send({ type: "go" });
    const proxy = await startProxy(context, arcade.server.port);
    const visitor = await arcade.visit(`/runs/${run}`, { origin: proxy.url });
    const { page } = visitor;
    await visitor.message("frame");
    proxy.cut();
    await visitor.message("watching", 2);
    await page.locator(".live-bar b").filter({ hasNotText: "0:00" }).waitFor();
    const before = await pictureOf(page);
    await until("the picture moves", async () => (await pictureOf(page)) !== before);

    proxy.refuse = "everything";
    proxy.cut();
    await page.getByText("Reconnecting").waitFor();
    send({ type: "quit" });
    await until("it is stored", async () => (await arcade.api(`/runs/${run}`)).state === "ended");
    proxy.refuse = null;
    await page.getByRole("button", { name: "Watch again" }).waitFor();
  });

  test("says so when the run that it showed was never stored", async (context) => {
    const { run } = await startRun(context, ROOMY);
    const visitor = await arcade.visit(`/runs/${run}`);
    await visitor.message("watching");
    await arcade.restartServer({ forget: true });
    await visitor.page.getByRole("alert").filter({ hasText: "it has no replay" }).waitFor();
  });

  test("leads to its player and its place, until it is voided or they are banned", async () => {
    const { run } = await storeQuickRun(arcade.server.url, "Ada");
    const { player, rank } = await arcade.api(`/runs/${run}`);
    const { page } = await arcade.visit(`/runs/${run}`);
    const hrefOf = (name) => page.getByRole("link", { name }).getAttribute("href");
    assert.equal(await hrefOf("Ada"), `/players/${player.id}`);
    assert.equal(await hrefOf(`Rank ${rank} on the live`), `/boards/snake?around=${player.id}`);
    assert.equal(await page.getByRole("note").count(), 0);

    await arcade.call("POST", `/admin/runs/${run}/void`, {}, ADMIN_TOKEN);
    await arcade.call("POST", `/admin/players/${player.id}/ban`, {}, ADMIN_TOKEN);
    await page.reload();
    for (const hasText of ["Voided", "Banned player"]) {
      await page.getByRole("note").filter({ hasText }).waitFor();
    }
    assert.equal(await page.getByRole("link", { name: "Rank" }).count(), 0);
  });

  for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    test(`on a ${name} fits and passes axe, live and voided`, async (context) => {
      const { run, send } = await startRun(context, ROOMY);
      const visitor = await arcade.visit(`/runs/${run}`, { device });
      await visitor.message("watching");
      await audit(visitor, /^Live: /, ".live-badge");
      send({ type: "quit" });
      await visitor.message("ended");
      await arcade.call("POST", `/admin/runs/${run}/void`, {}, ADMIN_TOKEN);
      await visitor.page.reload();
      await audit(visitor, /in Snake/, ".replay-warning");
      assert.deepEqual(visitor.complaints, []);
    });
  }
});
