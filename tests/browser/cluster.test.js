import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { LAPTOP, openArcade } from "../support/browser.js";
import { actsIn, provenReplay } from "../support/checked-server.js";
import { BEHIND_NGINX, startNginx } from "../support/nginx.js";
import { psql, usePostgres } from "../support/postgres.js";
import { until } from "../support/until.js";

const ROOMY = "/play/snake?preset=vast&set.tick_ms=500";

async function roomsOn({ url }) {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Number(/^tickproof_rooms (\S+)$/m.exec(text)[1]);
}

describe("a page behind nginx", { timeout: 120_000 }, () => {
  const arcade = openArcade();
  const postgres = usePostgres();

  test("goes on with its run when its node is killed", async (t) => {
    const nodes = await postgres.nodes(t, 2, { args: BEHIND_NGINX });
    const { url: origin } = await startNginx(t, nodes);
    const device = { ...LAPTOP, ignoreHTTPSErrors: true };
    const visitor = await arcade.visit(ROOMY, { origin, device });
    const { page } = visitor;
    const { run } = await visitor.ready();
    const [owner, other] = (await roomsOn(nodes[0])) > 0 ? nodes : [...nodes].reverse();
    await page.keyboard.press("ArrowUp");
    // A line of the log has the run's slot, its time and its count of inputs.
    const journalled = `SELECT 1 FROM journal_log WHERE lines ~ '^\\d+,([5-9]\\d\\d|\\d{4,}),1,'
      UNION SELECT 1 FROM journal_clocks WHERE input_count = 1 AND time_ms >= 500`;
    await until("the turn is in the journal", () => psql(owner.db, journalled));

    await owner.kill();
    await visitor.message("resumed");
    await page.getByText("Reconnecting").waitFor({ state: "hidden" });
    // After a long wait the game is paused, and this lets it go on.
    await page.keyboard.press("Space");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Escape");
    await visitor.phase("result");
    assert.deepEqual(actsIn(await provenReplay(other.http, run)), [["up"], ["left"]]);
  });
});
