// Folders of scripted games, for `--content`.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { temporaryPath } from "./server.js";

export const EXAMPLES = fileURLToPath(new URL("../../docs/examples", import.meta.url));

/** A game of its own, with each of `members` in place of the usual one. They start on line 8. */
export const rulesWith = (members = "", id = "count") => `export default {
  id: "${id}",
  verbs: { add: [[1, 3]], odd: [] },
  init: ({ random }) => ({ sum: 0, drawn: random(1000) }),
  act(state, [verb, n]) { if (verb === "odd") return "no"; state.sum += n; },
  over: (state) => state.sum >= 6,
  score: (state) => state.sum,
  ${members}
};
`;

/** A new folder with these files, by their paths, and with copies of these examples. */
export function contentWith(files, ...examples) {
  const folder = temporaryPath("games");
  mkdirSync(folder);
  for (const name of examples)
    cpSync(join(EXAMPLES, name), join(folder, name), { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(join(folder, path, ".."), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export function edit(path, from, to) {
  const text = readFileSync(path, "utf8");
  if (!text.includes(from)) throw new Error(`${path} does not have ${from}`);
  writeFileSync(path, text.replace(from, to));
}
