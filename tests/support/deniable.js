// Positions of Deniable that its tests share. They are no levels, so the levels may change.

import assert from "node:assert/strict";
import { tickproof } from "./command.js";

/** The defector stands one step from the handler, and two more lead him into the watcher's line. */
export const WATCHED = ["####v###", "#.@D...#", "#X.....#", "########"];
export const INTO_SIGHT = ["right", "right", "right"];

/** The mole opens the checkpoint, and must be cut off before the door. */
export const GUARDED = ["########", "#@M+L..#", "####.L.#", "#X...D.#", "########"];

/** Two steps to the right end where the only free cell is the defector's. */
export const BLIND_ALLEY = ["X@D.", "..##"];

/** A shortest solution's moves. */
export function solution(...flags) {
  const { status, stdout, stderr } = tickproof(["bot", "deniable", ...flags, "--out", "-"]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout).inputs.map(([, , verb]) => verb);
}

export const onMap = (map) => ["--set", `map=${JSON.stringify(map)}`];
