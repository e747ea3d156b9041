import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, test } from "node:test";
import {
  acts,
  centreOf,
  choice,
  hear,
  screenIs,
  token,
  withoutWebGl,
} from "../support/blackpowder.js";
import { audit, openArcade, PHONE, recordTones } from "../support/browser.js";
import { endRun } from "../support/end-run.js";
import { liftFinger, pressAtOnce } from "../support/finger.js";
import { tickproof } from "../support/command.js";
import { dropFiles, fileOf } from "../support/replay-files.js";
import { temporaryPath } from "../support/server.js";
import { until } from "../support/until.js";

const TITLE = /Blackpowder/;
/** Nobody runs from so much nerve, and the beats are slow enough to pause. */
const LONG_DUELS = "/play/blackpowder?seed=noon&set.nerve=500&set.beat_ms=3000";

describe("Blackpowder", () => {
  const arcade = openArcade({ speed: 3 });

  test("a whole run by mouse gives a replay that verifies with no database", async () => {
    const visitor = await arcade.visit("/play/blackpowder");
    const { page } = visitor;
    await visitor.ready();
    for (let round = 1; ; round++) {
      await choice(page, /^Hire/).click();
      if (round > 3) await choice(page, /^Let go/).click();
      await token(page, 2, 4).click();
      await token(page, 3, 4).click();
      await choice(page, /^Middle range/).click();
      await choice(page, "Hands off!").click();
      await choice(page, "Skip").click();
      await hear(page, /^You (win|lose)\./);
      if (await choice(page, "See the result").count()) break;
      await choice(page, "Next round").click();
    }

    // The server has the run by now, but the page keeps that to itself.
    const ended = await visitor.message("ended");
    await visitor.message("changed");
    await audit(visitor, TITLE, ".blackpowder-buttons");
    assert.equal(await page.locator(".result, .top-scores table").count(), 0);

    await choice(page, "See the result").click();
    const [losses, margin] = ended.tiebreaks[0];
    const result = page.getByRole("region", { name: "Result" });
    assert.match(await result.textContent(), new RegExp(`losses${losses}margin${margin}Best`));
    await page.locator(".top-scores").getByText(`losses ${losses}, margin ${margin}`).waitFor();

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      result.getByRole("link", { name: "Download replay" }).click(),
    ]);
    const path = temporaryPath("run.json");
    await download.saveAs(path);
    const cwd = dirname(path);
    const { status, stdout } = tickproof(["verify", "run.json"], { cwd, env: { HOME: cwd } });
    assert.equal(status, 0, stdout);
    assert.deepEqual(JSON.parse(readFileSync(path, "utf8")).scores, ended.scores);
    assert.deepEqual(readdirSync(cwd), ["run.json"]);
    assert.deepEqual(visitor.complaints, []);
  });

  test("a reload in mid-duel shows its outcome, and the run goes on", async () => {
    const visitor = await arcade.visit(LONG_DUELS, { script: withoutWebGl });
    const { page } = visitor;
    await visitor.ready();
    for (const name of [/^Hire/, /^Middle range/, "Hands off!"]) await choice(page, name).click();
    await choice(page, "Skip").waitFor();
    await page.reload();
    await hear(page, /^You (win|lose)\./);
    await choice(page, "Next round").click();
    await choice(page, /^Hire/).waitFor();
    assert.deepEqual(visitor.complaints, []);
  });

  test("a round by keyboard alone, in which focus follows the game", async () => {
    const visitor = await arcade.visit(LONG_DUELS, { script: withoutWebGl });
    const { page } = visitor;
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const focusOn = (name) => choice(page, name).and(page.locator(":focus")).waitFor();
    await choice(page, /^Hire/).waitFor();
    await audit(visitor, TITLE, ".prompt");
    await press("ArrowRight", "ArrowRight", "Enter");
    await focusOn("column 1, row 1");
    await press("ArrowDown", "Space", "ArrowRight", "Enter", "KeyS", "KeyU", "KeyG");
    await hear(page, /First call your range/);
    await audit(visitor, TITLE, ".blackpowder-buttons");
    await press("Digit3", "KeyG");
    await focusOn("Pause");
    await press("ArrowDown", "ArrowDown", "Enter");
    await focusOn("Next round");
    await press("Space");
    await focusOn(/^Hire/);
    assert.deepEqual(await acts(visitor, 6), [
      ["hire", 1],
      ["swap", 0, 1, 1, 1],
      ["swap", 1, 1, 1, 2],
      ["undo"],
      ["call", 2],
      ["next"],
    ]);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await endRun(page);
    await audit(visitor, TITLE, ".result");
    const scrolls = await page.evaluate(() =>
      dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowDown", cancelable: true })),
    );
    assert.equal(scrolls, false, "an arrow with nothing left to choose does not scroll the page");
  });

  test("neither Escape in mid-choice nor a double click does what cannot be undone", async () => {
    const visitor = await arcade.visit(`${LONG_DUELS}&set.losses=5`, { script: withoutWebGl });
    const { page } = visitor;
    for (let round = 1; round <= 3; round++) {
      await choice(page, /^Hire/).click();
      await token(page, 0, 0).click();
      await page.keyboard.press("Escape");
      await token(page, 1, 0).click();
      for (const name of [/^Far range/, "Hands off!", "Skip", "Next round"]) {
        await choice(page, name).click();
      }
    }
    await choice(page, /^Hire/).dblclick();
    await choice(page, /^Let go/).waitFor();
    await page.keyboard.press("Escape");
    await choice(page, "Keep my gang").click();
    const round = ["hire", "call", "next"];
    assert.deepEqual(await visitor.verbs(10), [...round, ...round, ...round, "pass"]);
  });

  test("neither a double tap nor a key pressed twice reaches the next screen", async () => {
    const visitor = await arcade.visit(`${LONG_DUELS}&set.losses=5`, {
      device: PHONE,
      script: `(${withoutWebGl})();(${pressAtOnce})()`,
    });
    const { page } = visitor;
    for (let round = 1; round <= 3; round++) {
      await choice(page, /^Hire/).waitFor();
      await page.keyboard.press("Digit1");
      await choice(page, /^Middle range/).waitFor();
      for (const key of ["Digit2", "KeyG"]) await page.keyboard.press(key);
      await choice(page, "Skip").waitFor();
      await page.keyboard.press("KeyG");
      await choice(page, "Pause").click();
      for (const key of ["KeyG", "KeyG"]) await page.keyboard.press(key);
      await choice(page, "Next round").click();
    }
    await choice(page, /^Hire/).waitFor();
    const poster = await centreOf(choice(page, /^Hire/));
    await page.touchscreen.tap(...poster);
    await page.touchscreen.tap(poster[0] + 9, poster[1]);
    await choice(page, /^Let go/).waitFor();
    for (const key of ["KeyU", "KeyG"]) await page.keyboard.press(key);
    const round = ["hire", "call", "next"];
    assert.deepEqual(await visitor.verbs(10), [...round, ...round, ...round, "pass"]);
  });

  test("a round by touch, with a swipe, taps and one swap too many", async () => {
    const visitor = await arcade.visit(`${LONG_DUELS}&set.swaps=0`, { device: PHONE });
    const { page } = visitor;
    await choice(page, /^Hire (?!.*swap)/).tap();
    await token(page, 5, 5).tap();
    await hear(page, /Now pick a neighbour/);
    await token(page, 5, 4).tap();
    await hear(page, /No swaps left/);

    const [x, y] = await centreOf(token(page, 1, 3));
    const finger = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      finger.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    await touch("touchMove", { x, y: y - 30 });
    await visitor.verbs(3);
    await liftFinger(finger);

    await choice(page, /^Far range/).tap();
    await choice(page, "Hands off!").tap();
    await choice(page, "Skip").tap();
    await choice(page, "Next round").waitFor();
    assert.deepEqual((await acts(visitor, 4)).slice(1), [
      ["swap", 5, 5, 5, 4],
      ["swap", 1, 3, 1, 2],
      ["call", 0],
    ]);
    await audit(visitor, TITLE, ".blackpowder-buttons");
  });

  test("a duel can be paused, hurried and skipped, and is heard", async () => {
    const visitor = await arcade.visit(LONG_DUELS, {
      script: `(${withoutWebGl})();(${recordTones})()`,
    });
    const { page } = visitor;
    const beats = page.getByRole("list", { name: "Ledger" }).getByRole("listitem");
    /** The picture, some frames from now. */
    const picture = () =>
      page.locator("canvas").evaluate(async (canvas) => {
        for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
        return canvas.toDataURL();
      });
    await choice(page, /^Hire/).click();
    await choice(page, /^Far range/).click();
    await choice(page, "Hands off!").click();
    await choice(page, "Pause").click();
    await choice(page, "Play").waitFor();
    const still = await picture();
    assert.ok(still === (await picture()), "a paused duel stands still");

    await page.keyboard.press("KeyF");
    await choice(page, "Speed 2×").click();
    await choice(page, "Speed 4×").waitFor();
    const shown = await beats.count();
    await page.keyboard.press("Space");
    await until("the duel goes on", async () => (await beats.count()) > shown);
    await page.keyboard.press("KeyP");
    await choice(page, "Skip").click();
    await hear(page, /^You (win|lose)\./);
    assert.equal(await beats.count(), 9);
    assert.ok((await page.evaluate(() => globalThis.tones)).length > 0);
    assert.deepEqual(visitor.complaints, []);
  });

  test("a spectator who joins at a verdict follows the next duel", async () => {
    const player = await arcade.visit("/play/blackpowder?set.beat_ms=400", {
      script: withoutWebGl,
    });
    const { run } = await player.ready();
    const fight = async () => {
      for (const name of [/^Hire/, /^Far range/, "Hands off!", "Skip"])
        await choice(player.page, name).click();
    };
    await fight();
    const watcher = await arcade.visit(`/runs/${run}`, { script: withoutWebGl });
    await watcher.message("watching");
    await choice(player.page, "Next round").click();
    await fight();
    await choice(player.page, "Next round").waitFor();
    await until("the spectator has seen both duels", async () => {
      const [wins, losses] = await watcher.page.locator(".machine-hud dd").allTextContents();
      return Number(wins) + Number(losses) === 2;
    });
    assert.deepEqual(watcher.complaints, []);
  });

  test("a single duel's replay plays from the verify page, and names a side", async () => {
    const path = temporaryPath("duel.json");
    const setups = [
      [[], "far"],
      [["doc", "scout", "loader"], "close"],
    ].map(([gunhands, range], side) => {
      writeFileSync(`${path}.${side}`, JSON.stringify({ gunhands, range, swaps: [] }));
      return `${path}.${side}`;
    });
    tickproof(["duel", "blackpowder", ...setups, "--seed", "noon", "--out", path]);
    const visitor = await arcade.visit("/verify");
    const { page } = visitor;
    await dropFiles(page, [fileOf("duel.json", readFileSync(path))]);
    await page.getByRole("button", { name: /Watch/ }).click();
    await screenIs(page, "a tube");
    await page.keyboard.press("End");
    await hear(page, /^(West wins|East wins|Dead heat)$/);
    assert.deepEqual(visitor.complaints, []);
  });
});
