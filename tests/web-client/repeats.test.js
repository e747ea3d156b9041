import assert from "node:assert/strict";
import { test } from "node:test";
import { RepeatGuard } from "../../web-client/connection/repeats.js";
import { Problem } from "../../web-client/protocol/problem.js";

/** `press` sends an order, which fails with `code` if one is given. */
function organiser() {
  const clock = { now: 0 };
  const guard = new RepeatGuard(() => clock.now);
  const keys = [];
  const press = (order, { subject = "Ada", code } = {}) =>
    guard
      .send(subject, order, async (key) => {
        keys.push(key);
        if (code) throw new Problem(code, "No");
      })
      .catch(() => {});
  return { clock, press, keys, carriedOut: () => new Set(keys).size };
}

test("a second click is the same order, before the reply and just after it", async () => {
  const { clock, press, keys, carriedOut } = organiser();
  await Promise.all([press("grant"), press("grant")]);
  clock.now = 400;
  await press("grant");
  assert.equal(carriedOut(), 1);
  assert.ok(keys[0].length <= 64);
  clock.now = 2000;
  await press("grant");
  assert.equal(carriedOut(), 2);
});

test("an order whose reply was lost goes again with its key, however much later", async () => {
  const { clock, press, keys } = organiser();
  await press("grant", { code: "server_down" });
  await press("grant", { subject: "Bo" });
  clock.now = 60_000;
  await press("grant");
  assert.equal(keys[2], keys[0]);
  assert.notEqual(keys[1], keys[0]);
});

test("an order is a new one after a refusal, or after another about the same player", async () => {
  const { press, carriedOut } = organiser();
  await press("grant", { code: "wrong_state" });
  await press("grant", { code: "offline" });
  await press("revoke");
  await press("grant");
  assert.equal(carriedOut(), 4);
});
