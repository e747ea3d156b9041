import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";
import { jsonLines, tickproof } from "../../support/command.js";
import { BINARY, temporaryPath } from "../../support/server.js";

const SIDE = { gunhands: ["scout"], swaps: [[0, 0, 1, 0]], range: "far" };

function setupFile(changes = {}) {
  const path = temporaryPath("setup.json");
  writeFileSync(path, JSON.stringify({ ...SIDE, ...changes }));
  return path;
}

describe("tickproof duel", () => {
  it("runs the example in its help, and writes a replay that verifies", () => {
    const cwd = temporaryPath("");
    const example = tickproof(["duel", "--help"]).stdout.match(/^ {2}(echo|tickproof) .*/gm);
    const env = { PATH: `${dirname(BINARY)}:${process.env.PATH}` };
    const said = execSync(example.join("\n"), { cwd, env, encoding: "utf8" });
    const [, won, lost] = /^[ab]\.json wins by nerve, with (\d+) nerve to (\d+), on /.exec(said);
    assert.ok(Number(won) > Number(lost), said);
    assert.equal(tickproof(["verify", join(cwd, "duel.json")]).status, 0);
  });

  it("mirrors its result when the files change places", () => {
    const files = [setupFile(), setupFile({ range: "close" })];
    const [one, other] = [files, [...files].reverse()].map((pair) =>
      JSON.parse(tickproof(["duel", "blackpowder", ...pair, "--seed", "x", "--json"]).stdout),
    );
    assert.deepEqual([other.winner, other.scores], [1 - one.winner, one.scores.reverse()]);
  });

  it("refuses by name what cannot be fought, and leaves the setups alone", () => {
    const good = setupFile();
    const fourSwaps = setupFile({ swaps: Array(4).fill([0, 0, 1, 0]) });
    for (const [args, why] of [
      [["blackpowder", good, fourSwaps], /second side: .*3 swaps, not 4.*"powder_monkey"/],
      [["blackpowder", setupFile({ gunhands: ["sheriff"] }), good], /first side: .*"sheriff"/],
      [["blackpowder", good, "missing.json"], /missing\.json/],
      [["blackpowder", good], /SETUP/],
      [["blackpowder", good, good, "--out", good], /would replace/],
      [["snake", good, good], /snake has no duels/],
    ]) {
      const { status, stdout, stderr } = tickproof(["duel", ...args]);
      assert.deepEqual([status, stdout], [2, ""]);
      assert.match(stderr, why);
    }
    assert.deepEqual(JSON.parse(readFileSync(good, "utf8")), SIDE);
  });
});

describe("tickproof lab", () => {
  it("prints a row for each of a hundred boards, with no line and two to four swaps", () => {
    const { status, stdout } = tickproof(["lab", "gems", "difficulty=6", "boards=100"]);
    assert.equal(status, 0);
    assert.equal(
      stdout.match(/^ +\d+ +\d+ +0 +[234] +\d,\d \d,\d +\d+ +\d+\.\d{4}$/gm).length,
      100,
    );
  });

  it("exits with 1 when a target is missed, and with 2 for a mistake", () => {
    const lopsided = tickproof(["lab", "blackpowder", "seeds=50", "--set", "rifle_far=0"]);
    assert.equal(lopsided.status, 1);
    assert.match(lopsided.stdout, /far beats close .* NO/);
    for (const [args, why] of [
      [["gems", "bords=2"], /no key "bords".*boards/],
      [["gems", "boards=0"], /boards must be a whole number from 1 to 100/],
      [["gems", "boards"], /KEY=JSON/],
    ]) {
      const { status, stderr } = tickproof(["lab", ...args]);
      assert.equal(status, 2);
      assert.match(stderr, why);
    }
  });
});

describe("a game that plays out, over stdio", () => {
  it("answers a call with its whole duel, and a reset with that seed's rivals", () => {
    const lines = ['{"act":["hire",0]}', '{"act":["call",1]}'];
    const play = (seed, input) =>
      jsonLines(tickproof(["play", "blackpowder", "--seed", seed], { input }).stdout).at(-1);
    const fresh = play("b", lines.join("\n"));
    assert.deepEqual([fresh.view.phase, fresh.legal], ["verdict", [["next"]]]);
    assert.deepEqual(play("a", ['{"reset":"b"}', ...lines].join("\n")), fresh);
  });
});
