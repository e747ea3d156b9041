import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { solution } from "../support/deniable.js";
import { arrowsOf, faultsOf, heard, newestReplay, playBriefly } from "../support/device-pages.js";
import { press, pressKeys, pressOnResult, says, watchWorker } from "../support/device-pages.js";
import { enrol } from "../support/players.js";
import { arrange } from "../support/tournament-play.js";
import { until } from "../support/until.js";

const MINI = "/play/2048?preset=mini&on=device";
const HANDED_IN = "Handed in to the submitted board.";
const toDevice = (page) => page.getByRole("link", { name: "Play on this device" });

/** In one go, so that the snake cannot reach a wall in between. */
const turnAndPause = (page, arrow) =>
  page.evaluate((turn) => {
    for (const code of [turn, "KeyP"]) dispatchEvent(new KeyboardEvent("keydown", { code }));
  }, arrow);

describe("playing on this device", () => {
  const arcade = openArcade();

  async function visit(path, options) {
    const player = await enrol(arcade);
    const visitor = await arcade.visit(path, { script: watchWorker, player, ...options });
    return { visitor, page: visitor.page, player };
  }

  const runsOf = async ({ id }) => (await arcade.api(`/players/${id}/runs`)).runs;

  test("takes a ticket, plays Snake offline, and is on the submitted board once back", async () => {
    const visitor = await arcade.visit("/play/snake", { script: watchWorker });
    const { page } = visitor;
    await visitor.ready();
    const fetched = () => performance.getEntriesByType("resource").map(({ name }) => name);
    assert.doesNotMatch(String(await page.evaluate(fetched)), /\/device\//);
    assert.equal(await page.evaluate(() => navigator.serviceWorker.getRegistration()), undefined);
    await toDevice(page).click();
    await says(page, "5 spare tickets");
    await audit(visitor, /^Snake on this device/, ".prompt");
    assert.match(page.url(), /\/play\/snake\?on=device$/);
    assert.deepEqual(visitor.complaints, []);

    await page.context().setOffline(true);
    await page.evaluate(() => (window.hunger = 1));
    // A machine that is very busy may steer too late.
    const { scores } = await until("the snake has eaten", async () => {
      await visitor.phase("ready");
      await page.keyboard.press("Space");
      await visitor.phase("result");
      const ended = await heard(page, "ended");
      return ended.scores[0] > 0 ? ended : pressOnResult(page, "Play again");
    });
    await says(page, "Waiting for the server.");
    await audit(visitor, /^Snake/, ".result");
    assert.equal((await arcade.api("/leaderboards/snake?kind=submitted")).size, 0);

    await page.context().setOffline(false);
    await says(page, HANDED_IN);
    await page.locator(".result .gauges", { hasText: /Rank\s*1\s*of 1/ }).waitFor();
    await page.locator(".top-scores tr[aria-current]").waitFor();
    await page.getByRole("link", { name: "Full board" }).click();
    assert.match(page.url(), /kind=submitted/);
    assert.equal(await page.locator("tr[aria-current] .score").textContent(), String(scores[0]));
    assert.equal((await arcade.api("/leaderboards/snake")).size, 0);
    assert.deepEqual(faultsOf(visitor), []);
    await page.goto("/boards");
    await page.getByRole("link", { name: "See 1 submitted" }).click();
    await page.waitForURL(/\/boards\/snake\?kind=submitted$/);
  });

  test("reloads offline, ranks a run on each spare, and keeps the next as practice", async () => {
    const { visitor, page, player } = await visit(MINI, { device: PHONE });
    await visitor.phase("ready");
    await says(page, "5 spare tickets");
    await says(page, "This page reloads offline");
    const cached = await page.evaluate(async () =>
      (await (await caches.open("tickproof-device")).keys()).map(({ url }) => url),
    );
    assert.deepEqual(
      cached.filter((url) => url.includes("/api/")),
      [`${arcade.server.url}/api/v1/games/2048`],
    );

    await arcade.server.stop();
    await page.reload();
    await page.goto("/");
    assert.match(page.url(), /\/play\/2048\?on=device/);
    await page.goto("/play/2048?preset=mini");
    // The ticket of the run that was left unplayed is the sixth.
    for (let run = 0; run < 6; run++) {
      await playBriefly(visitor, "ArrowLeft", "ArrowDown");
      await pressOnResult(page, "Play again");
    }
    await says(page, "No ticket, not ranked");
    await playBriefly(visitor, "ArrowUp", "ArrowRight");
    await says(page, "Kept as practice, as it had no ticket.");
    await says(page, "6 runs waiting to go in");
    await page.getByRole("button", { name: "On device: 6 waiting" }).waitFor();
    await page.getByRole("button", { name: "Kept runs 7" }).click();
    await audit(visitor, /^2048/, ".run-list li");

    await page.goto("about:blank");
    await arcade.restartServer();
    await page.goto("/boards");
    await until("all six are in", async () => (await runsOf(player)).length === 6);
    const runs = await runsOf(player);
    assert.ok(runs.every(({ kind, ranked }) => kind === "submitted" && ranked[0]));
    assert.equal(new Set(runs.map(({ seed }) => seed)).size, 6);
    await page.waitForFunction(() => !("tickproof.device.waiting" in localStorage));
    assert.deepEqual(faultsOf(visitor), []);
  });

  test("pauses, and takes a real-time run up again after a reload or a crash", async () => {
    const { visitor, page } = await visit("/play/snake?preset=vast&set.tick_ms=500&on=device");
    await says(page, "Practice run, not ranked");
    await visitor.phase("ready");
    await pressKeys(page, "ArrowUp", "p");
    await heard(page, "journal", { paused: true });
    await page.reload();
    await audit(visitor, /^Snake/, "section.pause-card");

    await page.evaluate(() => window.worker.onmessage({ data: { type: "crashed" } }));
    await page.waitForFunction(() => window.heard.filter((m) => m.type === "resumed").length > 1);
    await press(page, "Resume");
    await pressKeys(page, "ArrowLeft", "Escape");
    await visitor.phase("result");
    const { verbs, config, pauses } = await newestReplay(page);
    assert.deepEqual([verbs, config.tick_ms, pauses.length], [["up", "left"], 500, 1]);
    assert.deepEqual(visitor.complaints, []);

    await page.getByRole("link", { name: "Play live" }).click();
    assert.equal((await visitor.ready()).config.tick_ms, 500);
  });

  test("loses no move to a reload, another level or another tab", async () => {
    const { visitor, page, player } = await visit("/play/deniable?on=device");
    const verbs = solution();
    const keys = arrowsOf(verbs);
    await visitor.phase("ready");
    await pressKeys(page, ...keys.slice(0, 2));
    await page.reload();
    await visitor.gauge("Moves", 2);
    await pressKeys(page, keys[2]);
    await page.locator(".level-trail .level-stop").nth(1).click();
    await visitor.phase("ready");
    await page.locator(".level-trail .level-stop").first().click();
    await visitor.gauge("Moves", 3);

    const tab = await arcade.openTab(visitor, page.url());
    await press(tab.page, "Carry on here");
    await says(page, "This run moved to another window");
    await tab.gauge("Moves", 3);
    await pressKeys(tab.page, ...keys.slice(3));
    await says(tab.page, HANDED_IN);
    await says(tab.page, "1 at par");
    const runs = await runsOf(player);
    assert.equal(runs.length, 1);
    assert.deepEqual(await arcade.provenVerbs(runs[0].id), verbs);
    assert.deepEqual([...visitor.complaints, ...tab.complaints], []);
  });

  test("gives hints and fresh maps, and counts a level that no server has heard of", async () => {
    const { visitor, page, player } = await visit("/play/deniable?seed=mine&on=device");
    await visitor.phase("ready");
    await page.keyboard.press("h");
    assert.ok((await heard(page, "hint")).answer);
    await pressKeys(page, ...arrowsOf(solution()));
    await says(page, "Kept on this device.");
    await says(page, /^1 of \d+ solved/);
    assert.deepEqual(await runsOf(player), []);

    await page.goto("/play/deniable?preset=fresh-easy&seed=a&on=device");
    await says(page, "Fresh map, not ranked");
    const here = await heard(page, "started");
    await page.getByRole("link", { name: "Play live" }).click();
    assert.deepEqual((await visitor.message("started")).config, here.config);
    assert.deepEqual(visitor.complaints, []);
  });

  test("hands in a timed run that is left for another preset, or abandoned", async () => {
    const { visitor, page, player } = await visit("/play/snake?preset=vast&on=device");
    await visitor.phase("ready");
    await turnAndPause(page, "ArrowUp");
    await press(page, "Classroom");
    await press(page, "Switch");
    await until("the first is in", async () => (await runsOf(player)).length === 1);
    const types = await page.evaluate(() => window.heard.map(({ type }) => type));
    assert.match(types.join(" "), /\bended left\b/);

    await visitor.phase("ready");
    await turnAndPause(page, "ArrowDown");
    await heard(page, "journal", { paused: true });
    await page.goto("/boards");
    await page.clock.setFixedTime(Date.now() + 25 * 3_600_000);
    await page.goto("/play/snake?on=device");
    await until("the second is in", async () => (await runsOf(player)).length === 2);
    const verbs = (await runsOf(player)).map(({ id }) => arcade.provenVerbs(id));
    assert.deepEqual((await Promise.all(verbs)).sort(), [["down"], ["up"]]);
  });

  test("never deals one ticket to two tabs", async () => {
    const { visitor, page } = await visit(MINI);
    await says(page, "5 spare tickets");
    const tabs = await Promise.all([1, 2, 3].map(() => arcade.openTab(visitor, MINI)));
    const starts = await Promise.all([visitor, ...tabs].map((tab) => heard(tab.page, "started")));
    assert.ok(starts.every(({ kind }) => kind === "submitted"));
    assert.equal(new Set(starts.map(({ commitment }) => commitment)).size, 4);
  });

  test("plays a tournament's attempt on a ticket", async () => {
    const games = [{ game: "2048", config: { size: 5 } }];
    const event = await arrange(arcade, { play: "submitted", attempts: 2, games }, ["Ada"]);
    await event.order("start");
    const [player] = event.players;
    const { visitor, page } = await visit(`/t/${event.id}`, { player, device: PHONE });
    await audit(visitor, /Class 7b/, ".my-game");
    await toDevice(page).click();
    await press(page, "Start attempt 1");
    await visitor.phase("ready");
    await page.goto(`/t/${event.id}`);
    await page.getByRole("link", { name: "Continue on this device" }).click();
    await visitor.phase("ready");
    await pressKeys(page, "ArrowLeft", "ArrowDown");
    await press(page, "End the attempt");
    await press(page, "End it");
    await says(page, "Handed in.");
    await audit(visitor, /Class 7b/, ".result");
    const { attempts, attempts_left } = (await event.read(player)).me;
    assert.deepEqual([attempts.map(({ progress }) => progress), attempts_left], [["played"], [1]]);
    assert.deepEqual(visitor.complaints, []);
  });

  test("is not offered for a game that rests on a secret", async () => {
    const { visitor, page } = await visit("/play/memory?on=device");
    await audit(visitor, /^This game is only played live/, ".notice");
    await page.getByRole("link", { name: "Play live" }).click();
    await visitor.ready();
    assert.equal(await toDevice(page).count(), 0);
  });
});
