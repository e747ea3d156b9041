import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openArcade } from "../support/browser.js";

/** An import of the game's module, an import of that import, and a stylesheet. */
const GAINED = ["/games/flappy/renderer.js", "/games/flappy/bird.js", "/games/flappy/flappy.css"];

describe("the offline copy", () => {
  const arcade = openArcade();

  test("gains the files that another of its games now needs, as after an upgrade", async () => {
    const { page } = await arcade.visit("/play/flappy?on=device");
    const copied = page.getByText("This page reloads offline");
    const inCache = (method) =>
      page.evaluate(
        async ([name, paths]) => {
          const cache = await caches.open("tickproof-device");
          return (await Promise.all(paths.map((path) => cache[name](path)))).map(Boolean);
        },
        [method, GAINED],
      );
    await copied.waitFor();
    assert.deepEqual(await inCache("delete"), [true, true, true]);

    await page.goto("/play/snake?on=device");
    await copied.waitFor();
    assert.deepEqual(await inCache("match"), [true, true, true]);
  });
});
