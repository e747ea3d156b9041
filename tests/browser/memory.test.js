import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { gone, recordWords } from "../support/canvas-words.js";
import { cellOf, checkReplay, checkResult, eventsOf } from "../support/grid-games.js";
import { focusedLabel, stillPicture } from "../support/grid-games.js";
import { arrange } from "../support/tournament-play.js";
import { until } from "../support/until.js";

const TITLE = /Memory/;

const labels = ({ page }) =>
  page.locator(".button-grid button").evaluateAll((all) => all.map((each) => each.ariaLabel));

/** Plays with a perfect memory. `press` turns up the card at a place. */
async function win(visitor, count, press) {
  const seen = new Map();
  const left = new Set(Array(count).keys());
  const flip = async (place) => {
    const flips = eventsOf(visitor, "flipped").length;
    await press(place);
    const [, , face] = await until("it is flipped", () => eventsOf(visitor, "flipped")[flips]);
    seen.set(place, face);
    return place;
  };
  const twinOf = (place) =>
    [...left].find(
      (each) => each !== place && seen.has(each) && seen.get(each) === seen.get(place),
    );
  const unseen = () => [...left].find((place) => !seen.has(place));
  let moves = 0;
  for (; left.size > 0; moves++) {
    const misses = eventsOf(visitor, "hidden").length;
    const first = await flip([...left].find((place) => twinOf(place) !== undefined) ?? unseen());
    const second = await flip(twinOf(first) ?? unseen());
    if (seen.get(first) === seen.get(second))
      for (const place of [first, second]) left.delete(place);
    else await until("they turn back", () => eventsOf(visitor, "hidden")[misses]);
  }
  return moves;
}

describe("Memory", () => {
  const arcade = openArcade();

  test("the keyboard alone wins, the timer stops there, and the replay shows it", async () => {
    const path = "/play/memory?set.width=3&set.height=2&set.show_ms=200";
    const visitor = await arcade.visit(path, { script: recordWords });
    const { page } = visitor;
    await visitor.ready();
    await cellOf(visitor, 5).waitFor();
    await audit(visitor, TITLE, ".prompt");
    assert.equal(await page.locator('.button-grid [tabindex="0"]').count(), 1);

    const moves = await win(visitor, 6, async (place) => {
      const [x, y] = [place % 3, Math.floor(place / 3)];
      const walk = ["ArrowUp", "KeyA", "ArrowLeft", ...Array(x).fill("KeyD")];
      for (const key of [...walk, ...Array(y).fill("ArrowDown")]) await page.keyboard.press(key);
      assert.match(await focusedLabel(visitor), new RegExp(`^Row ${y + 1}, column ${x + 1}: `));
      await page.keyboard.press(place % 2 ? "Enter" : "Space");
    });
    assert.equal(visitor.inputs.length, 2 * moves, "a key flips once, and a move is two flips");
    assert.equal(await page.evaluate(() => scrollY), 0);

    const ending = `You won in ${moves} moves!`;
    await checkResult(visitor, TITLE, ending);
    const seconds = Math.floor(eventsOf(visitor, "won")[0][1] / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    await visitor.gauge("Time", time);
    await gone(visitor, ending);
    await checkReplay(visitor, TITLE, ending);
  });

  test("no face reaches the page before its flip, and a refusal is explained", async () => {
    const visitor = await arcade.visit("/play/memory?seed=a&set.show_ms=5000");
    const other = await arcade.visit("/play/memory?seed=b&set.show_ms=5000");
    const { page } = visitor;
    const { view } = await visitor.ready();
    await other.ready();
    assert.deepEqual(view.cards.flat(), Array(16).fill(null));
    assert.equal(await stillPicture(visitor), await stillPicture(other), "two deals look alike");
    await other.page.close();

    await cellOf(visitor, 6).click();
    const [, , face] = await until("it is flipped", () => eventsOf(visitor, "flipped")[0]);
    const { config } = await visitor.message("started");
    const label = `Row 2, column 3: ${config.faces[face][1]}`;
    await page.getByRole("button", { name: label }).waitFor();
    const up = (await labels(visitor)).filter((each) => !each.endsWith("face down"));
    assert.deepEqual(up, [label]);
    const told = visitor.received.flatMap(({ events }) => events ?? []);
    assert.deepEqual(told, [[told[0][0], "flipped", 2, 1, face]]);
    assert.equal(visitor.received.filter((message) => message.view).length, 1);

    await cellOf(visitor, 6).click();
    await page.getByText("That card is already face up.").waitFor({ state: "attached" });
    // Both in one task, so that even a slow machine is inside the time for which a miss shows.
    await page.locator(".button-grid").evaluate(({ children }) => {
      for (const place of [0, 1]) children[place].click();
    });
    const refusals = () => visitor.received.flatMap(({ refused }) => refused ?? []);
    await until("the third flip is refused", () => refusals().length === 2);
    assert.deepEqual(refusals().flat(), [2, "face_up", 4, "wait"]);
    await visitor.gauge("Moves", 1);
    assert.deepEqual(visitor.complaints, []);
  });

  test("a phone wins a tournament's attempt by touch", async () => {
    const games = [{ game: "memory", config: { width: 2, height: 2, show_ms: 200 } }];
    const event = await arrange(arcade, { games }, ["Ada"]);
    await event.order("start");
    const visitor = await arcade.visit(event.playUrl, { player: event.players[0], device: PHONE });
    await visitor.page.getByRole("button", { name: "Start attempt 1" }).tap();
    await visitor.ready();
    const moves = await win(visitor, 4, (place) => cellOf(visitor, place).tap());
    assert.deepEqual((await visitor.message("ended")).scores, [moves]);
    assert.deepEqual(visitor.complaints, []);
  });

  test("the large board's cards are big enough for a finger, and all in sight", async () => {
    const visitor = await arcade.visit("/play/memory?preset=large", { device: PHONE });
    await visitor.ready();
    const { x, y, width, height } = await cellOf(visitor, 35).boundingBox();
    assert.ok(Math.min(width, height) >= 44, `a card is ${width} px wide`);
    assert.ok(x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height);
  });
});
