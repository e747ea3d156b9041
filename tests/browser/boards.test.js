import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openArcade } from "../support/browser.js";
import { storeQuickRun } from "../support/quick-run.js";

describe("a leaderboard", () => {
  const arcade = openArcade();

  test("with no scores says so, and leads to its own preset", async () => {
    const { page } = await arcade.visit("/boards/snake?preset=vast&period=today");
    await page.getByRole("heading", { name: "No scores today" }).waitFor();
    await page.getByRole("link", { name: "Play Snake" }).last().click();
    await page.waitForURL("/play/snake?preset=vast");
  });

  test("pages both ways, and finds a player who is far down", async () => {
    for (let index = 1; index <= 44; index++) {
      await storeQuickRun(arcade.server.url, `Player ${index}`);
    }
    const visitor = await arcade.visit("/play/snake");
    const { page } = visitor;
    await visitor.ready();
    await page.keyboard.press("Space");
    const { rank } = await visitor.message("ended");
    const myRank = page.locator("tr[aria-current] .rank");
    assert.equal(await myRank.textContent(), String(rank));

    const follow = (name) => page.getByRole("link", { name, exact: true }).click();
    await follow("Full board");
    await page.getByText("1–20 of 45").waitFor();
    await follow("Next");
    await page.getByText("21–40 of 45").waitFor();
    await follow("Next");
    await page.getByText("41–45 of 45").waitFor();
    assert.equal(await page.getByRole("link", { name: "Next" }).count(), 0);
    await follow("Previous");
    await page.getByText("21–40 of 45").waitFor();
    await follow("Around me");
    await page.waitForURL(/around=/);
    assert.equal(await myRank.textContent(), String(rank));
  });
});
