import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { exactTime } from "../../web-client/format/times.js";
import { audit, LAPTOP, openArcade, PHONE } from "../support/browser.js";
import { check, lying, MODULE, outcomeOn, untilNoWorker } from "../support/check-pages.js";
import { intercept } from "../support/intercept.js";
import { enrol, moderate, playLive, startLive, submitRun } from "../support/players.js";
import { botReplay } from "../support/replay-files.js";
import { found, press } from "../support/tournament-pages.js";

describe("checking a run yourself", () => {
  const arcade = openArcade();
  let run;
  let path;
  before(async () => {
    const receipt = await submitRun(arcade, await enrol(arcade), { score: 3 });
    run = await arcade.api(`/runs/${receipt.run}`);
    // Paused, so that the page is idle.
    path = `/runs/${run.id}?t=0`;
  });

  for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    test(`on a ${name} loads nothing until asked, then agrees with an honest page`, async () => {
      // As on plain http.
      const script = () => delete Crypto.prototype.subtle;
      const visitor = await arcade.visit(path, { device, script });
      const { page } = visitor;
      await page.getByRole("button", { name: "Check it yourself" }).waitFor();
      const loaded = await page.evaluate(() => performance.getEntries().map((each) => each.name));
      assert.doesNotMatch(loaded.join(), /\/device\/(tickproof|worker|engine|module|check)/);
      assert.deepEqual(page.workers(), []);

      const asked = [];
      page.on("request", (request) => asked.push(request.url()));
      const { tone, claims } = await check(page);
      assert.equal(tone, "good");
      assert.deepEqual(
        [claims.Game, claims.Score, claims["May rank"], claims.Seed, claims.Commitment],
        ["snake, rules 1", "3 points", "Yes", run.seed, run.commitment],
      );
      const dialog = page.getByRole("dialog");
      assert.match(await dialog.textContent(), /come from this server.*not that a human played/);
      await audit(visitor, /Snake/, ".check-claims");

      await untilNoWorker(page);
      await press(dialog, "Close");
      await dialog.waitFor({ state: "detached" });
      assert.equal((await check(page)).tone, "good");
      assert.equal(asked.filter((url) => url.endsWith(".wasm")).length, 1);
      assert.doesNotMatch(asked.join(), /\/api\/v1\/verify/);
      assert.deepEqual(visitor.complaints, []);
    });
  }

  test("catches each thing that the page is told falsely", async () => {
    const { page } = await arcade.visit(path);
    const tap = await intercept(page, `**/api/v1/runs/${run.id}`);
    const other = "ab".repeat(32);
    const config = { ...run.config, tick_ms: 60 };
    const lies = { rules: 2, scores: [30], tiebreaks: [[7]], end: 1, config };
    tap.handle = lying((honest) => ({ ...honest, ...lies, seed: other, commitment: other }));
    await page.reload();
    const { tone, text, wrong } = await check(page);
    assert.deepEqual([tone, /does not match/.test(text)], ["bad", true]);
    assert.deepEqual(wrong, {
      Game: ["snake, rules 1", "snake, rules 2"],
      Score: ["3 points", "30 points"],
      Tiebreaks: ["[]", "[7]"],
      End: [`Quit at ${exactTime(run.end)}`, "Quit at 0:00.001"],
      Settings: ["tick_ms: 120", "tick_ms: 60"],
      Seed: [run.seed, other],
      Commitment: [run.commitment, other],
    });
  });

  test("catches a score that the page is told only later", async () => {
    const player = await enrol(arcade);
    const { run: id } = await submitRun(arcade, player, { score: 1 });
    const { page } = await arcade.visit(`/runs/${id}?t=0`);
    const tap = await intercept(page, `**/api/v1/runs/${id}`);
    await page.locator(".replay-claim", { hasText: "1 point" }).waitFor();
    tap.handle = lying((honest) => ({ ...honest, scores: [50] }));
    await moderate(arcade, `/players/${player.id}/rename`, { name: "Other Name" });
    await page.locator(".replay-claim", { hasText: "50 points" }).waitFor();
    assert.deepEqual((await check(page)).wrong, { Score: ["1 point", "50 points"] });
  });

  test("catches a replay that is another's, unfit to rank, forged or cut off", async () => {
    const visitor = await arcade.visit(path);
    const { page } = visitor;
    const tap = await intercept(page, "**/replay");
    const again = async () => {
      await press(page, "Try again");
      return outcomeOn(page);
    };
    tap.handle = lying(() => botReplay("--set", "width=6", "--set", "height=6"));
    const swapped = Object.keys((await check(page)).wrong);
    assert.deepEqual(swapped, ["Score", "End", "Settings", "Seed", "Commitment"]);
    assert.match(await page.locator(".check .callout").textContent(), /width is 6, not 25/);
    await audit(visitor, /Snake/, ".check-claims");

    tap.handle = lying((replay) => ({ ...replay, pauses: [1, 2, 3] }));
    assert.deepEqual((await again()).wrong, { "May rank": ["No", "Yes"] });
    tap.handle = lying((replay) => ({ ...replay, scores: [30] }));
    assert.match((await again()).text, /The score is wrong.*wrong_score/);

    await page.reload();
    tap.handle = (route) => route.fulfill({ body: '{"format":1,"ga' });
    assert.match((await check(page)).text, /Damaged.*cut off/);
  });

  test("holds a watched run to the commitment that it began with", async () => {
    const live = await startLive(arcade, await enrol(arcade));
    const { run: id } = JSON.parse((await live.messages.next()).value[0]);
    const { page } = await arcade.visit("/verify");
    const early = "cd".repeat(32);
    const promise = (now) => (now.state === "ended" ? now : { ...now, commitment: early });
    await page.route(`**/api/v1/runs/${id}`, lying(promise));
    await page.goto(`/runs/${id}`);
    await page.getByText(early).waitFor();
    live.send({ type: "quit" });
    const { wrong } = await check(page);
    live.close();
    assert.deepEqual([Object.keys(wrong), wrong.Commitment[1]], [["Commitment"], early]);
  });

  test("agrees with a practice run, which may not rank", async () => {
    const ended = await playLive(arcade, await enrol(arcade), { seed: "a", config: { width: 9 } });
    const { page } = await arcade.visit(`/runs/${ended.run}?t=0`);
    const { tone, claims } = await check(page);
    assert.deepEqual([tone, claims["May rank"]], ["good", "No, as it is practice"]);
  });

  test("says that a sealed run must wait", async () => {
    const event = await found(arcade, { seeds: "shared" });
    const player = await event.enter("Ada");
    await event.order("start");
    const ended = await playLive(arcade, player, { tournament: event.id });
    const { page } = await arcade.visit(`/runs/${ended.run}?t=0`, { player });
    assert.match((await check(page)).text, /sealed.*when the tournament ends/);
  });

  test("says why the verifier cannot be had, and tries again", async () => {
    const { page } = await arcade.visit(path);
    const tap = await intercept(page, MODULE);
    const detail = "this Tickproof was built without its WebAssembly module; `./run build` adds it";
    tap.handle = (route) => route.fulfill({ status: 404, json: { code: "not_found", detail } });
    const missing = await check(page);
    assert.equal(missing.tone, "unsure");
    assert.match(missing.text, /no verifier for browsers.*\.\/run build adds it.*tickproof verify/);

    const cases = [
      [(route) => route.abort(), /not answering/],
      [(route) => route.fulfill({ body: "junk" }), /did not start/],
      [null, /It checks out/],
    ];
    for (const [handle, says] of cases) {
      tap.handle = handle;
      await press(page, "Try again");
      assert.match((await outcomeOn(page)).text, says);
    }

    const bare = await arcade.visit(path, { script: () => delete globalThis.WebAssembly });
    assert.match((await check(bare.page)).text, /browser cannot run the verifier/);
  });
});
