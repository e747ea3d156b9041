// The shapes that the game's modules share. Only the type checker reads this, so no page loads it.

/** @import { Action } from "../../protocol/messages.js" */
/** @import { Playout } from "../../timeline/playout.js" */
/** @import { Pen } from "./art/pen.js" */
/** @import { SpriteCache } from "./art/sprite-cache.js" */
/** @import { Box } from "./layout.js" */
/** @import { Lore } from "./lore.js" */
/** @import { Voice } from "./story.js" */
/** @import { Palette } from "./theme.js" */

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {number[][]} Crate rows of token kinds */
/** @typedef {(string | number)[]} Gang ids from a view, or places in the config from an event */
/** @typedef {"wait" | "fire" | "reload" | "open"} Deed */

/**
 * One beat of the preview. Its figures are by range.
 * @typedef {object} Step
 * @property {Deed} deed
 * @property {number[]} multiplier
 * @property {number[]} damage
 * @property {number[]} healing
 * @property {number[][]} tokens each as x, y, kind
 */

/**
 * One gang's part in one beat.
 * @typedef {object} Turn
 * @property {Deed} deed
 * @property {number} multiplier
 * @property {"none" | "waiting" | "dust"} cover
 * @property {number} dealt
 * @property {number} blocked by the other gang's cover
 * @property {number} healed
 * @property {number} nerve
 * @property {number[]} tokens how many of each kind it cleared
 */

/**
 * Each list but `beats` is by side.
 * @typedef {object} Duel
 * @property {string[]} ranges
 * @property {Crate[]} crates
 * @property {number[]} nerve
 * @property {Turn[][]} beats
 * @property {number | null} winner
 */

/**
 * How a crate came to be as it is.
 * @typedef {object} Motion
 * @property {number[]} [swap] x1, y1, x2, y2
 * @property {number[][]} [cleared] each as x, y, kind
 * @property {number[][]} [falls] each as x, from y, to y
 * @property {boolean} [fresh]
 */

/**
 * @typedef {object} Run
 * @property {"hire" | "pack" | "duel" | "verdict" | "sealed"} phase
 * @property {number} round
 * @property {number} wins
 * @property {number} losses
 * @property {number[]} results the margin of each duel
 * @property {boolean} single
 * @property {boolean} preparing it only makes a side for a tournament, and has no duel
 * @property {string} [called] the range of a side that is sealed
 * @property {boolean} finished
 * @property {Gang} gang
 * @property {Gang} offer
 * @property {Gang} rival
 * @property {Crate} crate
 * @property {number} swapsAllowed
 * @property {number[][]} swaps
 * @property {Step[] | null} preview
 * @property {Duel | null} duel
 * @property {Motion[]} motions by side, since `changedAt`
 * @property {number} changedAt the time of the latest event
 */

/**
 * @typedef {object} Choice
 * @property {string} id
 * @property {Box} area
 * @property {string} label for a screen reader
 * @property {() => void} press
 * @property {string[]} [keys] the codes of its shortcuts
 * @property {string} [text] makes it a plain button in the picture
 * @property {boolean} [main]
 * @property {boolean} [disabled] it can still be pressed, and then says what is missing
 * @property {boolean} [chosen]
 * @property {string} [tip] shown while it is pointed at
 * @property {Cell} [cell]
 */

/**
 * What the player is in the middle of. The server knows none of it.
 * @typedef {object} Intent
 * @property {Choice[]} choices
 * @property {string | null} hover the id of a choice
 * @property {string | null} focus the same, while the keyboard is in use
 * @property {Cell | null} picked the first token of a swap
 * @property {number | null} recruit the place on offer of someone who needs room made
 * @property {number | null} range
 * @property {string} notice an answer to the latest press
 * @property {boolean} paused
 * @property {number} revision rises with every change
 */

/**
 * @typedef {object} Table
 * @property {Run} run
 * @property {Lore} lore
 * @property {Intent} intent
 * @property {Playout<unknown>} playout
 * @property {(action: Action) => void} act
 */

/**
 * All that the drawing functions share for one frame.
 * @typedef {object} Picture
 * @property {Pen} pen in units of the layout
 * @property {SpriteCache} sprites
 * @property {Lore} lore
 * @property {Palette} colours
 * @property {string[]} sideColours
 * @property {Voice[]} voices
 * @property {Run} run
 * @property {Intent | undefined} intent
 * @property {number} t game time
 * @property {number} age game time since the latest event
 * @property {boolean} calm
 */

export {};
