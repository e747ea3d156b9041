import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";

const eslint = new ESLint({ cwd: fileURLToPath(new URL("../..", import.meta.url)) });

/** What the rule on layers says of this code, if it were in that file of the client. */
async function faultsOf(file, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath: `web-client/${file}` });
  return messages.filter(({ ruleId }) => ruleId === "client/layers").map((each) => each.messageId);
}

const WAYS_TO_IMPORT = [
  (path) => `import "${path}";`,
  (path) => `export * from "${path}";`,
  (path) => `export { name } from "${path}";`,
  (path) => `import("${path}");`,
  (path) => `import(\`${path.replace("x.js", "${name}.js")}\`);`,
  (path) => `/** @import { Name } from "${path}" */`,
  (path) => `/** @type {import("${path}").Name} */`,
];

test("an import of any kind may point down the layers, and never up", async () => {
  for (const way of WAYS_TO_IMPORT) {
    assert.deepEqual(await faultsOf("play/new.js", way("../shell/x.js")), []);
    assert.deepEqual(await faultsOf("shell/new.js", way("../play/x.js")), ["upward"]);
    assert.deepEqual(await faultsOf("shell/new.js", way("/play/x.js")), ["upward"]);
  }
});

test("folders of one layer, and two games, may not import each other", async () => {
  assert.deepEqual(await faultsOf("play/new.js", 'import "../replay/x.js";'), ["upward"]);
  assert.deepEqual(await faultsOf("games/pong/new.js", 'import "../snake/x.js";'), ["upward"]);
  assert.deepEqual(await faultsOf("games/pong/art/new.js", 'import "../../game.js";'), []);
});

test("a new folder must be given a place in the order", async () => {
  assert.deepEqual(await faultsOf("new/new.js", ""), ["unplaced"]);
  assert.deepEqual(await faultsOf("play/new/new.js", ""), ["unplaced"]);
  assert.deepEqual(await faultsOf("pages/new.js", 'import "../new/x.js";'), ["unplaced"]);
});
