// The types that pages, games and their parts share. No page loads this file.

/** @import { LiveRun } from "../live/live-run.js" */
/** @import { Action } from "../protocol/messages.js" */
/** @import { Scene } from "../timeline/scene.js" */

/**
 * @typedef {object} Surface
 * @property {CanvasRenderingContext2D} context
 * @property {number} width in device pixels
 * @property {number} height
 * @property {number} now local time in ms, for effects that run on while the game stands still
 * @property {boolean} calm the player prefers reduced motion
 */

/**
 * @typedef {object} Controls
 * @property {HTMLElement} stage the box around the canvas, for pointers
 * @property {HTMLElement} pad a place for on-screen buttons, shown on touch devices
 * @property {HTMLElement} tools the row of small buttons above the canvas
 * @property {HTMLCanvasElement} canvas
 * @property {(action: Action, at?: number) => void} act `at` is a game time, for a game that
 *   measures it more finely than the last picture drawn
 * @property {() => void} go starts the clock, with no action
 * @property {() => boolean} canRestart false where each run costs an attempt
 * @property {() => void} quit ends the run with its score, and asks first if that is a loss
 * @property {() => void} restart does the same, and opens another
 * @property {() => LiveRun | null} run the one that takes actions now, so none while paused. Its
 *   `seat` has the config, and its `show` the model and the pace of a game that plays out.
 * @property {(listener: (action: Action, code: string) => void) => void} onRefused
 * @property {(listener: (answer: any) => void) => void} onHint for a game whose hints the server
 *   answers by itself; null if it was too busy
 * @property {(listener: (scene: Scene<any>, now: number) => void) => void} onScene called just
 *   before each picture is drawn
 * @property {(words: string) => void} say to a screen reader, in a game that has `narrate`
 */

/**
 * @typedef {object} Tone
 * @property {number} hz of noise, the pitch above which it is muffled
 * @property {number} [toHz] where the pitch slides to
 * @property {OscillatorType | "noise"} wave noise dies away from its start, as a bang does
 * @property {number} ms
 * @property {number} gain from 0 to 1
 * @property {number} [afterMs]
 */

/**
 * @template Model
 * @typedef {(surface: Surface, scene: Scene<Model>) => void} Renderer
 */

/** @typedef {{bulge: number, bloom: number, scanlines: number, fringe: number}} Glass as shares */

/** @typedef {(context: CanvasRenderingContext2D) => void} Draw fills the context's canvas */

/**
 * A picture is drawn again only if one of these has changed.
 * @typedef {object} Moment
 * @property {string} subject
 * @property {number} ambience what may stand still where drawing is dear
 */

export {};
