// The check that the build runs on each folder of server/.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { temporaryFile } from "../support/server.js";

const inServer = (name) => fileURLToPath(new URL(`../../server/${name}`, import.meta.url));

function check(include) {
  const folder = dirname(temporaryFile("file.hpp", `#pragma once\n#include ${include}\n`));
  const flags = [`-Dfolder=${folder}`, "-Dvisible=store;base", "-P", inServer("layers.cmake")];
  return spawnSync("cmake", flags, { encoding: "utf8" });
}

it("lets a layer include itself, lower layers and libraries", () => {
  const allowed = ['"server/store/a.hpp"', '"server/base/a.hpp"', '"sim/core/a.hpp"', "<map>"];
  for (const include of allowed) assert.equal(check(include).status, 0, include);
});

it("fails on an include of any other layer, however it is spelled", () => {
  for (const include of [
    '"server/live/a.hpp"',
    "<server/live/a.hpp>",
    '"../live/a.hpp"',
    '"server/base/../live/a.hpp"',
    '"sim/../server/live/a.hpp"',
    '"tests/support/a.hpp"',
  ]) {
    const { status, stderr } = check(include);
    assert.equal(status, 1, include);
    assert.ok(stderr.includes(include), stderr);
  }
});

it("covers every folder of C++, and none lies outside a folder", () => {
  const hasCode = (folder) => readdirSync(inServer(folder)).some((name) => /\.[ch]pp$/.test(name));
  const folders = readdirSync(inServer(""), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && hasCode(entry.name))
    .map(({ name }) => name);
  const lists = readFileSync(inServer("CMakeLists.txt"), "utf8");
  const layers = [...lists.matchAll(/^tickproof_(?:layer|check_includes)\((\w+)/gm)];
  assert.deepEqual(folders.sort(), layers.map(([, name]) => name).sort());
  assert.equal(hasCode(""), false);
});
