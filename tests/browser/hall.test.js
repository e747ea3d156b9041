import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { LAPTOP, openArcade, PHONE } from "../support/browser.js";
import { until } from "../support/until.js";

describe("the hall", () => {
  const arcade = openArcade({ speed: 3 });

  for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    test(`on a ${name} shows every game in motion, and leads to it`, async () => {
      const { games } = await arcade.api("/games");
      const visitor = await arcade.visit("/", { device });
      for (const { id, title } of games) {
        const cabinet = visitor.page
          .getByRole("link", { name: `Play ${title}`, exact: true })
          .last();
        assert.equal(await cabinet.getAttribute("href"), `/play/${id}`);
        await cabinet.evaluate((link) => link.scrollIntoView({ block: "center" }));
        const pictures = new Set();
        await until(`${title} is seen to move`, async () => {
          pictures.add(await cabinet.locator("canvas").evaluate((canvas) => canvas.toDataURL()));
          return pictures.size > 3;
        });
      }
      assert.deepEqual(visitor.complaints, []);
    });
  }

  test("asks a busy server for a demo again, and never for a playback", async () => {
    const { page } = await arcade.visit("/boards");
    const asked = [];
    page.on("request", (request) => asked.push(new URL(request.url()).pathname));
    const busy = { status: 503, headers: { "Retry-After": "1" }, json: { code: "busy" } };
    await page.route("**/demos/snake?*", (route) => route.fulfill(busy), { times: 2 });
    await page.goto("/");
    await page.locator('[href="/play/snake"] canvas').waitFor();
    assert.equal(asked.filter((path) => path === "/api/v1/demos/snake").length, 3);
    assert.ok(!asked.includes("/api/v1/playback"));
  });
});
