// Prints how long Snake takes to draw one frame, pixels included. It is a measurement, not a test.

import { launchChromium } from "../support/browser.js";
import { startServer } from "../support/server.js";

const CASES = [
  { side: 25, length: 3, pixels: 636 },
  { side: 25, length: 624, pixels: 636 },
  { side: 25, length: 624, pixels: 1032 },
  { side: 200, length: 30_000, pixels: 1032 },
];

/** Runs in the page. The snake winds along the rows, and moves on every fourth frame if it can. */
async function measure({ side, length, pixels }) {
  const { folding, createRenderer } = (await import("/games/snake/game.js")).default;
  const { presets } = await (await fetch("/api/v1/games/snake")).json();
  const cells = Array.from({ length: side * side }, (_, index) => {
    const y = Math.floor(index / side);
    return [y % 2 ? side - 1 - (index % side) : index % side, y];
  });
  const model = folding.fromView({
    width: side,
    height: side,
    body: cells.slice(0, length).reverse(),
    food: cells.at(-1),
    dir: "right",
    turns: [],
    tick_ms: 60,
    moved_at: 0,
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const context = canvas.getContext("2d", { alpha: false });
  const surface = { context, width: pixels, height: pixels, calm: false };
  const render = createRenderer(presets[0].config);

  const times = [];
  for (let frame = 0; frame < 600; frame++) {
    const t = 60 + 15 * frame;
    const next = cells[length + frame / 4];
    if (next) folding.apply(model, [t, "moved", ...next, 0]);
    const start = performance.now();
    render({ ...surface, now: t }, { model, t, cues: [], provisional: false });
    // A canvas only records commands until something needs its pixels.
    await createImageBitmap(canvas, 0, 0, 1, 1);
    times.push(performance.now() - start);
  }
  times.sort((a, b) => a - b);
  const quantile = (share) => Number(times[Math.floor(times.length * share)].toFixed(1));
  return { side, length, pixels, medianMs: quantile(0.5), p95Ms: quantile(0.95) };
}

const server = await startServer();
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(`${server.url}/boards/snake`);
  const rows = [];
  for (const each of CASES) rows.push(await page.evaluate(measure, each));
  console.table(rows);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
