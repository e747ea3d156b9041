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
});
