import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { holdInputs } from "../support/paddle-play.js";
import { startProxy } from "../support/proxy.js";
import { until } from "../support/until.js";

const ROOMY = "/play/snake?preset=vast&set.tick_ms=500";

describe("a game that stands still", () => {
  const arcade = openArcade();

  async function begin(path, key, options) {
    const visitor = await arcade.visit(path, options);
    const { run } = await visitor.ready();
    await visitor.page.keyboard.press(key);
    await visitor.message("frame");
    return { visitor, page: visitor.page, run };
  }

  test("warns before a third pause, and says why the run did not rank", async () => {
    // A round of this lasts half a minute, whatever the player does.
    const { visitor, page, run } = await begin("/play/whack", "Space", { device: PHONE });
    const card = page.getByRole("region", { name: "Paused", exact: true });
    const answers = () => visitor.received.filter(({ cause }) => cause === "asked");
    let warnings = 0;

    async function goOn() {
      const { t } = answers().at(-1);
      await page.keyboard.press("p");
      const goesOn = ({ type, t: now }) => type === "pong" && now > t + 400;
      await until("the clock goes on", () => visitor.received.some(goesOn));
      await page.locator(".pause-layer:empty").waitFor({ state: "attached" });
    }

    // A server that stalls counts down, and a pause in a countdown is free: then it takes another.
    async function spendPause(words) {
      const [earlier, left] = [answers().length, answers().at(-1)?.pauses_left ?? 2];
      await until("it is paused", async () => {
        await page.getByRole("button", { name: "Pause", exact: true }).tap();
        await page.evaluate(() => new Promise(requestAnimationFrame));
        if (await card.isVisible()) return true;
        warnings++;
        return false;
      });
      const answer = await until("the pause is answered", () => answers()[earlier]);
      if (answer.pauses_left < left) return card.getByText(words).waitFor();
      await goOn();
      return spendPause(words);
    }

    for (const words of ["1 pause left", "No pauses left"]) {
      await spendPause(words);
      await goOn();
    }
    assert.equal(warnings, 0);
    await spendPause("this run will not rank");
    assert.equal(warnings, 1);
    await audit(visitor, /^Whack/, ".pause-card");

    const watcher = await arcade.visit(`/runs/${run}`);
    await watcher.page.getByText("Paused", { exact: true }).waitFor();
    await page.keyboard.press("Escape");
    await page.getByText("Paused 3 times, not ranked").waitFor();
    await watcher.page.reload();
    await watcher.page.getByText("3 pauses").waitFor();
  });

  test("notices a link that has gone silent, and comes back", async (context) => {
    const proxy = await startProxy(context, arcade.server.port);
    const options = { origin: proxy.url, script: holdInputs };
    const { visitor, page, run } = await begin(ROOMY, "ArrowUp", options);
    assert.equal(visitor.sent[0].heartbeat, true);
    // One turn is on its way when the link fails.
    await visitor.acknowledged(1);
    await page.evaluate(() => (window.held = []));
    await page.keyboard.press("ArrowLeft");
    proxy.refuse = "everything";
    proxy.mute();
    await page.getByText("The game is paused").waitFor();
    await page.evaluate(() => (window.held = null));
    proxy.refuse = null;
    await visitor.acknowledged(2);
    await visitor.phase("playing");
    await page.keyboard.press("Escape");
    await visitor.message("ended");
    assert.deepEqual(await arcade.provenVerbs(run), ["up", "left"]);
  });

  test("outlasts a crash of the server, with every move of an untimed game", async () => {
    const { visitor, page, run } = await begin("/play/2048?seed=a", "ArrowLeft");
    const snake = await begin(ROOMY, "ArrowUp");
    const watcher = await arcade.visit(`/runs/${snake.run}`);
    await watcher.message("watching");
    await page.keyboard.press("ArrowDown");
    await visitor.acknowledged(2);
    await arcade.server.kill();
    await page.getByText("Your moves are kept.").waitFor();
    await arcade.restartServer();

    await visitor.phase("playing");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Escape");
    await visitor.message("ended");
    assert.deepEqual(await arcade.provenVerbs(run), ["left", "down", "right"]);
    assert.equal((await snake.visitor.message("resumed")).pauses_left, 2);
    await watcher.message("watching", 2);
  });
});
