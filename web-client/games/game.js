// What the pages ask of a game. Each games/<id>/game.js exports one `Game` as its default.
// This file has only types, so no page loads it.

/** @import { Action, Config, GameEvent, Range } from "../connection/messages.js" */
/** @import { LiveRun } from "../connection/live-run.js" */
/** @import { Figure } from "../boards/tiebreaks.js" */
/** @import { Tone } from "../parts/sound.js" */

/** @typedef {Record<string, string>} Palette a config's colours, each as `#rrggbb` */

/**
 * How a view and the events after it become something to draw. No rule is decided here.
 * @template Model
 * @typedef {object} Folding
 * @property {(view: any) => Model} fromView
 * @property {(model: Model) => Model} copy
 * @property {(model: Model, event: GameEvent) => void} apply Ignores events that it does not know.
 * @property {(event: GameEvent) => number} [holdMs] how long a replay shows the picture after an
 *   event at least, even if its player went on at once
 */

/**
 * One moment of a run.
 * @template Model
 * @typedef {object} Scene
 * @property {Model} model with every event up to `t` folded in
 * @property {number} t game time, with a fraction
 * @property {GameEvent[]} cues what just happened; each event is here once at most
 * @property {boolean} provisional an input on its way may still undo part of `model`
 * @property {{act: Action, at: number}[]} [pending] those inputs, for drawing them at once
 * @property {(t: number) => {model: Model, later: GameEvent[]}} [rewind] in a live run, a copy of
 *   the model as it stood at an earlier time, and the events from there to `t`
 * @property {number} [endedAt] the game time of the run's end, once that is known. `t` runs on.
 * @property {any} [intent] on the game page, what `attachControls` returned: a selection, a drag
 * @property {string[]} [names] in a duel between two people, who each side is
 */

/**
 * @typedef {object} Surface
 * @property {CanvasRenderingContext2D} context
 * @property {number} width in device pixels
 * @property {number} height
 * @property {number} now local time in ms, for effects that run on while the game stands still
 * @property {boolean} calm the player prefers reduced motion
 */

/**
 * @template Model
 * @typedef {(surface: Surface, scene: Scene<Model>) => void} Renderer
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
 * @template [Model=any]
 * @typedef {object} Game
 * @property {Folding<Model>} folding
 * @property {(config: Config) => Renderer<Model>} createRenderer
 * @property {Record<string, number> & {endHoldMs: number}} look the renderer's `CONFIG`
 * @property {Range[]} lookRanges a slider for each of its numbers
 * @property {number} aspect the canvas's width over its height
 * @property {(config: Config) => string} colour lights the game's cabinet and title
 * @property {number} attractFromMs where the hall joins the bot's run
 * @property {string} [attractPreset] what the bot plays there, if not the default
 * @property {(controls: Controls) => unknown} attachControls
 * @property {{keys: string, touch: string, above?: (model: Model) => boolean}} prompt how to
 *   start; it lies below the middle, or `above` it where it would hide something
 * @property {[keys: string, does: string][]} legend
 * @property {[lead: string, rest: string][]} [rules] where `how_to` is not enough to play by
 * @property {(model: Model) => number | null} score null while there is none
 * @property {(model: Model, t: number) => [label: string, value: string][]} gauges shown beside
 *   the score
 * @property {(model: Model, names?: string[]) => string | null} ending how the rules ended the
 *   run, if they have
 * @property {(event: GameEvent) => Tone[]} sounds
 * @property {(event: GameEvent, model: Model, config: Config) => string | null} [narrate] what a
 *   screen reader hears of a cue
 * @property {(model: Model, tiebreaks: Figure[]) => Figure[]} [summary] the result's figures beside
 *   the score, in place of the tiebreaks
 * @property {string} [quitting] what stopping early costs, if the gauges do not show it
 * @property {(action: Action) => string | null} [actionText] for the viewer's list of inputs
 * @property {string[]} [wording] look-only config keys that hold words. Any player can set those,
 *   so everybody else is shown the server's own.
 * @property {(model: Model) => string} [deal] what the seed chose, if it should not come up twice
 *   running
 */

export {};
