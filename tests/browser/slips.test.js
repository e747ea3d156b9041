import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openArcade, PHONE } from "../support/browser.js";
import { drawn, recordWords } from "../support/canvas-words.js";
import { liftFinger } from "../support/finger.js";
import { startProxy } from "../support/proxy.js";
import { until } from "../support/until.js";

const named = (scope, name) => scope.getByRole("button", { name, exact: true });
const count = ({ sent }, kind) => sent.filter(({ type }) => type === kind).length;

describe("a slip of a finger or of the network", () => {
  const arcade = openArcade();

  async function visitByProxy(context, path, options) {
    const proxy = await startProxy(context, arcade.server.port);
    const visitor = await arcade.visit(path, { origin: proxy.url, ...options });
    const cut = () => {
      proxy.refuse = "everything";
      proxy.cut();
    };
    const mend = () => (proxy.refuse = null);
    return { visitor, page: visitor.page, started: await visitor.ready(), cut, mend };
  }

  test("on the chosen preset, or twice on the one that was left, keeps the run", async () => {
    const visitor = await arcade.visit("/play/2048");
    const { page } = visitor;
    const { run } = await visitor.ready();
    await page.keyboard.press("ArrowLeft");
    await named(page, "Classic").click();
    await named(page, "Mini").click();
    await visitor.ready(2);
    await named(page, "Classic").dblclick();
    await visitor.phase("playing");
    assert.equal((await visitor.message("resumed")).run, run);
    assert.deepEqual([count(visitor, "start"), count(visitor, "quit")], [2, 0]);
  });

  test("on the tuning panel changes nothing while it scrolls, and a tap asks", async () => {
    // Echo waits for its player, so the run cannot end by itself.
    const visitor = await arcade.visit("/play/simon", { device: PHONE });
    const { page } = visitor;
    await visitor.ready();
    await page.keyboard.press("Space");
    await named(page, "Tuning").tap();
    const slider = page.getByRole("group", { name: "Rules" }).getByRole("slider").first();
    const usual = await slider.inputValue();
    const { x, y, width, height } = await slider.boundingBox();
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, rise) => {
      const touchPoints = [{ x: x + 0.9 * width, y: y + height / 2 - rise }];
      return devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", 0);
    for (const rise of [20, 40, 60]) await touch("touchMove", rise);
    await liftFinger(devtools);
    assert.ok(await page.locator(".tuning-sliders").evaluate(({ scrollTop }) => scrollTop > 0));
    assert.equal(await slider.inputValue(), usual);

    const question = page.getByRole("dialog", { name: "End this run, and switch?" });
    const change = () => slider.tap({ position: { x: 0.9 * width, y: height / 2 } });
    await change();
    await named(question, "Cancel").tap();
    await until("the slider is back", async () => (await slider.inputValue()) === usual);
    assert.deepEqual([count(visitor, "start"), count(visitor, "quit")], [1, 0]);
    await change();
    await named(question, "Switch").tap();
    assert.equal((await visitor.ready(2)).kind, "practice");
  });

  test("in Typing starts no clock unseen, and loses no Enter", async (context) => {
    const { visitor, page, started, cut, mend } = await visitByProxy(context, "/play/typing");
    const card = page.getByText("Reconnecting");
    cut();
    await page.keyboard.press("x");
    await card.waitFor();
    mend();
    await visitor.phase("ready");
    await until("the field is empty", async () => (await page.inputValue("textarea")) === "");

    await page.keyboard.press("q");
    await visitor.acknowledged(1);
    cut();
    await card.waitFor();
    for (const key of ["z", "Enter", "z"]) await page.keyboard.press(key);
    mend();
    await visitor.message("ended");
    assert.deepEqual(await arcade.provenVerbs(started.run), ["char", "char", "took", "enter"]);
  });

  test("in Reaction is not timed as a try, and a phone is told to tap", async () => {
    const path = "/play/reaction?set.shortest_ms=200&set.longest_ms=200";
    const visitor = await arcade.visit(path, { device: PHONE, script: recordWords });
    const { page } = visitor;
    await drawn(visitor, "Tap to start");
    await page.locator("canvas").tap();
    await drawn(visitor, "Tap!");
    await page.reload();
    await drawn(visitor, "Interrupted");
    assert.deepEqual(await visitor.verbs(2), ["click", "early"]);
  });
});
