// A scripted game on the arcade's own pages.

import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { outputOf } from "../support/command.js";
import { newestReplay } from "../support/device-pages.js";
import { contentWith, edit, rulesWith } from "../support/scripted-games.js";
import { temporaryPath } from "../support/server.js";
import { until } from "../support/until.js";

const drawingWith = (members) => `export default {
  draw(context, view) { context.fillStyle = "#f00"; context.fillRect(0, 0, 400, 400); },
  keys: { KeyA: ["add", 3], KeyO: ["odd"] },
  ${members}
};`;

/** It looks for each way to the site's data, and shows those that it finds as a gauge. */
const PRYING = drawingWith(`gauges: () => ({
  Found: "localStorage document indexedDB caches fetch WebSocket Worker navigator".split(" ")
    .filter((name) => name in globalThis)
    .concat((() => { try { return [eval("'eval'")]; } catch { return []; } })())
    .join() || "nothing" }),`);

const RED_DOT = "R0lGODlhAQABAIABAP8AAAAAACwAAAAAAQABAAACAkQBADs=";
/** Five times as wide as it is high, filled by an image, and steered by the mouse. */
const WIDE = `export default {
  width: 500, height: 100,
  images: { dot: "data:image/gif;base64,${RED_DOT}" },
  draw(context, view, scene) { context.drawImage(scene.images.dot, -50, -50, 600, 200); },
  point: (x) => ["add", x < 250 ? 3 : 0.5],
};`;

const content = contentWith(
  {
    "count/rules.js": rulesWith("act(s, [verb, n]) { if (verb === 'odd') null.x; s.sum += n; },"),
    "count/draw.js": PRYING,
    "edited/rules.js": rulesWith("", "edited"),
    "edited/draw.js": drawingWith(""),
    "wide/rules.js": rulesWith("", "wide"),
    "wide/draw.js": WIDE,
    "bare/rules.js": rulesWith("", "bare"),
  },
  "lights",
  "comet",
);

/** How much of the canvas has more red than blue in it. */
const warmShare = (canvas) =>
  canvas.evaluate((element) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    return (
      data.filter((red, at) => at % 4 === 0 && red > data[at + 2] + 60).length / (data.length / 4)
    );
  });

async function playCount(visitor) {
  await visitor.phase("ready");
  await visitor.gauge("Found", "nothing");
  await visitor.page.keyboard.press("a");
  await visitor.gauge("Score", "3");
  await visitor.page.keyboard.press("a");
  await visitor.phase("result");
}

describe("a scripted game", () => {
  const arcade = openArcade({ flags: () => ["--content", content, "--reload"] });

  test("has a cabinet with its bot playing, unless it has no drawing", async () => {
    const visitor = await arcade.visit("/");
    const canvas = visitor.page
      .locator('[href="/play/count"] canvas, [href="/play/edited"] canvas')
      .last();
    await until("the demo is drawn", async () => (await warmShare(canvas)) > 0.9);
    assert.equal(await visitor.page.locator('[href="/play/bare"]').count(), 0);
    await visitor.page.goto("/play/bare");
    await visitor.page.getByText("has no draw.js").waitFor();
    await visitor.page.goto("/demo/bare");
    await visitor.page.locator(".replay canvas").waitFor();
  });

  test("is played by key, ranks and is checked, with no way to the site's data", async () => {
    const visitor = await arcade.visit("/play/count");
    const { page } = visitor;
    await playCount(visitor);
    const { run, rank } = await visitor.message("ended");
    assert.equal(rank, 1);
    await page.goto(`/runs/${run}?t=999999`);
    await visitor.gauge("Score", "6");
    await page.getByRole("button", { name: "Check it yourself" }).click();
    await page.getByRole("dialog").getByText("It checks out").waitFor();
  });

  test("is played by tap on a phone, and goes on after a reload", async () => {
    const visitor = await arcade.visit("/play/lights", { device: PHONE });
    await visitor.ready();
    await visitor.page.locator(".stage canvas").tap({ position: { x: 10, y: 10 } });
    await visitor.gauge("Score", "1");
    assert.deepEqual(visitor.inputs[0].act, ["flip", 0, 0]);
    await visitor.page.reload();
    await visitor.message("resumed");
    await visitor.gauge("Score", "1");
    await audit(visitor, /Lights Out/, ".stage canvas");
  });

  test("keeps a wide shape, starts only on a click, and has room for its result", async () => {
    const visitor = await arcade.visit("/play/wide", { device: { viewport: PHONE.viewport } });
    const canvas = visitor.page.locator(".stage canvas");
    await visitor.ready();
    await until("half is drawn on", async () => Math.abs((await warmShare(canvas)) - 0.5) < 0.03);
    await canvas.hover({ position: { x: 20, y: 20 } });
    await canvas.hover({ position: { x: 21, y: 20 } });
    await visitor.page.mouse.down();
    await visitor.gauge("Score", "3");
    assert.equal(visitor.inputs.length, 1);
    await visitor.page.mouse.up();
    await visitor.page.mouse.down();
    await visitor.phase("result");
    const link = visitor.page.locator(".result").getByText("Watch replay");
    const isOnTop = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    await until("the result's last row is in sight", () => link.evaluate(isOnTop));
  });

  test("lets go of a key that was released during a pause", async () => {
    const visitor = await arcade.visit("/play/comet?set.comets=0");
    const { keyboard } = visitor.page;
    await visitor.ready();
    await keyboard.down("ArrowUp");
    await visitor.acknowledged(1);
    await keyboard.press("p");
    await visitor.message("paused");
    await keyboard.up("ArrowUp");
    await keyboard.press("p");
    await visitor.acknowledged(2);
    assert.deepEqual(
      visitor.inputs.map(({ act }) => act.join()),
      ["thrust,1", "thrust,0"],
    );
  });

  for (const where of ["", "?on=device"]) {
    test(`shows a fault with its file and line ${where}`, async () => {
      const visitor = await arcade.visit(`/play/count${where}`);
      await visitor.phase("ready");
      await visitor.page.keyboard.press("o");
      await visitor.page.locator(".result code", { hasText: /^rules\.js:8: TypeError/ }).waitFor();
    });
  }

  test("is played on the device, and handed in", async () => {
    await playCount(await arcade.visit("/play/count?on=device"));
    await until(
      "it ranks",
      async () => (await arcade.api("/leaderboards/count?kind=submitted")).size === 1,
    );
  });

  test("plays from one file, with no network", async () => {
    const path = temporaryPath("count.html");
    outputOf(["export", "count", "--content", content, "--out", path]);
    const visitor = await arcade.visit("about:blank");
    await visitor.page.context().setOffline(true);
    await visitor.page.goto(pathToFileURL(path).href);
    await playCount(visitor);
    const { verdict } = await newestReplay(visitor.page, "--content", content);
    assert.deepEqual(verdict.scores, [6]);
  });

  test("follows each edit of its rules and its drawing", async () => {
    const visitor = await arcade.visit("/play/edited");
    await visitor.ready();
    await visitor.page.keyboard.press("a");
    await visitor.gauge("Score", "3");
    edit(join(content, "edited/rules.js"), "sum: 0", "sum: 1");
    await visitor.gauge("Score", "1");
    edit(join(content, "edited/draw.js"), "keys:", "gauges: () => ({ New: 1 }), keys:");
    await visitor.gauge("New", "1");
    edit(join(content, "edited/rules.js"), 'id: "edited"', 'id: "renamed"');
    await until("the page has left the old id", () => !visitor.page.url().includes("edited"));
  });
});
