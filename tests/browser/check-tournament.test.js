import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { audit, LAPTOP, openArcade, PHONE } from "../support/browser.js";
import { check, lying, outcomeOn, pressCheck } from "../support/check-pages.js";
import { stuckWorker, untilNoWorker } from "../support/check-pages.js";
import { intercept } from "../support/intercept.js";
import { playLive } from "../support/players.js";
import { press } from "../support/tournament-pages.js";
import { arrange, HOSTILE } from "../support/tournament-play.js";
import { until } from "../support/until.js";

describe("checking a tournament yourself", () => {
  const arcade = openArcade();
  let cup;
  let knockout;

  const finished = (event) =>
    until("it is finished", async () => (await event.read()).state === "finished");

  /** Each player quits one run at once. */
  async function playOut(names, beforeEnd = () => {}) {
    const event = await arrange(arcade, { grace_seconds: 0 }, names);
    await event.order("start");
    const runs = [];
    for (const player of event.players) {
      runs.push((await playLive(arcade, player, { tournament: event.id })).run);
    }
    await beforeEnd(event, runs);
    await event.order("close");
    await finished(event);
    return event;
  }

  before(async () => {
    cup = await playOut(["Ada", "Bo", "Cy", "Di", HOSTILE], async (event, runs) => {
      await event.order(`runs/${runs[4]}/void`, { reason: "<b>helped</b>" });
      const { me } = await event.read(event.players[1]);
      await event.order(`entrants/${me.id}/grant`);
    });
    knockout = await arrange(arcade, { format: "elimination" }, ["Ada", "Bo"]);
    await knockout.order("start");
    await knockout.prepare(knockout.players[0], 0, 0);
    await knockout.prepare(knockout.players[1], 1, 2);
    await finished(knockout);
  });

  for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    test(`on a ${name} agrees with an honest page, and lists what people decided`, async () => {
      const visitor = await arcade.visit(`/t/${cup.id}`, { device, player: cup.players[0] });
      const { page } = visitor;
      await page.getByRole("button", { name: "Check it yourself" }).waitFor();
      const loaded = await page.evaluate(() => performance.getEntries().map((each) => each.name));
      assert.doesNotMatch(loaded.join(), /\/export|\/device\/(tickproof|worker|module|check)/);

      const { tone, text, claims } = await check(page);
      assert.deepEqual(
        [tone, claims.Podium, claims.Standings, claims.Commitment],
        ["good", "Ada, Bo, Cy", "4 places", cup.commitment],
      );
      assert.match(text, /5 entrants, 5 replays/);
      const [granted, voided, ...others] = await page.locator(".check-notes li").allTextContents();
      assert.equal(granted, "Bo: was granted 1 more at snake");
      assert.match(voided, /^<img src=x>&amp;: run .* voided by the organiser: <b>helped<\/b>$/);
      assert.deepEqual(others, []);
      await audit(visitor, /Class 7b/, ".check-notes");
      assert.deepEqual(visitor.complaints, []);
    });
  }

  test("is offered once the tournament is over, even by cancelling", async () => {
    const event = await arrange(arcade, { format: "swiss" }, ["Ada", "Bo"]);
    await event.order("start");
    const { page } = await arcade.visit(`/t/${event.id}`);
    await page.getByText("Seed commitment").waitFor();
    assert.equal(await page.getByRole("button", { name: "Check it yourself" }).count(), 0);
    await event.order("cancel");
    const { tone, wrong } = await check(page);
    assert.deepEqual([tone, wrong], ["good", {}]);
  });

  test("catches standings that are false on the screen, whatever is said later", async () => {
    const { page } = await arcade.visit(`/t/${cup.id}`);
    const tap = await intercept(page, "**/standings?*");
    const lies = [
      [
        ({ entries }) => void (entries[0].score = 99),
        ["Podium", "Standings"],
        /^1 Ada 0,1 Ada 99$/,
      ],
      // Without Di, the podium also hides that third place went on a tie-break.
      [({ entries }) => void entries.splice(3), ["Podium", "Standings"], /^4 Di 0,nobody$/],
      [({ entries }) => void (entries[1].run = "f00"), ["Standings"], /,\/runs\/f00$/],
    ];
    for (const [lie, claims, values] of lies) {
      tap.handle = lying(lie);
      await page.reload();
      await page.locator(".event-standings table").waitFor();
      const { tone, wrong } = await check(page);
      assert.deepEqual([tone, Object.keys(wrong)], ["bad", claims]);
      assert.match(wrong.Standings.join(), values);
    }
  });

  test("compares the page of long standings that is on show", async () => {
    const crowd = await playOut(Array.from({ length: 42 }, (_, at) => `Pupil ${at}`));
    const { page } = await arcade.visit(`/t/${crowd.id}`);
    await press(page, "Next");
    await page.getByText("41–42 of 42").waitFor();
    const { tone, claims } = await check(page);
    assert.deepEqual([tone, claims.Standings], ["good", "The 2 places on show, of 42"]);
  });

  test("catches false terms, a false commitment, and an export that is not its own", async () => {
    const { page } = await arcade.visit(`/t/${cup.id}`);
    const told = await intercept(page, `**/tournaments/${cup.id}`);
    const exported = await intercept(page, "**/export");
    told.handle = lying((honest) => ({ ...honest, attempts: 77, commitment: "ab".repeat(32) }));
    await page.reload();
    assert.deepEqual(Object.keys((await check(page)).wrong), ["Terms", "Commitment"]);

    told.handle = null;
    const other = await knockout.read(null, "/export");
    exported.handle = lying(() => other);
    await page.reload();
    const { wrong } = await check(page);
    assert.ok(wrong.Tournament && wrong.Commitment && wrong.Standings);

    exported.handle = lying(({ standings }) => void (standings.entries[0].score = 99));
    await press(page, "Try again");
    assert.match((await outcomeOn(page)).text, /standings do not follow.*wrong_standings/);
  });

  test("checks a bracket and its duel, and catches a false winner in either", async () => {
    const { winner } = await knockout.read(null, "/duels/1-1");
    const { page } = await arcade.visit(`/t/${knockout.id}`);
    const tap = await intercept(page, "**/rounds*");
    const lie = { winner: winner === 0 ? 1 : 0, decided_by: "nerve", scores: [101, 0] };
    const pages = [
      [`/t/${knockout.id}`, ["Rounds"]],
      [`/t/${knockout.id}/duels/1-1?t=0`, ["Result", "Margin"]],
    ];
    for (const [path, claims] of pages) {
      tap.handle = null;
      await page.goto(path);
      const honest = await check(page);
      assert.deepEqual([honest.tone, honest.wrong], ["good", {}]);
      tap.handle = lying(({ rounds }) => void Object.assign(rounds[0].pairings[0], lie));
      await page.reload();
      assert.deepEqual(Object.keys((await check(page)).wrong), claims);
    }
  });

  test("shows progress, and Cancel or closing ends a worker that is stuck", async () => {
    const { page } = await arcade.visit(`/t/${cup.id}`);
    const tap = await intercept(page, "**/device/worker.js");
    tap.handle = stuckWorker;
    const stuck = page.getByText("Played 1 of 5 replays");
    await pressCheck(page);
    await stuck.waitFor();
    assert.equal(await page.getByRole("progressbar").getAttribute("value"), "0.2");
    await press(page, "Cancel");
    assert.match((await outcomeOn(page)).text, /cancelled/);
    await untilNoWorker(page);

    await press(page, "Try again");
    await stuck.waitFor();
    await page.keyboard.press("Escape");
    await untilNoWorker(page);
    tap.handle = null;
    assert.equal((await check(page)).tone, "good");
  });
});
