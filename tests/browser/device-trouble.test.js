import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ADMIN_TOKEN, audit, openArcade, PHONE } from "../support/browser.js";
import { faultsOf, newestReplay, playBriefly, press } from "../support/device-pages.js";
import { pressOnResult, says, watchWorker } from "../support/device-pages.js";
import { intercept } from "../support/intercept.js";
import { enrol } from "../support/players.js";
import { until } from "../support/until.js";

const MINI = "/play/2048?preset=mini&on=device";
const MOVES = ["ArrowLeft", "ArrowDown"];
const HANDED_IN = "Handed in to the submitted board.";

/** A page script that takes away what a page over plain http lacks. */
function asOnALan() {
  delete Navigator.prototype.serviceWorker;
  delete Navigator.prototype.locks;
  delete Crypto.prototype.subtle;
  delete Crypto.prototype.randomUUID;
}

function forbidStorage() {
  for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("forbidden", "SecurityError");
      },
    });
  }
}

function fillStorage() {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
}

describe("playing on this device over plain http, when things go wrong", () => {
  const arcade = openArcade();

  async function visit(...scripts) {
    const player = await enrol(arcade);
    const script = [watchWorker, asOnALan, ...scripts].map((each) => `(${each})();`).join("");
    const visitor = await arcade.visit(MINI, { script, player, device: PHONE });
    await says(visitor.page, "5 spare tickets");
    return { visitor, page: visitor.page, player };
  }

  const runsOf = async ({ id }) => (await arcade.api(`/players/${id}/runs`)).runs;
  const problem = (status, code, detail) => (route) =>
    route.fulfill({ status, json: { code, detail } });

  test("a run whose receipt was lost is sent again, and stored once", async () => {
    const { visitor, page, player } = await visit();
    await says(page, "Offline, keep this page open");
    const tap = await intercept(page, "**/api/v1/scores?*");
    tap.handle = async (route) => {
      await route.fetch();
      tap.handle = null;
      await route.abort();
    };
    await playBriefly(visitor, ...MOVES);
    await says(page, HANDED_IN);
    assert.equal(tap.handle, null);
    assert.equal((await runsOf(player)).length, 1);
    assert.deepEqual(faultsOf(visitor), []);
  });

  test("a run whose ticket expires is kept as practice, until it is deleted", async () => {
    const { visitor, page } = await visit();
    const tap = await intercept(page, "**/api/v1/scores?*");
    tap.handle = problem(410, "ticket_expired", "its time is up");
    const { scores } = await playBriefly(visitor, ...MOVES);
    await says(page, "Kept as practice. Its ticket expired");
    await says(page, "Practice run, not ranked");

    await page.reload();
    await says(page, "1 run refused, kept as practice");
    assert.deepEqual((await newestReplay(page)).verdict.scores, scores);
    await page.getByRole("button", { name: "Kept runs 1" }).click();
    await page.getByRole("dialog").getByText("Its ticket expired").waitFor();
    await press(page, "Delete");
    await audit(visitor, /^2048/, "dialog form");
    await press(page, "Delete the run");
    await page.getByText("None yet.").waitFor();
    await page.reload();
    await page.getByRole("button", { name: "Kept runs 0" }).waitFor();
  });

  test("spares that have expired are not played on", async () => {
    const { visitor, page } = await visit();
    await page.context().setOffline(true);
    await playBriefly(visitor, ...MOVES);
    await page.clock.setFixedTime(Date.now() + 8 * 86_400_000);
    await pressOnResult(page, "Play again");
    await says(page, "No ticket, not ranked");
    await says(page, "No spare tickets");

    await press(page, "Play ranked");
    await page.getByRole("dialog").getByText("You are offline, and this device has no").waitFor();
    await press(page, "Cancel");

    // The run that has not begun takes a ticket by itself.
    await page.context().setOffline(false);
    await page.locator(".practice").waitFor({ state: "hidden" });
    await says(page, "5 spare tickets");
    await playBriefly(visitor, ...MOVES);
    await says(page, HANDED_IN);
  });

  test("a run that has not begun takes a ticket once the server answers again", async () => {
    const { page } = await visit();
    const tap = await intercept(page, "**/api/v1/tickets");
    tap.handle = (route) => route.abort();
    await page.clock.setFixedTime(Date.now() + 8 * 86_400_000);
    await press(page, "Classic");
    await says(page, "No ticket, not ranked");
    await says(page, "On device: 0 tickets");
    tap.handle = null;
    await page.locator(".practice").waitFor({ state: "hidden" });
    await says(page, "On device: 5 tickets");
  });

  test("a banned player's run is kept, and can be sent again once the ban is lifted", async () => {
    const { visitor, page, player } = await visit();
    const order = (what) =>
      arcade.call("POST", `/admin/players/${player.id}/${what}`, {}, ADMIN_TOKEN);
    await order("ban");
    await playBriefly(visitor, ...MOVES);
    await says(page, "Kept as practice. This account is banned.");
    await order("unban");
    await page.getByRole("button", { name: "Kept runs" }).click();
    await press(page, "Send again");
    await page.getByRole("dialog").getByRole("link", { name: "Watch" }).waitFor();
    assert.equal((await runsOf(player)).length, 1);
  });

  test("a run is kept when its player was signed out elsewhere", async () => {
    const { visitor, page, player } = await visit();
    await arcade.call("DELETE", "/sessions/current", undefined, player.token);
    await playBriefly(visitor, ...MOVES);
    await says(page, "Kept as practice. You are signed out");
    await page.reload();
    await says(page, "No spare tickets");
    await page.getByRole("button", { name: "Kept runs 1" }).waitFor();
    assert.deepEqual(await runsOf(player), []);
  });

  for (const [state, script] of Object.entries({ forbidden: forbidStorage, full: fillStorage })) {
    test(`with storage ${state}, it says so, offers the replay, and hands it in`, async () => {
      const { visitor, page } = await visit(script);
      await page.context().setOffline(true);
      const { scores } = await playBriefly(visitor, ...MOVES);
      await says(page, "storage is full or turned off");
      await audit(visitor, /^2048/, ".result");
      assert.deepEqual((await newestReplay(page)).verdict.scores, scores);
      await page.context().setOffline(false);
      await says(page, HANDED_IN);
      assert.deepEqual(faultsOf(visitor), []);
    });
  }

  test("a server without the module says how to get it", async () => {
    const { visitor, page } = await visit();
    const detail = "this Tickproof was built without its module; `./run build` adds it";
    let asking;
    await page.route("**/tickproof.wasm", (route) => void (asking = route));
    await page.reload();
    await says(page, "Putting the game on this device");
    await problem(404, "not_found", detail)(await until("the module is asked for", () => asking));
    await says(page, "./run build");
    await audit(visitor, /^This server has no games for your device/, ".notice");
    await page.getByRole("link", { name: "Play live" }).click();
    assert.equal((await visitor.ready()).preset, "mini");
  });
});
