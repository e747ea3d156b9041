// What a slow link costs a player, with compensation and without: docs/lag.md.

import { once } from "node:events";
import { parseArgs } from "node:util";
import WebSocket from "ws";
import { LiveRun } from "../../web-client/live/live-run.js";
import { BUFFER_MS } from "../../web-client/timeline/clock.js";
import { seededRandom } from "../support/chance.js";
import { startDelayProxy } from "../support/delay-proxy.js";
import { startServer } from "../support/server.js";
import { BOTS } from "./lag-bots.js";

const LEAST_SHARE = 0.9;
const MOST_SHIFT_MS = 15;
/** Missed pictures cost the bots moves, on any link. */
const MOST_SKIPPED_PERCENT = 2;
const PICTURE_MS = 1000 / 60;
/** The share of `--seeds` that each game plays: more where scores scatter. */
const SEED_SHARES = { snake: 1 / 2, flappy: 1, breakout: 5 / 12, reaction: 1 / 12 };

const DEFAULTS = {
  seeds: "48",
  "round-trip": "150",
  jitter: "20",
  "cap-seconds": "60",
  parallel: "90",
  games: Object.keys(BOTS).join(),
};

function readFlags() {
  const options = Object.entries(DEFAULTS).map(([key]) => [key, { type: "string" }]);
  const { values } = parseArgs({ options: Object.fromEntries(options) });
  const { games, ...numbers } = { ...DEFAULTS, ...values };
  const flags = { games: games.split(",") };
  for (const [key, text] of Object.entries(numbers)) {
    const least = ["round-trip", "jitter"].includes(key) ? 0 : 1;
    flags[key] = /^\d+$/.test(text) ? Number(text) : -1;
    if (flags[key] < least) throw new Error(`--${key} takes a whole number from ${least}`);
  }
  if (!flags.games.every((id) => id in BOTS)) throw new Error(`--games takes ${DEFAULTS.games}`);
  return flags;
}

/** Counts, on a link, the inputs that the server applied and those that it applied late. */
function tally(link, stamps, { ack, from, events }) {
  const appliedAt = from ?? events?.[0]?.[0];
  const at = stamps.get(ack);
  if (!stamps.delete(ack) || appliedAt === undefined) return;
  link.applied = (link.applied ?? 0) + 1;
  link.late = (link.late ?? 0) + Number(appliedAt > at);
}

/** A stall of this process must not pause a run, so no heartbeat is promised. */
function connectTo(link) {
  const { url, compensated } = link;
  const stamps = new Map();
  const dropped = compensated ? ["heartbeat"] : ["heartbeat", "at"];
  const kept = (key, value) => (dropped.includes(key) ? undefined : value);
  return async (listener) => {
    const socket = new WebSocket(`${url.replace("http", "ws")}/api/v1/ws`);
    await once(socket, "open");
    socket.on("message", (text) => {
      const message = JSON.parse(text);
      tally(link, stamps, message);
      listener.message(message);
    });
    socket.on("close", () => listener.closed());
    return {
      send(message) {
        if (message.type === "input") stamps.set(message.seq, message.at);
        socket.send(JSON.stringify(message, kept));
      },
      close: () => socket.removeAllListeners().close(),
    };
  };
}

/** Calls `draw` 60 times a second until it is stopped, and counts the pictures that were missed. */
function onEveryPicture(draw) {
  let dueAt = performance.now();
  let timer;
  const next = () => {
    const missed = Math.max(Math.floor((performance.now() - dueAt) / PICTURE_MS), 0);
    pictures.missed += missed;
    pictures.drawn += 1;
    dueAt += (missed + 1) * PICTURE_MS;
    timer = setTimeout(next, Math.round(dueAt - performance.now()));
    draw(performance.now());
  };
  timer = setTimeout(next);
  return () => clearTimeout(timer);
}

/** One run, to its end or to the cap. Its score is the server's, or at the cap the screen's. */
async function play({ game, seed, link }) {
  const { token } = await (await fetch(`${server.url}/api/v1/players`, { method: "POST" })).json();
  let stop;
  return new Promise((resolve, reject) => {
    const broken = (problem) => reject(new Error(`${game} ${seed} broke off: ${problem}`));
    const ended = ({ scores }) => resolve({ score: scores[0], capped: false });
    const listener = { ended, lost: broken, expired: broken, interrupted: broken, resumed() {} };
    const run = new LiveRun(connectTo(link), BOTS[game].folding, listener, infos[game]);
    run.open({ game, seed }, token).then(() => {
      const random = seededRandom(`${game} ${seed}`);
      const { compensated, leadMs = 0 } = link;
      const look = BOTS[game].create({ run, random, predicts: compensated, leadMs });
      run.go();
      stop = onEveryPicture((now) => {
        const scene = run.scene(now);
        if (game === "reaction" || scene.t < 1000 * flags["cap-seconds"]) return look(scene, now);
        resolve({ score: scene.model.score, capped: true });
        run.quit();
        run.close();
      });
    }, reject);
  }).finally(() => stop?.());
}

/** A seed's runs on each link are neighbours in the queue, so they meet the same load. */
async function playAll(jobs) {
  const queue = [...jobs];
  const lane = async (_, index) => {
    await new Promise((resolve) => setTimeout(resolve, 40 * index));
    for (let job; (job = queue.shift());) Object.assign(job, await play(job));
  };
  await Promise.all(Array.from({ length: flags.parallel }, lane));
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean of the differences seed by seed, and its standard error. */
function difference(runs, base) {
  const gaps = runs.map(({ score }, index) => score - base[index].score);
  const gap = mean(gaps);
  return [gap, Math.sqrt(mean(gaps.map((each) => (each - gap) ** 2)) / (gaps.length - 1 || 1))];
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

/** Prints a game's row of the table, and gives whether it met its target. */
function report(game, [base, ...lagged]) {
  const timed = game === "reaction";
  const usual = mean(base.map(({ score }) => score));
  const cells = lagged.map((runs) => {
    const [gap, error] = difference(runs, base);
    const percent = (part) => ((100 * part) / usual).toFixed(0);
    const change = timed
      ? `${gap < 0 ? "" : "+"}${gap.toFixed(1)} ± ${error.toFixed(1)} ms`
      : `${percent(usual + gap)} ± ${percent(error)}%`;
    return `${(usual + gap).toFixed(1)} (${change})`;
  });
  const capped = [base, ...lagged].map((runs) => runs.filter((run) => run.capped).length);
  if (timed) cells.push("");
  printRow([BOTS[game].title, base.length, usual.toFixed(1), ...cells, capped.join(", ")]);
  const [gap] = difference(lagged[0], base);
  return timed ? Math.abs(gap) <= MOST_SHIFT_MS : usual > 0 && usual + gap >= LEAST_SHARE * usual;
}

const flags = readFlags();
const pictures = { drawn: 0, missed: 0 };
const server = await startServer({ args: ["--no-rate-limits"] });
const { games } = await (await fetch(`${server.url}/api/v1/games`)).json();
const infos = Object.fromEntries(games.map((info) => [info.id, info]));
const delays = { roundTripMs: flags["round-trip"], jitterMs: flags.jitter };
const proxy = await startDelayProxy(server.port, delays);
const usualDelayMs = delays.roundTripMs + delays.jitterMs + BUFFER_MS.least;
const links = [
  { title: "No lag", url: server.url, compensated: true },
  { title: "Lag", url: proxy.url, compensated: true },
  { title: "Compensation off", url: proxy.url, compensated: false },
  { title: "Off, acting early", url: proxy.url, compensated: false, leadMs: usualDelayMs },
];
/** Nobody can act early on a green. */
const linksOf = (game) => links.filter(({ leadMs }) => !leadMs || game !== "reaction");
const jobs = Array.from({ length: flags.seeds }, (_, index) =>
  flags.games
    .filter((game) => index < SEED_SHARES[game] * flags.seeds)
    .flatMap((game) => linksOf(game).map((link) => ({ game, seed: `lag${index}`, link }))),
).flat();

console.log(`${jobs.length} runs, ${flags.parallel} at a time, up to ${flags["cap-seconds"]} s.`);
console.log(`Each way takes ${delays.roundTripMs / 2} ± ${delays.jitterMs} ms, uniformly.\n`);
await playAll(jobs);
await Promise.all([proxy.stop(), server.stop()]);

const headings = ["Game", "Seeds", ...links.map(({ title }) => title), "Runs at the cap"];
printRow(headings);
printRow(headings.map(() => "---"));
const runsOf = (game) =>
  linksOf(game).map((link) => jobs.filter((job) => job.game === game && job.link === link));
const missed = flags.games.filter((game) => !report(game, runsOf(game)));
console.log();
for (const { title, late, applied } of links.filter(({ compensated }) => compensated)) {
  console.log(`${title}: ${late} of ${applied} inputs were applied later than their stamps.`);
}
const skipped = ((100 * pictures.missed) / (pictures.drawn + pictures.missed)).toFixed(1);
console.log(`${Math.round(performance.now() / 1000)} s. ${skipped}% of pictures were missed.`);
if (skipped > MOST_SKIPPED_PERCENT) console.log("The machine was too busy to trust these figures.");
console.log(missed.length > 0 ? `Target missed: ${missed.join(", ")}` : "Every target is met.");
process.exitCode = missed.length > 0 ? 1 : 0;
