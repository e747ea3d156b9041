// A plain reading of a Gem Swap board, apart from the server's, and ways to play on it.

import { layOut } from "../../web-client/games/gems/layout.js";

export function hasLine(board) {
  const three = (x, y, dx, dy) =>
    board[y][x] >= 0 && [1, 2].every((n) => board[y + n * dy]?.[x + n * dx] === board[y][x]);
  return board.some((row, y) => row.some((_, x) => three(x, y, 1, 0) || three(x, y, 0, 1)));
}

/** Every pair of neighbours, row by row. */
export const allSwaps = (board) =>
  board
    .flatMap((row, y) =>
      row.flatMap((_, x) => [
        [x, y, x + 1, y],
        [x, y, x, y + 1],
      ]),
    )
    .filter(([, , x, y]) => board[y]?.[x] !== undefined);

/** Two crosses may swap too, but a board of colours does not show them. */
export function isLegal(board, [x1, y1, x2, y2]) {
  const after = board.map((row) => [...row]);
  [after[y1][x1], after[y2][x2]] = [board[y2][x2], board[y1][x1]];
  return hasLine(after) || board[y1][x1] < 0 || board[y2][x2] < 0;
}

export const legalSwaps = (board) => allSwaps(board).filter((swap) => isLegal(board, swap));

/** The rows of colours of a folded model, as a view gives them. */
export const boardOf = ({ cells, width, height }) =>
  Array.from({ length: height }, (_, y) =>
    cells.slice(y * width, (y + 1) * width).map(({ colour }) => colour),
  );

/** The middles of a swap's two gems, on the page. */
export async function pointsOf(page, [x1, y1, x2, y2], size = { width: 8, height: 8 }) {
  const box = await page.locator(".stage canvas").boundingBox();
  const { cell, left, top } = layOut(box, size);
  const point = (x, y) => [box.x + left + (x + 0.5) * cell, box.y + top + (y + 0.5) * cell];
  return [point(x1, y1), point(x2, y2)];
}

export async function dragSwap(page, swap, size) {
  const [from, to] = await pointsOf(page, swap, size);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

/** A page script under which the page's clock runs `window.clockRate` times as fast. */
export function bendClock() {
  const real = performance.now.bind(performance);
  let [bent, readAt] = [real(), real()];
  performance.now = () => {
    const now = real();
    bent += (now - readAt) * (globalThis.clockRate ?? 1);
    readAt = now;
    return bent;
  };
  globalThis.advanceClock = (ms) => (bent += ms);
  const request = globalThis.requestAnimationFrame;
  globalThis.requestAnimationFrame = (draw) => request(() => draw(performance.now()));
}

export const advanceClock = (page, ms) => page.evaluate((by) => globalThis.advanceClock(by), ms);

export const setClockRate = (page, rate) =>
  page.evaluate((value) => (globalThis.clockRate = value), rate);
