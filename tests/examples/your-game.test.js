import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { outputOf } from "../support/command.js";
import { contentWith } from "../support/scripted-games.js";
import { temporaryPath } from "../support/server.js";

const guide = readFileSync(new URL("../../docs/your-game.md", import.meta.url), "utf8");

it("the game in docs/your-game.md passes the check, and can be exported", () => {
  const [rules, drawing] = [...guide.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
  const folder = contentWith({ "rules.js": rules, "draw.js": drawing });
  assert.match(outputOf(["check", folder]), /^[^\n]*: ok\./);
  assert.match(outputOf(["export", "stars", "--content", folder, "--out", "-"]), /14532d/);
});

it("the edit that it suggests is in the game that `new` writes", () => {
  const folder = temporaryPath("stars");
  outputOf(["new", folder]);
  const [, words] = /change `(.*?)` to/.exec(guide);
  assert.ok(readFileSync(`${folder}/rules.js`, "utf8").includes(words));
});
