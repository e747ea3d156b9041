import assert from "node:assert/strict";
import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { before, describe, test } from "node:test";
import { audit, LAPTOP, openArcade, PHONE } from "../support/browser.js";
import { everDrawn, recordWords } from "../support/canvas-words.js";
import { intercept } from "../support/intercept.js";
import { botReplay, dropFiles, fileOf, pickFiles } from "../support/replay-files.js";
import { rowOf, rowSays, summarySays } from "../support/replay-files.js";
import { temporaryPath } from "../support/server.js";
import { until } from "../support/until.js";

const utf16 = (text) => Buffer.from(text, "utf16le");

describe("the verify page", () => {
  const arcade = openArcade();
  let replay;
  let text;
  before(() => {
    replay = botReplay("--seed", "a", "--set", "width=6", "--set", "height=6");
    text = JSON.stringify(replay, null, 2).replaceAll("\n", "\r\n");
  });

  test("gives each of many files its verdict, and says where one goes wrong", async () => {
    const { page } = await arcade.visit("/verify");
    const [t] = replay.inputs[3];
    const inputs = Object.assign([...replay.inputs], { 3: [t, 0, "fly"] });
    const checkpoints = [replay.checkpoints[0], [10_000, "0".repeat(16)]];
    const valid = /Valid33 points in Snake, custom settings/;
    const cases = [
      ["plain.json", replay, valid],
      ["preset.json", botReplay("--preset", "classroom"), /Valid397 points in Snake, Classroom/],
      ["<img src=x>.json", `\ufeff${text}`, valid],
      ["powershell.json", utf16(`\ufeff${text}`), valid],
      ["raised.json", { ...replay, scores: [99] }, /InvalidThe score is wrong.*99.*33/],
      ["flying.json", { ...replay, inputs }, /not legal.*Where: at 0:0\d\.\d{3}, input number 4/],
      ["astray.json", { ...replay, checkpoints }, /differently.*Where: at 0:10\.000, after input/],
      ["twice.json", text.replace("{", '{"end":1,'), /Damaged.*"end"/],
      ["cut.json", text.slice(0, 300), /Damaged.*cut off/],
      ["photo.png", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), /not a replay/],
      ["empty.json", "", /not a replay.*empty/],
    ];
    const files = cases.map(([name, content]) => fileOf(name, content));
    await dropFiles(page, files);
    await summarySays(page, "11 files: 4 valid, 7 invalid");
    for (const [name, , says] of cases) assert.match(await rowOf(page, name).textContent(), says);
    assert.equal(await page.locator("img[src=x]").count(), 0);
    assert.equal(await page.getByRole("button", { name: /Try.*again/ }).count(), 0);
    assert.equal(await page.evaluate(() => localStorage.length), 0);
  });

  test("names a ticket without uploading it, and gives an unfinished run no score", async () => {
    const { token } = await arcade.call("POST", "/players", {});
    const ticket = await arcade.call("POST", "/tickets", { game: "snake" }, token);
    const { rules, presets } = await arcade.api("/games/reaction");
    const start = { format: 1, game: "reaction", rules, config: presets[0].config };
    const quit = { ...start, seed: ticket.seed, inputs: [], end: 0, scores: [0] };
    const { page } = await arcade.visit("/verify");
    const uploads = [];
    page.on("request", (request) => request.method() === "POST" && uploads.push(request));
    await dropFiles(page, [fileOf("ticket.json", ticket), fileOf("quit.json", quit)]);
    await rowSays(page, "ticket.json", "A ticket, not a replay");
    await rowSays(page, "quit.json", /ValidUnfinished in Reaction.*cannot rank/);
    assert.equal(uploads.length, 1);
  });

  test("draws a replay of any game whose look is missing or junk", async () => {
    const visitor = await arcade.visit("/verify");
    const { page } = visitor;
    const files = (await arcade.api("/games")).games.flatMap(({ id }) => {
      const folder = new URL(`../../replays/golden/${id}/1/`, import.meta.url);
      const golden = JSON.parse(readFileSync(new URL(readdirSync(folder).sort()[0], folder)));
      const { palette = {}, ...rules } = golden.config;
      const junk = Object.fromEntries(
        Object.keys(palette).map((part, at) => [part, at % 2 && "x"]),
      );
      return [
        fileOf(`${id}-bare.json`, { ...golden, config: { ...rules, faces: undefined } }),
        fileOf(`${id}-junk.json`, { ...golden, config: { ...rules, palette: junk, faces: [7] } }),
      ];
    });
    await pickFiles(page, files);
    await summarySays(page, `${files.length} files: ${files.length} valid`);
    for (const { name } of files) {
      await page.getByRole("button", { name: `Watch ${name}` }).click();
      await page.locator(".machine-hud .gauges dd").first().waitFor();
      await page.getByRole("button", { name: "Back to the files" }).click();
      assert.deepEqual(visitor.complaints, [], name);
    }
  });

  test("draws no words that a replay has brought as its look", async () => {
    const visitor = await arcade.visit("/verify", { script: recordWords });
    const golden = new URL("../../replays/golden/memory/1/classic-bot.json", import.meta.url);
    const file = JSON.parse(readFileSync(golden));
    file.config.faces = file.config.faces.map(() => ["rude", "rude"]);
    await pickFiles(visitor.page, [fileOf("rude.json", file)]);
    await visitor.page.getByRole("button", { name: "Watch rude.json" }).click();
    await visitor.page.getByRole("slider", { name: "Seek" }).waitFor();
    await visitor.page.keyboard.press("End");
    await until("a fox is drawn", async () => (await everDrawn(visitor)).includes("🦊"));
    assert.doesNotMatch((await everDrawn(visitor)).join(), /rude/i);
  });

  test("plays a valid file in any encoding, and Back returns to the list", async () => {
    const visitor = await arcade.visit("/verify");
    const { page } = visitor;
    const files = [
      fileOf("utf8-bom.json", `\ufeff${text}`),
      fileOf("le.json", utf16(text)),
      fileOf("le-bom.json", utf16(`\ufeff${text}`)),
      fileOf("be.json", utf16(text).swap16()),
      fileOf("be-bom.json", utf16(`\ufeff${text}`).swap16()),
    ];
    await pickFiles(page, files);
    await summarySays(page, "5 files: 5 valid");
    for (const [index, { name }] of files.entries()) {
      const watch = page.getByRole("button", { name: `Watch ${name}` });
      await watch.click();
      await page.getByRole("slider", { name: "Seek" }).waitFor();
      await page.keyboard.press("End");
      await visitor.gauge("Score", 33);
      if (index % 2) await page.goBack();
      else await page.getByRole("button", { name: "Back to the files" }).click();
      await watch.and(page.locator(":focus")).waitFor();
    }
    const end = () => dispatchEvent(new KeyboardEvent("keydown", { key: "End", cancelable: true }));
    assert.ok(await page.evaluate(end), "a closed viewer still takes keys");
    assert.deepEqual([page.url(), visitor.complaints], [`${arcade.server.url}/verify`, []]);
  });

  test("refuses a file over 32 MiB without sending it", async () => {
    const { page } = await arcade.visit("/verify");
    const posts = [];
    page.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
    const path = temporaryPath("huge.json");
    writeFileSync(path, "");
    truncateSync(path, 32 * 2 ** 20 + 1);
    await pickFiles(page, [path]);
    await rowSays(page, "huge.json", /Too large.*32\.1 MiB/);
    assert.deepEqual(posts, []);
  });

  test("sends three at a time, and calls no file invalid for want of an answer", async () => {
    const { page } = await arcade.visit("/verify");
    const held = [];
    const tap = await intercept(page, "**/api/v1/verify");
    tap.handle = (route) => held.push(route);
    const files = [1, 2, 3, 4].map((number) => fileOf(`${number}.json`, replay));
    await dropFiles(page, files);
    await until("three are sent", () => held.length === 3);
    await rowSays(page, "4.json", "Waiting");
    await held[0].abort();
    await summarySays(page, "1 of 4 done");
    await until("the fourth is sent", () => held.length === 4);
    for (const route of held.slice(1)) await route.abort();
    await summarySays(page, "4 files: 4 unanswered");

    tap.handle = null;
    await rowOf(page, "2.json").getByRole("button", { name: "Try again" }).click();
    await summarySays(page, "4 files: 1 valid, 3 unanswered");
    await page.getByRole("button", { name: "Try all again" }).click();
    await summarySays(page, "4 files: 4 valid");
  });

  for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    test(`on a ${name} fits and passes axe: empty, with verdicts, and watching`, async () => {
      const visitor = await arcade.visit("/verify", { device });
      const { page } = visitor;
      await audit(visitor, /^Verify/, ".drop-zone");
      await dropFiles(page, [
        fileOf(`${"long".repeat(40)}.json`, replay),
        fileOf("raised.json", { ...replay, scores: [99] }),
      ]);
      await summarySays(page, "2 files");
      await audit(visitor, /^Verify/, ".file-list");
      await page.getByRole("button", { name: "Watch" }).click();
      await audit(visitor, /^Verify/, "canvas");
      assert.deepEqual(visitor.complaints, []);
    });
  }
});
