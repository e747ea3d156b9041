// The module has another compiler, standard library and word size than the server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { seededRandom } from "../../support/chance.js";
import { jsonLines, outputOf, tickproof } from "../../support/command.js";
import { newEngine } from "../../support/engine.js";
import { BINARY, temporaryPath } from "../../support/server.js";

const RUNS = 1000;
const SEEDS = process.env.BOT_SEEDS ?? "agreement";
const { games } = JSON.parse(outputOf(["games", "--json"]));

function filesUnder(folder) {
  const root = fileURLToPath(new URL(`../../../${folder}`, import.meta.url));
  const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".json"));
  return names.sort().map((name) => readFileSync(join(root, name)));
}

function nativeVerdicts(files) {
  const folder = temporaryPath("");
  files.forEach((bytes, index) => writeFileSync(join(folder, String(index)), bytes));
  const names = files.map((_, index) => String(index));
  const { stdout } = tickproof(["verify", "--json", ...names], { cwd: folder, maxBuffer: 2 ** 28 });
  return jsonLines(stdout).map((verdict) => (delete verdict.file, verdict));
}

/** Gives the codes that came up. */
async function assertSameVerdicts(files) {
  const engine = await newEngine();
  const verdicts = nativeVerdicts(files);
  assert.equal(verdicts.length, files.length);
  files.forEach((bytes, index) => {
    assert.deepEqual(engine.verify(bytes), verdicts[index], String(bytes.subarray(0, 400)));
  });
  return new Set(verdicts.map(({ code }) => code ?? "valid"));
}

/** Most are around the edges of 32 bits. */
const ODD_NUMBERS = [0, -1, 2 ** 31 - 1, 2 ** 31, -(2 ** 31) - 1, 2 ** 32, 2 ** 32 + 1, 2 ** 53 - 1]
  .map(String)
  .concat("9223372036854775808", "1e999", "0.5", "null", '"1"');

/** Cut short, with a byte changed, or with one of its numbers changed. */
function damaged(bytes, random) {
  const below = (count) => Math.floor(random() * count);
  const kind = below(6);
  if (kind === 0) return bytes.subarray(0, below(bytes.length));
  const place = below(bytes.length);
  if (kind === 1) return Buffer.from(bytes).fill(below(256), place, place + 1);
  const text = String(bytes);
  const numbers = [...text.matchAll(/(?<=[:,[]\s*)-?\d+/g)];
  // The first few hold the config.
  const { 0: old, index } =
    numbers[below(kind === 2 ? Math.min(20, numbers.length) : numbers.length)];
  const fresh = [Number(old) + 1, Number(old) + 2 ** 32, ODD_NUMBERS[below(ODD_NUMBERS.length)]][
    below(3)
  ];
  return Buffer.from(text.slice(0, index) + fresh + text.slice(index + old.length));
}

describe("WebAssembly and the native build", { timeout: 900_000 }, () => {
  const goldens = filesUnder("replays/golden");

  it("find every golden replay valid, with the same digest", async () => {
    assert.ok(goldens.length >= games.length);
    assert.deepEqual(await assertSameVerdicts(goldens), new Set(["valid"]));
  });

  for (const { id } of games) {
    it(`agree on ${RUNS} runs of the bot at ${id}`, async (t) => {
      const engine = await newEngine();
      const player = spawn(join(dirname(BINARY), "tickproof_bot_runs"), [id, RUNS, SEEDS]);
      t.after(() => player.kill());
      const exited = once(player, "close");
      let [replay, agreed] = [null, 0];
      for await (const line of createInterface({ input: player.stdout })) {
        if (replay !== null) {
          const verdict = engine.verify(replay);
          assert.deepEqual(verdict, JSON.parse(line));
          assert.equal(verdict.digest, JSON.parse(replay).digest);
          assert.equal(verdict.valid, true);
          agreed += 1;
        }
        replay = replay === null ? line : null;
      }
      assert.deepEqual([agreed, (await exited)[0]], [RUNS, 0]);
    });
  }

  it("give a damaged replay the same verdict", async () => {
    const random = seededRandom(SEEDS);
    const files = goldens.flatMap((bytes) =>
      Array.from({ length: 80 }, () => damaged(bytes, random)),
    );
    const codes = await assertSameVerdicts(files);
    for (const code of ["damaged", "bad_config", "illegal_input", "diverged", "wrong_score"]) {
      assert.ok(codes.has(code), `nothing was ${code}`);
    }
  });

  it("give the same verdict on what is no replay, or is past a limit", async () => {
    const texts = ["", "\0", "\uFEFF{}", "[".repeat(100_000), `[${"0,".repeat(5_000_000)}0]`];
    const files = [...texts.map((text) => Buffer.from(text)), Buffer.from("{}", "utf16le")];
    assert.deepEqual(await assertSameVerdicts(files), new Set(["damaged", "too_large"]));
  });

  it("audit an export alike, whole or damaged", async () => {
    const random = seededRandom(SEEDS);
    let progress;
    const engine = await newEngine((...counts) => (progress = counts));
    const natively = (input) => JSON.parse(tickproof(["audit", "--json", "-"], { input }).stdout);
    for (const whole of filesUnder("tests/replays/exports")) {
      const report = engine.audit(whole);
      assert.equal(report.valid, true);
      assert.deepEqual(report, natively(whole));
      assert.deepEqual(progress, [report.replays, report.replays]);
      for (let left = 25; left > 0; left -= 1) {
        const file = damaged(whole, random);
        assert.deepEqual(engine.audit(file), natively(file));
      }
    }
  });
});
