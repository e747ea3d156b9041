import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { playLive, startLive, unlock, untilNames } from "../support/players.js";
import { confirm, found, press, untilState } from "../support/tournament-pages.js";

const unfold = (page, title) => page.locator("summary", { hasText: title }).click();

describe("the organiser's panel", () => {
  const arcade = openArcade();
  const openAsOrganiser = (cup, device) =>
    arcade.visit(cup.path, { player: cup.organiser, device });

  test("is reached by the recovery link, until a new one replaces it", async () => {
    const cup = await found(arcade);
    const { page } = await arcade.visit(cup.recovery_link);
    await page.getByText("Only this computer can open the link").waitFor();
    assert.equal(page.url(), `${arcade.server.url}/t/${cup.id}`);
    await unfold(page, "Settings");
    await press(page, "Recovery link");
    const link = page.locator("dialog .token");
    assert.equal(await link.isVisible(), false);
    await press(page, "Show it");
    assert.equal(await link.innerText(), cup.recovery_link);
    await press(page, "Make a new link");
    await confirm(page, "Make it");
    const fresh = new URL(await link.textContent());

    const other = (await arcade.visit(cup.recovery_link)).page;
    await other.getByText("The recovery link did not work").waitFor();
    assert.equal(await other.getByRole("button", { name: "Start now" }).count(), 0);
    await other.evaluate((hash) => (location.hash = hash), fresh.hash);
    await other.getByRole("button", { name: "Start now" }).waitFor();
    assert.ok(!other.url().includes("#"));
  });

  test("locks, renames, starts, extends, closes, ends the grace and deletes", async () => {
    const cup = await found(arcade);
    const ada = await cup.enter("Ada");
    const { page } = await openAsOrganiser(cup);
    const guest = (await arcade.visit(cup.path)).page;
    await press(page, "Lock entry");
    await guest.getByRole("heading", { name: "Entry is locked" }).waitFor();
    await press(page, "Unlock entry");
    await guest.getByLabel("Nickname").waitFor();

    await unfold(page, "Settings");
    await press(page, "Rename the tournament");
    await page.getByLabel("Name", { exact: true }).fill("Monday cup");
    await confirm(page, "Rename");
    await guest.getByRole("heading", { name: "Monday cup" }).waitFor();

    await press(page, "Start now");
    await untilState(page, "Running");
    await press(page, "Extend");
    await page.getByLabel("Extra time", { exact: true }).fill("10");
    await confirm(page, "Add the time");
    const { starts_at, ends_at } = await cup.read();
    assert.equal(Date.parse(ends_at) - Date.parse(starts_at), 25 * 60_000);

    const run = await startLive(arcade, ada, { tournament: cup.id });
    await page.getByText("1 run under way").waitFor();
    await press(page, "Close early");
    await confirm(page, "Close it");
    await untilState(guest, "Last runs");
    await press(page, "End the grace now");
    await confirm(page, "End it");
    await untilState(guest, "Finished");
    run.close();

    await press(page, "Delete the tournament");
    await confirm(page, "Delete for good");
    await guest.getByRole("heading", { name: "This tournament was deleted" }).waitFor();
  });

  test("rules on a player and on a run, on a phone", async () => {
    const cup = await found(arcade);
    const [ada, bo] = [await cup.enter("Ada"), await cup.enter("Rude")];
    await cup.order("start");
    for (const player of [ada, bo]) await playLive(arcade, player, { tournament: cup.id });
    const visitor = await openAsOrganiser(cup, PHONE);
    const { page } = visitor;
    const pupil = (await arcade.visit(cup.path, { player: bo })).page;
    await unfold(page, "Players (2)");
    await audit(visitor, /^Friday cup/, ".entrants");
    await page.getByLabel("Find a player").fill("rud");
    await page.getByRole("button", { name: "Manage Ada" }).waitFor({ state: "detached" });
    await press(page, "Manage Rude");

    await audit(visitor, /^Friday cup/, "dialog .rulings");
    assert.equal(await page.locator(".rejoin-code").count(), 0);
    await press(page, "Show rejoin code");
    const code = await page.locator(".rejoin-code").textContent();
    assert.equal(code.replace("-", ""), bo.entrant.rejoin);

    await press(page, "Rename");
    await page.getByLabel("New name").fill("Bo");
    await confirm(page, "Rename");
    await untilNames(pupil, ["Ada", "Bo"]);
    await press(page, "Grant an attempt");
    await pupil.getByText("3 attempts left").waitFor();

    await press(page, "Void");
    await page.getByLabel("Reason").fill("Played by a friend");
    await confirm(page, "Void the run");
    await pupil.getByText("By the organiser: Played by a friend").waitFor();
    await untilNames(pupil, ["Ada"]);
    await press(page, "Restore");
    await untilNames(pupil, ["Ada", "Bo"]);

    await press(page, "Disqualify");
    await confirm(page, "Disqualify");
    await pupil.getByText("The organiser disqualified you.").waitFor();
    await press(page, "Reinstate");
    await pupil.getByRole("link", { name: "Play Snake" }).waitFor();

    await press(page, "Release");
    await confirm(page, "Release");
    await pupil.getByLabel("Nickname").waitFor();
    await press(page, "Remove");
    await confirm(page, "Remove");
    await untilNames(pupil, ["Ada"]);
    await page.locator("dialog").waitFor({ state: "detached" });
  });

  test("carries an order out once, after a double click or a lost reply", async () => {
    const cup = await found(arcade, { roster: ["Ada"] });
    const ada = await cup.enter("Ada");
    await cup.order("start");
    const entrant = () => arcade.api(`/tournaments/${cup.id}/entrants/${ada.entrant.id}`);
    const { page } = await openAsOrganiser(cup);
    const named = (name) => page.getByRole("button", { name, exact: true });

    // The second half of this double click comes when the button has become "Unlock entry".
    await named("Lock entry").click();
    await named("Unlock entry").hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await unfold(page, "Players (1)");
    await press(page, "Manage Ada");
    await named("Grant an attempt").dblclick();
    await page.getByText("4 attempts left · 1 granted").waitFor();
    await press(page, "Take a grant back");
    await page.getByText("3 attempts left", { exact: true }).waitFor();
    assert.equal((await cup.read()).locked, true);

    const loseReply = (route) => route.fetch().then(() => route.abort());
    await page.route("**/grant", loseReply, { times: 1 });
    await press(page, "Grant an attempt");
    await page.getByText("Try again in a moment").waitFor();
    await Promise.all([page.waitForResponse("**/grant"), press(page, "Grant an attempt")]);
    assert.deepEqual((await entrant()).granted, [1]);

    const run = await startLive(arcade, ada, { tournament: cup.id });
    await press(page, "End");
    await confirm(page, "End it");
    await named("End").waitFor({ state: "detached" });
    assert.notEqual((await entrant()).attempts[0].progress, "open");
    run.close();

    await press(page, "Release");
    await page.getByText("Entry is locked, so nobody can pick the name").waitFor();
  });

  test("adds to a roster, pages through it, makes the draw and plays a round", async () => {
    const roster = Array.from({ length: 30 }, (_, at) => `Pupil ${at + 1}`);
    const cup = await found(arcade, { format: "swiss", games: [{ game: "blackpowder" }], roster });
    const { page } = await openAsOrganiser(cup);
    await unfold(page, "Players (30)");
    await press(page, "Add names");
    await page.getByLabel("Names to add").fill("Yan\nZoe");
    await confirm(page, "Add");
    await press(page, "Next");
    await page.getByRole("button", { name: "Manage Zoe" }).waitFor();

    await press(page, "Start now");
    await confirm(page, "Make the draw");
    await press(page, "Play the round now");
    await page.getByText("32 players have no setup yet").waitFor();
    await confirm(page, "Play the round");
    await page.locator(".event-facts").getByText("Round 2 of 5").waitFor();
  });

  test("is the admin's too, who can stop a repeat and cancel", async () => {
    const cup = await found(arcade, { repeat: "weekly", zone: "UTC" });
    const { page } = await arcade.visit("/admin", { player: await cup.enter("Mo") });
    await unlock(page);
    await page.getByRole("link", { name: "Moderation" }).waitFor();
    await page.goto(cup.path);
    await page.getByRole("heading", { name: "You are in as Mo" }).waitFor();
    await unfold(page, "Settings");
    await press(page, "Stop repeating");
    await confirm(page, "Make this the last");
    assert.equal((await cup.read()).repeat, null);
    await press(page, "Cancel the tournament");
    await confirm(page, "End it with no winner");
    await untilState(page, "Cancelled");
  });
});
