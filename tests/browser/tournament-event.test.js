import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { tickproof } from "../support/command.js";
import { untilNames } from "../support/players.js";
import { temporaryPath } from "../support/server.js";
import { confirm, joinAs, press, untilState } from "../support/tournament-pages.js";

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name, exact: true }).click(),
  ]);
  const path = temporaryPath(file.suggestedFilename());
  await file.saveAs(path);
  return { path, name: file.suggestedFilename() };
}

/** Plays an attempt into the wall, and comes back. Gives `ended`, with the view it began from. */
async function playAttempt(visitor, key) {
  const { page } = visitor;
  await page.getByRole("link", { name: "Play Snake" }).click();
  await press(page, "Start attempt 1");
  const { view } = await visitor.ready();
  await page.keyboard.press(key);
  const ended = await visitor.message("ended");
  await page.getByRole("link", { name: "Back to the tournament" }).click();
  await page.getByText("1 attempt left").waitFor();
  return { ...ended, view };
}

describe("a whole event", () => {
  const arcade = openArcade();

  test("goes from the form to the podium with three players, and passes the audit", async () => {
    const teacher = await arcade.visit("/tournaments");
    const { page } = teacher;
    await page.getByRole("link", { name: "Make a tournament" }).click();
    await page.getByLabel("Name", { exact: true }).fill("Class 7b");
    await page.getByText("Change the rules").click();
    await page.getByLabel("Width in cells").fill("8");
    await page.getByLabel("Height in cells").fill("8");
    await page.getByText("Attempts and scoring").click();
    await page.getByLabel("Attempts", { exact: true }).fill("2");
    await page.getByText("Play and seeds").click();
    await page.getByRole("radio", { name: "Shared seeds" }).check();
    await press(page, "Make the tournament");
    await page.getByRole("link", { name: "Go to the tournament" }).click();
    await untilState(page, "Not started");
    const code = await page.locator(".invite-code").textContent();
    const link = await page.getByRole("region", { name: "Share" }).locator("code").textContent();

    const ada = await arcade.visit("/join", { device: PHONE });
    await ada.page.getByLabel("Tournament code").fill(` ${code.toLowerCase()} `);
    await press(ada.page, "Enter");
    const players = { Ada: ada, Bo: await arcade.visit(link), Cy: await arcade.visit(link) };
    for (const [name, player] of Object.entries(players)) await joinAs(player.page, name);
    await page.locator(".lobby li").nth(2).waitFor();
    assert.deepEqual(await page.locator(".lobby bdi").allTextContents(), ["Ada", "Bo", "Cy"]);
    await audit(ada, /^Class 7b/, ".lobby");

    await press(page, "Start now");
    const runs = [];
    for (const [name, key] of [
      ["Ada", "ArrowUp"],
      ["Bo", "ArrowDown"],
      ["Cy", "ArrowRight"],
    ]) {
      runs.push({ name, ...(await playAttempt(players[name], key)) });
    }
    assert.equal(runs[0].view.width, 8);
    for (const { view } of runs) assert.deepEqual(view, runs[0].view, "all get the same deal");
    // The sort is stable, and a tie goes to the earlier run.
    const order = runs.sort((a, b) => b.scores[0] - a.scores[0]).map(({ name }) => name);
    await untilNames(page, order);
    await untilNames(ada.page, order);
    const replays = ada.page.locator(".standings").getByRole("link");
    assert.equal(await replays.count(), 1, "only her own, while they are sealed");
    await audit(ada, /^Class 7b/, ".standings");

    await press(page, "Close early");
    await confirm(page, "Close it");
    for (const visitor of [teacher, ...Object.values(players)]) {
      await visitor.page.locator(".podium").waitFor();
      assert.deepEqual(await visitor.page.locator(".podium bdi").allTextContents(), order);
      assert.deepEqual(visitor.complaints, []);
    }
    await players[order[0]].page.getByRole("heading", { name: "you won!" }).waitFor();
    await replays.nth(2).waitFor();
    await audit(ada, /^Class 7b/, ".podium");

    const csv = readFileSync((await download(page, "Standings (CSV)")).path, "utf8");
    assert.match(csv, new RegExp(order.join("[^]*")));
    assert.equal(readFileSync((await download(page, "Download the results")).path, "utf8"), csv);
    const exported = await download(page, "Export");
    await page.getByText(`tickproof audit ${exported.name}`).waitFor();
    const { status, stdout, stderr } = tickproof(["audit", exported.path]);
    assert.equal(status, 0, stdout + stderr);
  });
});
