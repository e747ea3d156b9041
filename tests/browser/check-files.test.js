import assert from "node:assert/strict";
import { readdirSync, readFileSync, truncateSync } from "node:fs";
import { before, describe, test } from "node:test";
import { audit, LAPTOP, openArcade, PHONE } from "../support/browser.js";
import { crampedModule, MODULE, pressCheck } from "../support/check-pages.js";
import { stuckWorker, untilNoWorker } from "../support/check-pages.js";
import { tickproof } from "../support/command.js";
import { intercept } from "../support/intercept.js";
import { botReplay, dropFiles, fileOf, pickFiles } from "../support/replay-files.js";
import { rowOf, rowSays, summarySays } from "../support/replay-files.js";
import { temporaryFile } from "../support/server.js";
import { press } from "../support/tournament-pages.js";

const HERE = "/verify?in=browser";
const EXPORTS = new URL("../replays/exports/", import.meta.url);
const exportText = (name) => readFileSync(new URL(name, EXPORTS), "utf8");
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

function uploadsOf(page) {
  const uploads = [];
  page.on("request", (request) => request.method() === "POST" && uploads.push(request.url()));
  return uploads;
}

describe("checking files yourself", () => {
  const arcade = openArcade();
  let replay;
  before(() => (replay = botReplay("--seed", "a", "--set", "width=6", "--set", "height=6")));

  test("gives replays and exports the verdicts of the command line, and uploads none", async () => {
    const visitor = await arcade.visit("/verify");
    const { page } = visitor;
    const uploads = uploadsOf(page);
    await pressCheck(page);
    assert.ok(page.url().endsWith(HERE));
    const loaded = await page.evaluate(() => performance.getEntries().map((each) => each.name));
    assert.doesNotMatch(loaded.join(), /\/device\/(tickproof|worker|module|check)/);

    const text = JSON.stringify(replay);
    const live = JSON.parse(exportText("live.json"));
    const { runs, ...head } = live;
    // It puts the config past the first slice that is read, behind text that looks like JSON.
    const padding = '\\"},"config":['.repeat(17_000);
    const replays = {
      "plain.json": replay,
      "wide.json": utf16(text),
      "padded.json": { padding, ...replay, tournament: "cup" },
      "raised.json": { ...replay, scores: [99] },
      "flying.json": { ...replay, inputs: [[5, 0, "fly"]] },
      "cut.json": text.slice(0, 300),
      "deep.json": "[".repeat(100_000),
      "photo.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]),
      "empty.json": "",
    };
    const exports = {
      ...Object.fromEntries(readdirSync(EXPORTS).map((name) => [name, exportText(name)])),
      "runs-first.json": utf16(JSON.stringify({ runs, ...head })),
      "short.json": { ...live, runs: runs.slice(1) },
      "torn.json": exportText("swiss.json").slice(0, 9000),
    };
    const files = Object.entries({ ...replays, ...exports }).map((each) => fileOf(...each));
    await pickFiles(page, files);
    await summarySays(page, `${files.length} files: ${files.length - 8} valid, 8 invalid`);

    for (const { name, buffer } of files) {
      const command = name in exports ? "audit" : "verify";
      const native = JSON.parse(tickproof([command, temporaryFile(name, buffer), "--json"]).stdout);
      const row = (await rowOf(page, name).textContent()).toLowerCase();
      const facts = !native.valid
        ? [native.detail, `Verdict: ${native.code}`]
        : command === "audit"
          ? [native.name, native.commitment, ...native.notes.map(({ detail }) => detail)]
          : [`${native.scores[0]} points in Snake, custom settings`];
      for (const fact of facts) assert.ok(row.includes(fact.toLowerCase()), `${fact} in ${row}`);
    }
    await untilNoWorker(page);
    assert.deepEqual([uploads, visitor.complaints], [[], []]);

    await press(page, "Upload and watch plain.json");
    await page.getByRole("slider", { name: "Seek" }).waitFor();
  });

  test("calls no file invalid for a game or rules that the verifier lacks", async () => {
    const { page } = await arcade.visit(HERE);
    await dropFiles(page, [
      fileOf("chess.json", { ...replay, game: "chess" }),
      fileOf("newer.json", { ...replay, rules: 99 }),
    ]);
    await summarySays(page, "2 files: 2 unchecked");
    await rowSays(page, "chess.json", /A game that this verifier lacks.*chess/);
    await rowSays(page, "newer.json", "Rules that this verifier lacks");
  });

  test("refuses a huge file by its size, and loads no module for it", async () => {
    const { page } = await arcade.visit(HERE);
    const asked = [];
    page.on("request", (request) => asked.push(request.url()));
    const sparse = (name, start, size) => {
      const path = temporaryFile(name, start);
      truncateSync(path, size);
      return path;
    };
    const long = sparse("long.json", "{", 32 * 2 ** 20 + 1);
    const start = '{"format":1,"tournament":{';
    await pickFiles(page, [
      long,
      sparse("vast.json", start, 4 * 2 ** 30 + 1),
      sparse("big.json", start, 3 * 2 ** 30),
    ]);
    const { code, detail } = JSON.parse(tickproof(["verify", long, "--json"]).stdout);
    await rowSays(page, "long.json", new RegExp(`${detail}.*${code}`, "i"));
    await rowSays(page, "vast.json", /more than 4294967296 bytes.*too_large/);
    await rowSays(page, "big.json", /UncheckedToo large for a browser.*tickproof audit/);
    assert.doesNotMatch(asked.join(), /wasm/);
  });

  test("reports a verifier that runs out of memory, and goes on to other files", async () => {
    const { page } = await arcade.visit(HERE);
    (await intercept(page, MODULE)).handle = crampedModule;
    await pickFiles(page, [fileOf("heavy.json", JSON.stringify(replay).padEnd(10 * 2 ** 20))]);
    await rowSays(page, "heavy.json", /UncheckedThe verifier crashed.*out of memory/);
    await pickFiles(page, [fileOf("light.json", replay)]);
    await summarySays(page, "2 files: 1 valid, 1 unchecked");
  });

  test("cancels an audit, and keeps a waiting file here whatever is chosen meanwhile", async () => {
    const { page } = await arcade.visit(HERE);
    (await intercept(page, "**/device/worker.js")).handle = stuckWorker;
    const uploads = uploadsOf(page);
    const names = ["1.json", "2.json", "3.json"];
    const exports = names.map((name) => fileOf(name, exportText("live.json")));
    await dropFiles(page, [...exports, fileOf("run.json", replay)]);
    await rowSays(page, "1.json", /Played 1 of \d+ replays/);
    await rowSays(page, "run.json", "Waiting");
    await press(page, "Ask the server");
    for (const name of names) await press(rowOf(page, name), "Cancel");
    await summarySays(page, "4 files: 1 valid, 3 cancelled");
    await untilNoWorker(page);
    assert.deepEqual(uploads, []);
  });

  for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    test(`on a ${name} audits exports here whoever is asked, and passes axe`, async () => {
      const visitor = await arcade.visit("/verify", { device });
      const uploads = uploadsOf(visitor.page);
      const files = readdirSync(EXPORTS).map((file) => fileOf(file, exportText(file)));
      await dropFiles(visitor.page, files);
      await summarySays(visitor.page, `${files.length} valid`);
      await audit(visitor, /^Verify/, ".check-notes");
      assert.deepEqual([uploads, visitor.complaints], [[], []]);
    });
  }
});
