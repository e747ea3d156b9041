// What a `LiveRun` tells the page that owns it.

/** @import { Action, Ended } from "../protocol/messages.js" */
/** @import { Problem } from "../protocol/problem.js" */

/**
 * @typedef {object} RunListener
 * @property {(ended: Ended) => void} ended
 * @property {() => void} expired The run went away before its clock started.
 * @property {(problem: Problem) => void} interrupted The link is down, and is being tried again.
 * @property {() => void} resumed
 * @property {(problem: Problem) => void} lost
 * @property {(action: Action, code: string) => void} [refused]
 * @property {(answer: any) => void} [hintAnswered] The answer is null if the server was busy.
 * @property {() => boolean} [hidden] Whether the player cannot see the game.
 */

export {};
