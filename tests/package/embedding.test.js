// Builds the projects of docs/embedding.md against an install, away from the checkout.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { BUILD, filesBelow, GOLDEN, ROOT, run, SCRATCH, supportFor } from "./installing.js";

const PREFIX = join(SCRATCH, "prefix");
const ARCADE = join(SCRATCH, "pig-arcade/build/pig-arcade");

await supportFor(ARCADE);
const { audit, openArcade, PHONE } = await import("../support/browser.js");
const { tickproof } = await import("../support/command.js");

// With these, ccache serves the next scratch folder too.
const env = {
  ...process.env,
  CCACHE_BASEDIR: SCRATCH,
  CCACHE_NOHASHDIR: "1",
  CCACHE_SLOPPINESS: "include_file_mtime,include_file_ctime",
  CMAKE_CXX_COMPILER_LAUNCHER: "ccache",
  CMAKE_GENERATOR: "Ninja",
  CMAKE_PREFIX_PATH: PREFIX,
};

const configure = (name) => run("cmake", ["-S", name, "-B", `${name}/build`], { env });

function buildExample(name) {
  cpSync(join(ROOT, "docs/examples", name), name, { recursive: true });
  configure(name);
  run("cmake", ["--build", `${name}/build`], { env });
}

describe("an install", () => {
  before(() => {
    // It is moved, so that no path in it can be absolute.
    run("cmake", ["--install", BUILD, "--prefix", join(SCRATCH, "staged")]);
    renameSync("staged", PREFIX);
  });

  test("has every header that its headers include, and no path into the checkout", () => {
    for (const file of filesBelow(PREFIX).filter((name) => /\.(hpp|cmake)$/.test(name))) {
      const text = readFileSync(join(PREFIX, file), "utf8");
      assert.ok(!text.includes(join(ROOT, "sim")) && !text.includes(BUILD), file);
      for (const [, header] of text.matchAll(/^#include "(.+)"/gm)) {
        assert.ok(existsSync(join(PREFIX, "include/tickproof", header)), `${file}: ${header}`);
      }
    }
  });

  test("names its components to a project that asks for another", () => {
    cpSync(join(ROOT, "docs/examples/verifier"), "mistaken", { recursive: true });
    const lists = "mistaken/CMakeLists.txt";
    writeFileSync(lists, readFileSync(lists, "utf8").replace("COMPONENTS replays", "$& rules"));
    assert.throws(() => configure("mistaken"), /no component rules\.\s+Choose from sim/);
  });

  test("lets a project verify replays in its own process, with only nlohmann/json", () => {
    buildExample("verifier");
    const cache = readFileSync("verifier/build/CMakeCache.txt", "utf8");
    const found = [...cache.matchAll(/^(\w+)_DIR:PATH=/gm)].map(([, name]) => name);
    assert.deepEqual(found, ["nlohmann_json", "tickproof"]);

    const replay = readFileSync(GOLDEN, "utf8");
    const [, score] = /"scores":\[(\d+)\]/.exec(replay);
    const check = (input) => tickproof([], { binary: "verifier/build/verifier", input }).stdout;
    assert.equal(check(replay), `gems: ${score}\n`);
    assert.match(check(replay.replace('"scores":[', "$&1")), /^wrong_score: /);
  });

  describe("gives a project with a game of its own", () => {
    before(() => buildExample("pig-arcade"));
    const arcade = openArcade();

    test("the conformance suite, over that game alone", () => {
      const report = run("pig-arcade/build/pig_tests", ["--gtest_color=no"]);
      assert.match(report, /OK \] Catalogue\/Conformance\.EveryBotRunEndsAndVerifies\/pig_classic/);
      assert.doesNotMatch(report, /snake/);
    });

    test("a server on which a browser plays it onto a board, with a replay as proof", async () => {
      const visitor = await arcade.visit("/");
      const { page } = visitor;
      await page.locator('[href="/play/snake"] canvas').waitFor();
      await page.locator('[href="/play/pig"]').first().click();
      await visitor.ready();
      await audit(visitor, /^Pig/, ".prompt");

      // One roll a turn, banked unless it is a one.
      const events = () => visitor.received.flatMap((message) => message.events ?? []);
      const press = async (key) => {
        const count = visitor.inputs.length + 1;
        await page.keyboard.press(key);
        await visitor.verbs(count);
        await visitor.acknowledged(visitor.inputs.at(-1).seq);
      };
      let score = 0;
      for (let turn = 0; turn < 5; turn++) {
        await press("ArrowUp");
        const [, , die] = events().findLast(([, name]) => name === "rolled");
        if (die === 1) continue;
        score += die;
        await press("ArrowDown");
      }
      const ended = await visitor.message("ended");
      await page.getByRole("link", { name: "Watch replay" }).waitFor();
      await visitor.gauge("Score", score);
      assert.deepEqual(visitor.complaints, []);

      const { entries } = await arcade.api("/leaderboards/pig");
      assert.deepEqual(
        entries.map((entry) => [entry.run, entry.score]),
        [[ended.run, score]],
      );
      const input = JSON.stringify(await arcade.api(`/runs/${ended.run}/replay`));
      assert.match(run(ARCADE, ["verify", "-"], { input }), RegExp(`valid: pig, score ${score} `));
    });

    test("a page for phones", async () => {
      const visitor = await arcade.visit("/play/pig", { device: PHONE });
      await visitor.ready();
      await visitor.page.getByRole("button", { name: "Roll", exact: true }).tap();
      assert.deepEqual(await visitor.verbs(1), ["roll"]);
    });
  });
});
