// Prints how long a seek takes in a run of over an hour. It is a measurement, not a test.

import { launchChromium, LAPTOP } from "../support/browser.js";
import { startServer } from "../support/server.js";

const RUN = "/demo/snake?preset=vast&t=0";
const SEEKS = 40;
const HOUR_MS = 3_600_000;
const LINKS = [
  { link: "loopback", latency: 0, downloadThroughput: -1 },
  { link: "50 ms, 10 Mbit/s", latency: 50, downloadThroughput: 10e6 / 8 },
];

/** Runs in the page. A seek lasts from the slider's event until a frame has drawn its picture. */
async function timeSeeks(times) {
  const bar = document.querySelector(".scrubber input");
  const frame = () => new Promise(requestAnimationFrame);
  const spans = [];
  for (const t of times) {
    const start = performance.now();
    bar.value = String(t);
    bar.dispatchEvent(new Event("input"));
    // The viewer asked for its frame first, so it has drawn by the time that this one runs.
    do await frame();
    while (document.querySelector(".overlay > *"));
    spans.push(performance.now() - start);
  }
  spans.sort((a, b) => a - b);
  const quantile = (share) => Math.round(spans[Math.floor(spans.length * share)]);
  return { medianMs: quantile(0.5), p95Ms: quantile(0.95) };
}

/** Runs in the page. Plays at 16× for 15 s, from a place that has not been fetched. */
async function countStalls(from) {
  const bar = document.querySelector(".scrubber input");
  const speed = document.querySelector(".transport select");
  const frame = () => new Promise(requestAnimationFrame);
  const waiting = () => document.querySelector(".overlay > *") !== null;
  bar.value = String(from);
  speed.value = "16";
  for (const control of [bar, speed]) control.dispatchEvent(new Event("input"));
  document.querySelector(".transport-play").click();
  do await frame();
  while (waiting());
  let stalledFrames = 0;
  while (bar.valueAsNumber < from + 16 * 15_000) {
    await frame();
    if (waiting()) stalledFrames++;
  }
  return stalledFrames;
}

// Spread over the hour, in an order that goes both ways.
const times = Array.from({ length: SEEKS }, (_, index) => {
  return Math.floor(200_000 + (((index * 17) % SEEKS) / SEEKS) * (HOUR_MS - 200_000));
});

const server = await startServer();
const browser = await launchChromium();
try {
  const rows = [];
  for (const { link, ...conditions } of LINKS) {
    const page = await browser.newPage(LAPTOP);
    const open = async () => {
      await page.goto(server.url + RUN);
      await page.locator(".scrubber").waitFor();
    };
    await open();
    const end = Number(await page.getByRole("slider").getAttribute("max"));
    if (end < 1.1 * HOUR_MS) throw new Error(`the run lasts only ${end} ms`);
    const network = await page.context().newCDPSession(page);
    await network.send("Network.enable");
    const shaping = { offline: false, uploadThroughput: -1, ...conditions };
    await network.send("Network.emulateNetworkConditions", shaping);
    const fresh = await page.evaluate(timeSeeks, times);
    const again = await page.evaluate(timeSeeks, times);
    await open();
    const stalledFrames = await page.evaluate(countStalls, HOUR_MS);
    rows.push({ link, place: "new", ...fresh, stalledFrames }, { link, place: "seen", ...again });
    await page.close();
  }
  console.table(rows);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
