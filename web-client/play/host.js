// What the game page asks of whatever runs its games: the server, or this device.

/** @import { Connect } from "../connection/connection.js" */
/** @import { Ended, Preset, RunRequest } from "../connection/messages.js" */
/** @import { Problem } from "../connection/problem.js" */
/** @import { Result } from "./result-panel.js" */
/** @import { RunFlow } from "./run-flow.js" */

/**
 * @typedef {object} Host
 * @property {Connect} connect
 * @property {(use: (token: string) => Promise<void>) => Promise<void>} withToken
 * @property {(run: string) => Promise<boolean>} isPlaying
 * @property {(run: string) => Promise<Ended | null>} storedEnd what `ended` said, or would have
 * @property {(problem: Problem) => Problem} explainLoss
 * @property {boolean} [local] it is this device
 */

/**
 * What the page gains when its host is this device.
 * @typedef {object} Device
 * @property {Host} host
 * @property {boolean} alone there is no server at all, and so no board and no other page
 * @property {HTMLElement | null} badge beside the title
 * @property {HTMLElement} panel
 * @property {(request: RunRequest) => void} turnTo puts it in the address, and in the panel
 * @property {(ended: Ended) => Partial<Result>} report what has become of a run
 * @property {(changed: () => void) => void} onChange
 * @property {(flow: RunFlow) => void} [attend] lets it replace a run that it had no ticket for
 * @property {(preset: Preset, play: () => void) => void} [playIfRanked] or else it asks first
 */

export {};
