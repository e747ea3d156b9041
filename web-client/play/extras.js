// The types of what only some game pages have: a warm-up, a campaign, a device, hints and pauses.

/** @import { Campaign } from "../levels/campaign.js" */
/** @import { Ended, Preset, RunRequest } from "../protocol/messages.js" */
/** @import { Host } from "./host.js" */
/** @import { Result } from "./result.js" */
/** @import { RunFlow } from "./run-flow.js" */

/** @typedef {{id: string, banner: HTMLElement}} WarmUp the tournament that runs are for */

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

/**
 * @typedef {object} Extras
 * @property {WarmUp} [warmUp]
 * @property {Campaign | null} campaign
 * @property {Device} [device]
 * @property {typeof import("./hint.js").Hint} [Hint]
 * @property {typeof import("./pause.js").Pause} [Pause]
 */

export {};
