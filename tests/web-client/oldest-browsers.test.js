import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import { OLDEST } from "../engines/compat/support.js";
import { temporaryFile } from "../support/server.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

test("the docs state the versions that the lint holds", () => {
  const docs = readFileSync(join(ROOT, "docs/client.md"), "utf8");
  const rows = [...docs.matchAll(/^\| (?:Chrome|Firefox|Safari)[^|]*\| ([\d.]+) \|/gm)];
  assert.deepEqual(
    rows.map(([, version]) => Number(version)),
    Object.values(OLDEST),
  );
});

test("the lint names each style and API that the oldest browsers lack", () => {
  const styles = `
    a { user-select: none; }
    b { -webkit-user-select: none; user-select: none; color: light-dark(red, tan); }
    i { & u { cursor: pointer; } }`;
  const script = `
    requestIdleCallback(() => document.body.showPopover());
    document.body.addEventListener("scrollend", () => URL.canParse("a"));
    export const own = { showPopover() {} }.showPopover();`;
  const folder = dirname(temporaryFile("new.css", styles));
  writeFileSync(join(folder, "new.js"), script);

  const check = join(ROOT, "tests/engines/compat/check.js");
  const { status, stderr } = spawnSync(process.execPath, [check, folder], { encoding: "utf8" });
  assert.equal(status, 1);
  assert.deepEqual(stderr.match(/new\.\w+:\d+: \S+/g), [
    "new.css:2: css.properties.user-select",
    "new.css:3: css.types.color.light-dark",
    "new.css:4: css.selectors.nesting",
    "new.js:2: api.Window.requestIdleCallback",
    "new.js:2: api.HTMLElement.showPopover",
    "new.js:3: api.Element.scrollend_event",
    "new.js:3: api.URL.canParse_static",
  ]);
});

test("ESLint refuses a top-level await and a lookbehind in the client", async () => {
  const eslint = new ESLint({ cwd: ROOT });
  const faults = async (code) =>
    (await eslint.lintText(code, { filePath: "web-client/new.js" }))[0].errorCount;
  assert.equal(await faults("await 1;"), 1);
  assert.equal(await faults("for await (const each of []) each();"), 1);
  assert.equal(await faults("export const pattern = /(?<!a)b/;"), 1);
  assert.equal(await faults("export const run = async () => /(?<name>a)/.test(await 1);"), 0);
});
