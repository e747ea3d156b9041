import assert from "node:assert/strict";
import { it } from "node:test";
import { BINARY, callApi, startServer } from "../../support/server.js";
import { until } from "../../support/until.js";

/** How far a server's clock is ahead of this machine's, at least. */
async function leadOf(server) {
  const { now } = await callApi(server, "GET", "/tournaments");
  return Date.parse(now) - Date.now();
}

it("only the tests' own build of the server has a clock that can be made faster", async (t) => {
  const shipped = await startServer({ env: { TEST_CLOCK_SPEED: "50" } });
  t.after(() => shipped.stop());
  const fast = await startServer({ speed: 50 });
  t.after(() => fast.stop());

  await until("the fast one is ahead", async () => (await leadOf(fast)) > 10_000);
  assert.ok((await leadOf(shipped)) <= 0, `${BINARY} has gained time`);
});
