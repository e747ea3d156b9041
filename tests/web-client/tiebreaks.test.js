import assert from "node:assert/strict";
import { test } from "node:test";
import { tiebreakText } from "../../web-client/format/tiebreaks.js";

const info = {
  tiebreaks: [
    { name: "misses", unit: "misses", scale: 1 },
    { name: "average", unit: "ms", scale: 1 },
    { name: "time", unit: "s", scale: 1000 },
  ],
};

test("a tiebreak shows its unit if that is a symbol", () => {
  assert.equal(
    tiebreakText([2, 410, 1500], info),
    "misses 2, average 410\u00a0ms, time 1.500\u00a0s",
  );
});

test("a time that was never measured is a dash, and a count of none is 0", () => {
  assert.equal(tiebreakText([0, 0, 0], info), "misses 0, average -, time -");
});
