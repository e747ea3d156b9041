import assert from "node:assert/strict";
import { it } from "node:test";
import { crashTrial } from "../../support/crash-trial.js";

it("loses nothing that it acknowledged to kill -9 under load", { timeout: 240_000 }, async (t) => {
  const { resumed } = await crashTrial(t, { seed: "quick", rounds: 3, tables: 1 });
  assert.ok(resumed.length > 0);
});
