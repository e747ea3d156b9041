import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { openArcade } from "../support/browser.js";
import { tickproof } from "../support/command.js";
import { temporaryPath } from "../support/server.js";
import { until } from "../support/until.js";

const STEPS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
/** The screen runs behind the frames, so a key pressed at once would turn a cell too early. */
const REACTION_MS = 70;
const MOST_RUNS = 12;

/** The key that brings the head nearest to the food without reversing or leaving the board. */
function keyTowards({ food, width, height }, neck, head) {
  const distance = ([x, y]) => Math.abs(x - food[0]) + Math.abs(y - food[1]);
  const [[key]] = Object.entries(STEPS)
    .map(([name, [dx, dy]]) => [name, [head[0] + dx, head[1] + dy]])
    .filter(([, [x, y]]) => x >= 0 && y >= 0 && x < width && y < height)
    .filter(([, cell]) => cell.join() !== neck.join())
    .sort(([, a], [, b]) => distance(a) - distance(b));
  return key;
}

/** Steers by the frames that the page receives until the first meal, then lets the snake crash. */
async function playRun(visitor, count) {
  const started = await visitor.ready(count);
  const messages = () => visitor.received.slice(visitor.received.indexOf(started));
  const events = (name) =>
    messages()
      .reduce((all, { from = Infinity, events: more = [] }) => {
        return [...all.filter(([t]) => t <= from), ...more];
      }, [])
      .filter((event) => event[1] === name);
  const done = () => events("ate").length > 0 || messages().some(({ type }) => type === "ended");

  const [head, neck] = started.view.body;
  while (!done()) {
    const cells = [neck, head, ...events("moved").map((event) => event.slice(2, 4))];
    await visitor.page.keyboard.press(keyTowards(started.view, ...cells.slice(-2)));
    await until("the snake moves", () => events("moved").length + 2 > cells.length || done());
    await pause(REACTION_MS);
  }
  return { started, ended: await visitor.message("ended", count) };
}

describe("a score", () => {
  const arcade = openArcade();

  test("made with real keys outlasts a restart, and verifies only as it was played", async () => {
    const visitor = await arcade.visit("/play/snake?preset=classroom");
    const { page } = visitor;
    const result = page.getByRole("region", { name: "Result" });

    // A busy machine can press a key too late. The player then does what people do: plays again.
    let run;
    for (let count = 1; count <= MOST_RUNS; count++) {
      run = await playRun(visitor, count);
      await result.waitFor();
      if (run.ended.scores[0] > 0) break;
      await page.keyboard.press("Space");
    }
    const { started, ended } = run;
    const [score] = ended.scores;
    assert.ok(score > 0, `no meal in ${MOST_RUNS} runs`);
    assert.deepEqual([started.kind, ended.reason], ["live", "finished"]);
    const shown = `^(Hit the wall|Bit your own tail)score ${score} New bestBest${score}Rank1 of 1`;
    assert.match(await result.textContent(), new RegExp(shown, "i"));
    const spoken = new RegExp(`${score} points?, a new best. Rank 1 of 1`);
    await page.getByRole("status").filter({ hasText: spoken }).waitFor();
    const name = await page.locator(".name-tag bdi").textContent();

    await arcade.restartServer();
    await page.goto("/boards/snake?preset=classroom");
    const row = page.getByRole("row").filter({ hasText: name });
    assert.equal(await row.locator(".badge").textContent(), "You");
    assert.equal(await row.locator(".score").textContent(), String(score));

    await row.getByRole("link", { name: "Watch the run" }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download replay" }).click(),
    ]);
    const file = temporaryPath(download.suggestedFilename());
    await download.saveAs(file);
    await page.getByText(`tickproof verify ${download.suggestedFilename()}`).waitFor();
    const verify = () => tickproof(["verify", file, "--json"]);
    const honest = verify();
    assert.equal(honest.status, 0, honest.stdout + honest.stderr);
    assert.deepEqual(JSON.parse(honest.stdout).scores, [score]);

    const replay = JSON.parse(readFileSync(file, "utf8"));
    assert.equal(createHash("sha256").update(replay.seed, "hex").digest("hex"), started.commitment);
    writeFileSync(file, JSON.stringify({ ...replay, scores: [score + 1] }));
    const raised = verify();
    assert.deepEqual([raised.status, JSON.parse(raised.stdout).valid], [1, false]);
  });
});
