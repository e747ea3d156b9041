import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { folding, rowsOf } from "../../web-client/games/2048/model.js";
import { audit, openArcade, PHONE } from "../support/browser.js";
import { arrange } from "../support/tournament-play.js";
import { until } from "../support/until.js";

const EMPTY = [0, 0, 0, 0];
const ROUND = ["ArrowLeft", "KeyS", "ArrowRight", "KeyW"];

/** A page script. An address can set only numbers, so the position goes into `start` itself. */
function startFrom(config) {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    const message = JSON.parse(text);
    send.call(this, JSON.stringify(message.type === "start" ? { ...message, config } : message));
  };
}

const position = (board, more) =>
  `(${startFrom})(${JSON.stringify({ board, size: board.length, ...more })})`;

/** The board as a screen reader finds it. */
const readBoard = (page) =>
  page
    .getByRole("table", { name: "Board" })
    .evaluate(({ rows }) =>
      [...rows].map(({ cells }) => [...cells].map((cell) => Number(cell.textContent) || 0)),
    );

const hears = (page, words) =>
  page.getByRole("status", { name: "Commentary" }).filter({ hasText: words }).waitFor();
const named = (scope, name) => scope.getByRole("button", { name, exact: true });
const eventsOf = ({ received }) => received.flatMap(({ events }) => events ?? []);

/** The share of the canvas that is bright, which is to say tiles. */
const tileShare = (page) =>
  page.locator(".stage canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((level, at) => at % 4 === 1 && level > 120).length / (data.length / 4);
  });

describe("2048", () => {
  const arcade = openArcade();

  test("keys pressed without a pause all count, up to a result and its replay", async () => {
    const visitor = await arcade.visit("/play/2048?preset=mini&seed=quick");
    const { page } = visitor;
    await visitor.ready();
    await audit(visitor, /^2048/, ".prompt");
    const [prompt, stage] = await Promise.all(
      [".prompt", ".stage"].map((selector) => page.locator(selector).boundingBox()),
    );
    assert.ok(prompt.y + prompt.height < stage.y + 0.15 * stage.width, "the prompt hides no tile");
    for (const key of [...ROUND, ...ROUND]) await page.keyboard.press(key);
    const round = ["left", "down", "right", "up"];
    assert.deepEqual(await visitor.verbs(8), [...round, ...round]);
    await until("nothing can move", async () => {
      for (const key of ROUND) await page.keyboard.press(key);
      return eventsOf(visitor).some(([, name]) => name === "stuck");
    });

    const { run, scores, t } = await visitor.message("ended");
    await page.getByRole("heading", { name: "Game over" }).waitFor();
    await visitor.gauge("Score", scores[0]);
    assert.ok(!(await readBoard(page)).flat().includes(0));
    await page.getByRole("link", { name: "Watch replay" }).click();
    await page.waitForURL(`**/runs/${run}`);
    await page.goto(`/runs/${run}?t=${t}`);
    await until("the replay shows a full board", async () => (await tileShare(page)) > 0.45);
    assert.deepEqual(visitor.complaints, []);
  });

  test("tiles merge once a move, a refused move adds none, and both are announced", async () => {
    const board = [
      [2, 2, 2, 2],
      [2, 2, 4, 0],
      [2 ** 30, 2 ** 30, 0, 0],
      [8, 16, 32, 64],
    ];
    const visitor = await arcade.visit("/play/2048", { script: position(board) });
    const { page } = visitor;
    await visitor.ready();
    await page.keyboard.press("ArrowLeft");
    await hears(page, /^Moved left\..* Made 2147483648 at row 3, column 1\..* New [24] at row/);
    const [, , x, y, value] = eventsOf(visitor).find(([, name]) => name === "appeared");
    const after = [[4, 4, 0, 0], [4, 4, 0, 0], [2 ** 31, 0, 0, 0], board[3]];
    after[y][x] = value;
    assert.deepEqual(await readBoard(page), after);

    const wedged = [[2, 4, 0, 0], EMPTY, EMPTY, EMPTY];
    const other = await arcade.visit("/play/2048", { script: position(wedged) });
    await other.ready();
    await other.page.keyboard.press("ArrowUp");
    await hears(other.page, "Cannot move up.");
    assert.deepEqual(await readBoard(other.page), wedged);
  });

  test("a win holds the moves until it is answered, by keyboard alone", async () => {
    const script = position([[1024, 1024, 0, 0], EMPTY, EMPTY, EMPTY]);
    const visitor = await arcade.visit("/play/2048", { script });
    const { page } = visitor;
    const card = page.getByRole("dialog", { name: "You win!" });
    await visitor.ready();
    await page.keyboard.press("ArrowLeft");
    await audit(visitor, /^2048/, ".tiles-win");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Space");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await visitor.verbs(2), ["left", "right"]);
    assert.ok(await card.isHidden());

    await named(page, "New game").press("Enter");
    await visitor.ready(2);
    await page.keyboard.press("ArrowLeft");
    await card.waitFor();
    await page.keyboard.press("Escape");
    await page.keyboard.press("ArrowDown");
    assert.deepEqual(await visitor.verbs(4), ["left", "right", "left", "down"]);
    assert.equal(visitor.sent.filter(({ type }) => type === "quit").length, 1);
  });

  test("New game asks before it ends a long game, and the score is kept", async () => {
    const visitor = await arcade.visit("/play/2048?seed=long");
    const { page } = visitor;
    const { run, view } = await visitor.ready();
    let pressed = 0;
    await until("the game is long", async () => {
      for (const key of ROUND) await page.keyboard.press(key);
      await visitor.acknowledged((pressed += ROUND.length));
      return eventsOf(visitor).filter(([, name]) => name === "slid").length > 20;
    });
    const told = folding.fromView(view);
    for (const event of eventsOf(visitor)) folding.apply(told, event);
    await until("it is shown", async () => `${await readBoard(page)}` === `${rowsOf(told)}`);

    await named(page, "New game").click();
    await page.keyboard.press("Enter");
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.ok(!visitor.sent.some(({ type }) => type === "quit"), "Enter chose Cancel");
    await named(page, "New game").click();
    await named(page.locator("dialog"), "New game").click();
    await visitor.ready(2);
    const stored = () => arcade.api(`/runs/${run}`);
    await until("the run is stored", async () => (await stored()).state === "ended");
    assert.deepEqual((await stored()).scores, [told.score]);
  });

  test("on a phone a curved swipe makes the last move, and the result fits", async () => {
    const board = [
      [0, 8, 16],
      [32, 64, 128],
      [8, 16, 32],
    ];
    const visitor = await arcade.visit("/play/2048", { device: PHONE, script: position(board) });
    const { page } = visitor;
    await visitor.ready();
    const stage = await page.locator(".stage").boundingBox();
    const touch = await page.context().newCDPSession(page);
    // A thumb goes up before it goes left, and hooks as it lifts.
    const path = [
      ["touchStart", [250, 250]],
      ["touchMove", [246, 210]],
      ["touchMove", [128, 172]],
      ["touchMove", [128, 194]],
      ["touchEnd"],
    ];
    for (const [type, ...points] of path) {
      const touchPoints = points.map(([x, y]) => ({ x, y: stage.y + y }));
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await audit(visitor, /^2048/, ".result");
    assert.deepEqual(await visitor.verbs(1), ["left"]);
    assert.ok((await page.locator(".result").boundingBox()).height <= stage.height);
    assert.deepEqual(visitor.complaints, []);
  });

  test("in a tournament there is no New game, and a winner may end the attempt", async () => {
    const config = { goal: 8, board: [[4, 4, 0, 0], EMPTY, EMPTY, EMPTY] };
    const event = await arrange(arcade, { games: [{ game: "2048", config }] }, ["Ada"]);
    await event.order("start");
    const visitor = await arcade.visit(event.playUrl, { player: event.players[0] });
    const { page } = visitor;
    await named(page, "Start attempt 1").click();
    await visitor.ready();
    await page.keyboard.press("ArrowLeft");
    const end = named(page.getByRole("dialog", { name: "You win!" }), "End the attempt");
    await end.click();
    await named(page, "End it").click();
    assert.deepEqual((await visitor.message("ended")).scores, [8]);
    assert.equal(await named(page, "New game").count(), 0);
    assert.deepEqual(visitor.complaints, []);
  });
});
