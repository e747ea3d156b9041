// Frames a second in the heaviest scenes, and what each game's page weighs.

import { LAPTOP, launchChromium } from "../../support/browser.js";
import { pageWeight } from "../../support/page-weight.js";
import { startServer } from "../../support/server.js";
import { atLeast, atMost, quantile, table } from "./figures.js";

const SCENE_MS = 5000;

/** Runs in the page. Plays the viewer, and gives the time between each two frames. */
async function frameGaps(duration) {
  const frame = () => new Promise(globalThis.requestAnimationFrame);
  const { document } = globalThis;
  while (document.querySelector(".overlay > *")) await frame();
  const playhead = () => document.querySelector(".scrubber input").valueAsNumber;
  const from = playhead();
  document.querySelector(".transport-play").click();
  const times = [await frame()];
  while (times.at(-1) - times[0] < duration) times.push(await frame());
  if (playhead() - from < 0.9 * duration) throw new Error("the scene did not play");
  return times.slice(1).map((time, index) => time - times[index]);
}

async function play(browser, address) {
  const page = await browser.newPage(LAPTOP);
  await page.goto(address);
  await page.locator(".scrubber").waitFor();
  const gaps = await page.evaluate(frameGaps, SCENE_MS);
  await page.close();
  const total = gaps.reduce((sum, gap) => sum + gap);
  return { fps: (1000 * gaps.length) / total, p99GapMs: quantile(gaps, 0.99) };
}

async function scenesOf(url) {
  const playback = async (demo, from, to) => {
    const body = JSON.stringify({ demo, from, to });
    return (await fetch(`${url}/api/v1/playback`, { method: "POST", body })).json();
  };
  const { end } = await playback({ game: "snake" }, 0, 0);
  const nearlyFull = end - SCENE_MS - 1000;
  const { view } = await playback({ game: "snake" }, nearlyFull, nearlyFull);
  const scenes = { [`Snake of ${view.body.length} cells`]: `/demo/snake?t=${nearlyFull}` };

  const { presets } = await (await fetch(`${url}/api/v1/games/gems`)).json();
  for (const { id } of presets) {
    const { frames } = await playback({ game: "gems", preset: id }, 0, 600_000);
    const events = frames.flatMap((frame) => frame.events);
    const fifth = events.find(([, name, level]) => name === "cleared" && level === 5);
    if (!fifth) continue;
    const t = Math.max(0, fifth[0] - 3000);
    return { ...scenes, "A five-deep cascade": `/demo/gems?preset=${id}&t=${t}` };
  }
  throw new Error("no demo of Gem Swap has a five-deep cascade");
}

export async function client() {
  const server = await startServer();
  const browser = await launchChromium();
  try {
    const rates = {};
    for (const [name, path] of Object.entries(await scenesOf(server.url))) {
      rates[name] = await play(browser, server.url + path);
    }
    table(rates);
    const slowest = Math.min(...Object.values(rates).map(({ fps }) => fps));
    atLeast("frames a second", Math.round(slowest), 60);

    const weights = {};
    const { games } = await (await fetch(`${server.url}/api/v1/games`)).json();
    for (const { id } of games) {
      const { bytes, requests } = await pageWeight(browser, `${server.url}/play/${id}`);
      weights[id] = { kb: bytes / 1000, requests };
    }
    table(weights);
    atMost("KB of the heaviest page", Math.max(...Object.values(weights).map(({ kb }) => kb)), 150);
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
