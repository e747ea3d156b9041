import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { allSwaps, bendClock, dragSwap, hasLine, isLegal } from "../support/gem-board.js";
import { advanceClock, legalSwaps, setClockRate } from "../support/gem-board.js";
import { until } from "../support/until.js";

const TITLE = /^Board lab/;
const HURRIED = `(${bendClock})(); window.clockRate = 25;`;

/** Does something that asks the lab, and gives the boards of its answer. */
async function boardsAfter(page, act) {
  const [reply] = await Promise.all([page.waitForResponse("**/api/v1/labs/gems"), act()]);
  return (await reply.json()).data.boards;
}

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Waits until the counter and the table are those of this board. */
async function listed(page, { view, swaps }) {
  const expected = legalSwaps(view.board)
    .map(([x1, y1, x2, y2]) => `${x1 + 1},${y1 + 1} ${y1 === y2 ? "↔" : "↕"} ${x2 + 1},${y2 + 1}`)
    .sort();
  const rows = async () => (await page.locator("tbody button").allTextContents()).sort();
  await until("the swaps are listed", async () => (await rows()).join() === expected.join());
  await page.locator(".gauges > div", { hasText: `Legal swaps${swaps.length}` }).waitFor();
}

/** Runs in the page: each board's arrows, read from the pixels between neighbouring gems. */
function arrowsDrawn(canvases, swaps) {
  const KINDS = { "185,180,214": "dim", "255,197,61": "bright" };
  return canvases.map((canvas) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const pixel = (cells) => Math.floor(width * (0.018 + (0.964 * (cells + 0.5)) / 8));
    return swaps.flatMap(([x1, y1, x2, y2]) => {
      const at = 4 * (pixel((y1 + y2) / 2) * width + pixel((x1 + x2) / 2));
      const kind = KINDS[data.slice(at, at + 3).join()];
      return kind ? [{ swap: [x1, y1, x2, y2], kind }] : [];
    });
  });
}

describe("the Board lab", () => {
  const arcade = openArcade({ speed: 3 });

  test("at its hardest deals 100 match-free boards, each with two to four arrows", async () => {
    const visitor = await arcade.visit("/", { device: { deviceScaleFactor: 2 } });
    const { page } = visitor;
    await page.getByRole("link", { name: "Board lab" }).click();
    await page.locator("tbody tr").first().waitFor();
    // What other cabinets wrote to the console is not the lab's.
    visitor.complaints.length = 0;
    await boardsAfter(page, () => page.getByRole("slider", { name: "Difficulty" }).press("End"));
    const boards = await boardsAfter(page, () => click(page, "Deal 100"));
    await audit(visitor, TITLE, ".gems-sheet");

    const pairs = allSwaps(boards[0].view.board);
    const drawn = await page.locator(".gems-sheet canvas").evaluateAll(arrowsDrawn, pairs);
    const captions = await page.locator(".gems-sheet strong").allTextContents();
    assert.equal(drawn.length, 100);
    assert.equal(new Set(boards.map(({ view }) => view.board.join())).size, 100);
    boards.forEach(({ view: { board }, swaps }, index) => {
      const legal = legalSwaps(board);
      assert.ok(!hasLine(board) && legal.length >= 2 && legal.length <= 4);
      const arrows = drawn[index];
      assert.deepEqual(
        arrows.map(({ swap }) => swap),
        legal,
        `board ${index + 1} of ${page.url()}`,
      );
      const scoreOf = ({ swap }) => swaps.find((each) => `${each.swap}` === `${swap}`).score;
      const bright = arrows.filter(({ kind }) => kind === "bright");
      assert.deepEqual(bright.map(scoreOf), [Math.max(...arrows.map(scoreOf))]);
      assert.equal(captions[index], ` ${legal.length} legal swaps`);
    });

    await page.locator(".gems-sheet a").nth(41).click();
    await listed(page, boards[41]);
    const again = await boardsAfter(page, () => page.goBack());
    assert.deepEqual(again.at(-1).view, boards.at(-1).view, "the address holds the whole deal");
    assert.deepEqual(visitor.complaints, []);
  });

  test("plays by drag and by the table, undoes, and keeps its moves in the address", async () => {
    const visitor = await arcade.visit("/play/gems", { script: HURRIED });
    const { page } = visitor;
    assert.equal(
      await page.getByRole("link", { name: "Board lab" }).getAttribute("href"),
      "/labs/gems",
    );
    const [dealt] = await boardsAfter(page, () => page.goto("/labs/gems?seed=bench"));
    await listed(page, dealt);
    await audit(visitor, TITLE, "tbody tr");
    assert.match(await page.locator(".gauges").textContent(), /Enumerated in\d\.\d{4} ms/);

    const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
    const plain = await picture();
    await click(page, "Hint");
    await until("the hint is drawn", async () => (await picture()) !== plain);

    const { board } = dealt.view;
    await dragSwap(
      page,
      allSwaps(board).find((swap) => !isLegal(board, swap)),
    );
    const [x1, y1, x2, y2] = legalSwaps(board)[0];
    const [first] = await boardsAfter(page, () => dragSwap(page, [x2, y2, x1, y1]));
    await listed(page, first);
    const [second] = await boardsAfter(page, () => page.locator("tr.best").click());
    await listed(page, second);
    assert.equal(second.view.moves_made, 2);
    assert.deepEqual(second.events[0].slice(2, 6), first.swaps[first.best].swap);

    const [shared] = await boardsAfter(page, () => page.reload());
    assert.deepEqual(shared.view, second.view);
    await listed(page, shared);
    const [undone] = await boardsAfter(page, () => click(page, "Undo"));
    assert.deepEqual(undone.view, first.view);
    await listed(page, undone);
    assert.deepEqual(visitor.complaints, []);
  });

  test("shows a count of zero while a board with no swap is shuffled", async () => {
    const script = `(${bendClock})(); window.clockRate = 0;`;
    const { page } = await arcade.visit("/labs/gems?difficulty=6&seed=stuck15", { script });
    await page.locator("tr.best").waitFor();
    const [after] = await boardsAfter(page, () => page.locator("tr.best").click());
    await page.waitForURL(/moves=/);
    const [shuffledAt] = after.events.find(([, name]) => name === "shuffled");
    await advanceClock(page, shuffledAt + 1 - after.events[0][0]);
    await page.getByText("Legal swaps0 so the board is shuffled").waitFor();
    await setClockRate(page, 25);
    await listed(page, after);
  });

  test("fits a phone, and explains a bad link and a failed request", async () => {
    const visitor = await arcade.visit("/labs/gems?difficulty=9", { device: PHONE });
    const { page } = visitor;
    await audit(visitor, TITLE, ".notice");
    assert.match(await page.locator(".notice").textContent(), /difficulty/i);
    await click(page, "Deal a new board");
    await audit(visitor, TITLE, "tbody tr");
    const hidden = await page
      .locator(".gems-swaps")
      .evaluate((box) => box.scrollWidth - box.clientWidth);
    assert.equal(hidden, 0, "every column is in sight");

    await page.context().setOffline(true);
    await page.locator("tr.best").tap();
    await page.getByRole("heading", { name: "You are offline" }).waitFor();
    await page.context().setOffline(false);
    const [board] = await boardsAfter(page, () => click(page, "Try again"));
    assert.equal(board.view.moves_made, 1);
    await page.locator(".notice").waitFor({ state: "hidden" });

    await page.goto("/labs/gems?moves=zz");
    await page.getByRole("heading", { name: "This link is not quite right" }).waitFor();
    await page.goto("/labs/pong");
    await page.getByText("Paddles has no lab in the browser.").waitFor();
  });
});
