import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { describe, it } from "node:test";
import { tickproof } from "../../support/command.js";
import { GUARDED, onMap } from "../../support/deniable.js";
import { temporaryPath } from "../../support/server.js";

describe("tickproof bot deniable", () => {
  it("plays a shortest solution of a map that it is given, which verifies", () => {
    const { status, stdout } = tickproof(["bot", "deniable", ...onMap(GUARDED), "--out", "-"]);
    assert.equal(status, 0);
    assert.match(tickproof(["verify", "-"], { input: stdout }).stdout, /score 12 \(moves\), fin/);
  });

  it("says whether there is no solution or its budget ran out, and exits with 1", () => {
    const crowd = ["@........#D", "L.L.L.L.L#X", ".L.L.L.L.##", "L.L.L.L.L##", "M.M.M.M.M##"];
    for (const [map, why] of [
      [["#v##", "@D.X"], /^tickproof: this map has no solution/],
      [crowd, /^tickproof: the solver's budget of 761904 positions ran out/],
    ]) {
      const out = temporaryPath("run.json");
      const { status, stdout, stderr } = tickproof([
        "bot",
        "deniable",
        ...onMap(map),
        "--out",
        out,
      ]);
      assert.deepEqual([status, stdout, existsSync(out)], [1, "", false]);
      assert.match(stderr, why);
    }
  });

  it("gives a program the code of its defeat", () => {
    const { status, stdout } = tickproof(["bot", "deniable", ...onMap(["@#X"]), "--json"]);
    assert.deepEqual([status, JSON.parse(stdout).code], [1, "unsolvable"]);
  });

  it("refuses a bad map as bad usage, with its row and column", () => {
    const { status, stderr } = tickproof(["bot", "deniable", ...onMap(["@DX", ".?."])]);
    assert.equal(status, 2);
    assert.match(stderr, /row 2, column 2/);
  });
});

describe("tickproof lab", () => {
  it("shows a map's solution, and which tricks it needs", () => {
    const { stdout } = tickproof(["lab", "deniable", ...onMap(GUARDED)]);
    assert.match(stdout, /^ {2}all +12 .* [udlr]{12}$/m);
    assert.match(stdout, /^ {2}without disavowing +unsolvable /m);
    assert.match(stdout, /^ {2}without shelter +12 /m);
  });

  it("prints the guesses of Snake's two pickers for each fullness", () => {
    const { stdout } = tickproof(["lab", "snake", "--seed", "a", "from=24", "to=28"]);
    const rows = stdout.match(/^ +[\d.]+%.*/gm).map((row) => row.trim().split(/ +/));
    assert.deepEqual(
      rows.map((row) => `${row[0]} ${row[6]}`),
      ["95.0% 1.00", "96.0% 1.00", "97.0% 1.00", "98.0% 1.00", "99.0% 1.00"],
    );
    assert.ok(Number(rows[4][2]) > 90, stdout);
  });
});
