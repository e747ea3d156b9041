// The manual page and the sample config are held to what the program says of itself.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test } from "node:test";
import { tickproof } from "../support/command.js";

const deployed = (name) => fileURLToPath(new URL(`../../server/deploy/${name}`, import.meta.url));
const allOf = (pattern, text) => [...text.matchAll(pattern)].map(([, found]) => found).sort();
const help = (...command) => tickproof([...command, "--help"]).stdout;
const flagsOf = (command) => allOf(/^ {2}--([a-z-]+)/gm, help(command).split("\n\n")[1]);

const manual = readFileSync(deployed("tickproof.1"), "utf8").replaceAll("\\-", "-");
const section = (title) => manual.split(/^\.SH /m).find((text) => text.startsWith(`${title}\n`));

test("the manual lists exactly the commands", () => {
  const [listed] = help().split("Subcommands:\n")[1].split("\n\n");
  assert.deepEqual(allOf(/^\.TP\n\.B (\w+)/gm, section("COMMANDS")), allOf(/^ {2}(\w+)/gm, listed));
});

test("the manual lists exactly the flags of serve", () => {
  assert.deepEqual(allOf(/^\.TP\n\.B --([a-z-]+)/gm, section("SERVE OPTIONS")), flagsOf("serve"));
});

test("groff has nothing to say about the manual", () => {
  const args = ["-man", "-Tutf8", "-ww", "-z", deployed("tickproof.1")];
  const { status, stderr } = spawnSync("groff", args, { encoding: "utf8" });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
});

test("the sample config shows every setting that is meant for a service", () => {
  const notForService = ["config", "client-dir", "no-rate-limits", "reload"];
  const flags = flagsOf("serve").filter((flag) => !notForService.includes(flag));
  assert.deepEqual(
    allOf(/^#?([a-z-]+) =/gm, readFileSync(deployed("tickproof.conf"), "utf8")),
    [...flags, "admin-token", "metrics-token"].sort(),
  );
});
