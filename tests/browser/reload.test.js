import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade } from "../support/browser.js";
import { holdInputs } from "../support/paddle-play.js";
import { until } from "../support/until.js";

const ROOMY = "/play/snake?preset=vast&set.tick_ms=500";
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

describe("a page that is loaded again in mid-game", () => {
  const arcade = openArcade();

  /** Plays in a new page until the server has answered each key, and holds back those after. */
  async function begin(path, ...keys) {
    const visitor = await arcade.visit(path, { script: holdInputs });
    const started = await visitor.ready();
    for (const key of keys) await visitor.page.keyboard.press(key);
    await visitor.acknowledged(keys.length);
    await visitor.page.evaluate(() => (window.held = []));
    return { visitor, page: visitor.page, started };
  }

  test("takes a real-time run up paused, with the input that was on its way", async () => {
    const { visitor, page, started } = await begin(ROOMY, "ArrowUp");
    await page.keyboard.press("ArrowLeft");
    await page.reload();
    await audit(visitor, /^Snake/, "section.pause-card");
    const moves = () => JSON.stringify(visitor.received).split('"moved"').length;
    const before = moves();
    await press(page, "Resume");
    await until("both turns have been taken", () => moves() > before + 1);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Escape");
    await visitor.message("ended");
    // Its pause follows at once, so as to fall in the countdown, where it is free.
    const said = visitor.sent.map(({ type }) => type).filter((type) => type !== "ping");
    assert.deepEqual(said.slice(said.indexOf("resume")).slice(0, 4), [
      "resume",
      "input",
      "pause",
      "go",
    ]);
    assert.deepEqual(await arcade.provenVerbs(started.run), ["up", "left", "down"]);
    assert.deepEqual(visitor.complaints, []);
  });

  test("goes on with an untimed run, and so does a new tab after this one is closed", async () => {
    const { visitor, page, started } = await begin("/play/2048?seed=a", "ArrowLeft");
    await page.keyboard.press("ArrowDown");
    await page.reload();
    await visitor.acknowledged(2);
    await page.goto("/play/2048?seed=b");
    assert.notEqual((await visitor.ready(2)).run, started.run);
    await page.goto("/play/2048?seed=a");
    await visitor.phase("playing");
    await page.keyboard.press("ArrowRight");
    await visitor.acknowledged(3);
    const tab = await arcade.openTab(visitor, "/boards");
    await page.close({ runBeforeUnload: true });
    await tab.page.waitForFunction(
      (run) => !JSON.parse(localStorage[`tickproof.run.${run}`]).open,
      started.run,
    );

    await tab.page.goto("/play/2048?seed=a");
    await tab.phase("playing");
    await tab.page.keyboard.press("ArrowUp");
    await tab.page.keyboard.press("Escape");
    await tab.phase("result");
    assert.deepEqual(await arcade.provenVerbs(started.run), ["left", "down", "right", "up"]);
    await tab.page.reload();
    await tab.ready();
  });

  test("keeps what was typed, answered or not", async () => {
    const { visitor, page, started } = await begin("/play/typing", "q", "x");
    await page.keyboard.press("z");
    await page.reload();
    await visitor.acknowledged(3);
    await until("the field is back", async () => (await page.inputValue("textarea")) === "qxz");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Enter");
    await visitor.message("ended");
    const verbs = ["char", "char", "char", "backspace", "took", "enter"];
    assert.deepEqual(await arcade.provenVerbs(started.run), verbs);
  });

  test("is asked before it takes a run from another tab, whose end it is shown", async () => {
    const { visitor, page, started } = await begin("/play/2048?seed=a", "ArrowLeft");
    const tab = await arcade.openTab(visitor, "/play/2048?seed=a");
    await audit(tab, /^2048/, ".overlay .notice");
    assert.deepEqual(tab.sent, []);
    await press(tab.page, "Carry on here");
    await page.getByRole("heading", { name: "This run moved to another window" }).waitFor();

    await tab.phase("playing");
    await tab.page.goto("/boards");
    await arcade.quitElsewhere(started);
    await page.reload();
    await page.getByRole("heading", { name: "The run ended while you were away" }).waitFor();
    assert.deepEqual(visitor.complaints, []);
  });

  test("remembers a hint", async () => {
    const visitor = await arcade.visit("/play/gems");
    const { page } = visitor;
    await visitor.ready();
    await page.keyboard.press("h");
    await press(page, "Show the hint");
    await visitor.acknowledged(1);
    await page.reload();
    await visitor.phase("playing");
    await page.getByText("Practice run, not ranked").waitFor();
  });

  test("leaves another account's run alone", async () => {
    const { visitor, page, started } = await begin("/play/2048?seed=a", "ArrowLeft");
    await page.evaluate(() => localStorage.removeItem("tickproof.player"));
    await page.reload();
    assert.notEqual((await visitor.ready(2)).run, started.run);
  });
});
