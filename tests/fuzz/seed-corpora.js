// Writes the first inputs of each fuzzer, and a dictionary, into the folder that is named.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const out = process.argv[2];
const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : join(folder, entry.name),
  );

const games = readdirSync("sim/games").map((id) => ({
  id,
  ...JSON.parse(read(`sim/games/${id}/${id}.json`)),
}));

/** Its first inputs, since a long replay is slow to play and to mutate. */
function opening(text) {
  const replay = JSON.parse(text);
  if (replay.inputs.length <= 40) return text;
  const inputs = replay.inputs.slice(0, 40);
  return JSON.stringify({ ...replay, inputs, end: inputs.at(-1)[0], pauses: [0], checkpoints: [] });
}

const messages = [
  { type: "start", game: "snake", token: "t", preset: "vast", seed: "s", config: { width: 9 } },
  { type: "start", game: "gems", tournament: "t", views: true, heartbeat: true },
  { type: "input", seq: 1, act: ["swap", 3, 4, 3, 5], at: 130 },
  { type: "resume", run: "r", resume: "s" },
  { type: "watch", run: "r" },
  { type: "follow", topics: ["playing", "boards/snake"] },
  ...["go", "pause", "ping", "quit"].map((type) => ({ type, id: 7, at: 5 })),
  ...[{ act: ["up"], tick: 1 }, { wait: 250, seat: 0 }, { save: 1 }, { load: 1 }, { reset: "s" }],
].map((message) => JSON.stringify(message));

const corpora = {
  replay: filesIn("replays/golden").map(read).map(opening),
  export: filesIn("tests/replays/exports").map(read),
  message: [...messages, messages.join("\n")],
  config: games.flatMap(({ id, config, presets, ranges }) =>
    [
      ...presets.slice(0, 3).map((preset) => ({ ...config, ...preset.config })),
      ...["min", "max"].map((end) => Object.fromEntries(ranges.map((one) => [one.key, one[end]]))),
    ].map((values) => JSON.stringify([id, values, "which moves to make, and when"])),
  ),
  script: [
    "tickMs: 50, tick(s, c) { s.a = [c.random(9), Math.sin(s.n) ** 2]; c.emit('e', 1); },",
    "view: (s, seat) => ({ a: [s.n, { seat }].sort((x, y) => x - y) }), seats: 2, secret: true,",
    "legal: () => [['add', 1]], bot: (view, legal) => legal[0], act() { return 'no'; },",
    "config: { a: 1, b: [0.5] }, ranges: { a: [1, 2] }, presets: { c: { a: 2 } }, title: 'T',",
    "measure: { unit: 'u', better: 'lower' }, act(s) { s.a = s; throw new Error(s.n); },",
  ],
  map: games.flatMap(({ presets }) =>
    presets.flatMap(({ config }) => config?.map?.join("\n") ?? []),
  ),
};

for (const [target, inputs] of Object.entries(corpora)) {
  mkdirSync(join(out, target), { recursive: true });
  inputs.forEach((input, index) => writeFileSync(join(out, target, `seed-${index}`), input));
  const extremes = ["null", "[]", "{}", "-1", "1e308", "2147483647", "9007199254740991", "\\ud800"];
  const words = new Set([...extremes, ...(inputs.join().match(/"[a-z_]{2,24}"/g) ?? [])]);
  writeFileSync(join(out, `${target}.dict`), [...words].map((w) => JSON.stringify(w)).join("\n"));
}
