// The phases through which a `RunFlow` takes a game page.

/** @import { Ended, Seated } from "../protocol/messages.js" */
/** @import { Problem } from "../protocol/problem.js" */
/** @import { KeptRun } from "./kept-runs.js" */

/**
 * `over` is the moment in which the end stays on screen before the result covers it. Only a
 * tournament's page is ever `idle`. A run is `elsewhere` when another window seems to have it.
 * @typedef {{name: "idle" | "opening" | "playing"}
 *   | {name: "resuming", problem: Problem}
 *   | {name: "elsewhere", kept: KeptRun}
 *   | {name: "ready", seat: Seated}
 *   | {name: "over" | "result", ended: Ended, away: boolean, unasked: boolean}
 *   | {name: "failed", problem: Problem}} Phase
 */

export {};
