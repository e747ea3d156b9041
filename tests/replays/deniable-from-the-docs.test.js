// The six rules of docs/games/deniable.md, written again as plainly as they read, and searched.

import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { jsonLines, tickproof } from "../support/command.js";

const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const LOOKS = { "^": STEPS.up, v: STEPS.down, "<": STEPS.left, ">": STEPS.right };

const cellsOf = (map) => map.flatMap((row, y) => [...row].map((sign, x) => ({ sign, x, y })));
const isSolid = (map, x, y) => "#^v<>".includes(map[y]?.[x] ?? "#");
const on = (x, y) => (person) => person.x === x && person.y === y;
const is = (sign) => (person) => person.sign === sign;

const startOf = (map) => ({
  line: cellsOf(map).filter(is("@")),
  standing: cellsOf(map).filter(({ sign }) => "DLM".includes(sign)),
});

/** Null if the step is refused. `line` is the handler and the file. */
function after(map, { line, standing }, [dx, dy]) {
  const [handler, ...file] = line;
  const [x, y] = [handler.x + dx, handler.y + dy];
  const met = line.findIndex(on(x, y));
  if (isSolid(map, x, y) || met === 1 || (map[y][x] === "+" && !file.some(is("M")))) return null;
  const head = { ...handler, x, y };
  const recruit = standing.find(on(x, y));
  if (recruit) {
    const rest = standing.filter((person) => person !== recruit);
    return { line: [head, { ...handler, sign: recruit.sign }, ...file], standing: rest };
  }
  const kept = met < 0 ? file.length : met;
  const moved = file.slice(0, kept).map(({ sign }, i) => ({ ...line[i], sign }));
  return { line: [head, ...moved], standing: [...standing, ...file.slice(kept)] };
}

function fateOf(map, { line, standing }) {
  for (const watcher of cellsOf(map).filter(({ sign }) => sign in LOOKS)) {
    const [dx, dy] = LOOKS[watcher.sign];
    let seen;
    for (
      let x = watcher.x + dx, y = watcher.y + dy;
      !seen && !isSolid(map, x, y);
      x += dx, y += dy
    ) {
      seen = [...line, ...standing].find(on(x, y));
    }
    if (seen?.sign === "D") return "exposed";
  }
  if (map[line[0].y][line[0].x] !== "X") return "in play";
  if (line.some(is("M"))) return "exposed";
  return standing.some(is("D")) ? "in play" : "won";
}

const spell = ({ sign, x, y }) => `${sign}${x},${y}`;
const keyOf = ({ line, standing }) => `${line.map(spell)} ${standing.map(spell).sort()}`;

function parOf(map) {
  const seen = new Set();
  for (let moves = 1, layer = [startOf(map)]; layer.length > 0; moves++) {
    const reached = layer.flatMap((each) =>
      Object.values(STEPS).flatMap((step) => after(map, each, step) ?? []),
    );
    layer = [];
    for (const position of reached) {
      if (seen.has(keyOf(position))) continue;
      seen.add(keyOf(position));
      const fate = fateOf(map, position);
      if (fate === "won") return moves;
      if (fate === "in play") layer.push(position);
    }
  }
  return null;
}

describe("Deniable, from its page", () => {
  it("gives every level its par", () => {
    const { presets } = JSON.parse(tickproof(["describe", "deniable", "--json"]).stdout);
    const levels = presets.filter(({ group }) => group);
    assert.ok(levels.length >= 18);
    for (const { id, config } of levels) assert.equal(parOf(config.map), config.par, id);
  });

  it("gives fresh maps theirs", () => {
    const input = ["a", "b", "c", "d"].map((reset) => `${JSON.stringify({ reset })}\n`).join("");
    for (const preset of ["fresh-easy", "fresh-medium", "fresh-hard"]) {
      const flags = ["play", "deniable", "--preset", preset, "--seed", "docs"];
      const replies = jsonLines(tickproof(flags, { input }).stdout);
      assert.equal(replies.length, 5);
      for (const { view } of replies) assert.equal(parOf(view.map), view.par, view.map.join("/"));
    }
  });
});
