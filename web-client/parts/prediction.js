// Client-side prediction: draws the player's inputs before the server has answered them. It changes
// only the picture, and never the run.

import { Easing } from "./easing.js";

/** @import { Action, Config, GameEvent } from "../protocol/messages.js" */
/** @import { Scene } from "../timeline/scene.js" */
/** @import { Controls } from "./types.js" */

/** @typedef {{act: Action, at: number}} Input */

/**
 * @template Model
 * @typedef {object} PredictionRules
 * @property {(model: Model, pending: PendingInputs) => void} carry moves the player's piece on to
 *   `until`. It stops short of anything solid, and neither scores nor ends the run.
 * @property {(model: Model, t: number) => readonly number[]} placeAt what must never jump
 * @property {(model: Model, drift: number[], t: number, last: Model | null) => Model} shift gives
 *   the model to draw, that far from its place. `last` is what it gave for the last picture.
 */

/**
 * @typedef {object} PendingInputs
 * @property {Input[]} inputs unanswered, and not yet in the model
 * @property {GameEvent[]} later what the server said of the time since, without knowing of them
 * @property {number} until
 * @property {Config} config
 */

/** Prediction stops this far ahead, as by then the link has stalled. */
export const LONGEST_PREDICTION_MS = 700;

/** @template Model */
export class Prediction {
  #predictionRules;
  #config;
  #easing = new Easing();
  /** @type {Model | null} */
  #last = null;

  /**
   * @param {PredictionRules<Model>} predictionRules
   * @param {Config} config
   */
  constructor(predictionRules, config) {
    this.#predictionRules = predictionRules;
    this.#config = config;
  }

  /**
   * The model to draw in place of the scene's. An ending in it is one that no input can undo.
   * @param {Scene<Model>} scene
   * @param {number} now
   */
  picture(scene, now) {
    const { placeAt, shift } = this.#predictionRules;
    const { t, pending = [] } = scene;
    const model = pending.length > 0 ? this.#modelAt(scene, t) : scene.model;
    const drift = this.#easing.drift(t, now, (at) =>
      placeAt(at === t ? model : this.#modelAt(scene, at), at),
    );
    return (this.#last = shift(model, drift, t, this.#last));
  }

  /**
   * @param {Scene<Model>} scene
   * @param {number} t
   */
  #modelAt({ model: told, pending: inputs = [], rewind }, t) {
    if (!rewind) return told;
    const from = Math.min(inputs[0]?.at ?? t, t);
    const { model, later } = rewind(from);
    if (inputs.length === 0) return model;
    const until = Math.min(t, from + LONGEST_PREDICTION_MS);
    const since = later.filter(([at]) => at <= t);
    this.#predictionRules.carry(model, { inputs, later: since, until, config: this.#config });
    return model;
  }
}

/**
 * Has the canvas and the gauges show each run as it will be once its inputs have arrived.
 * @template Model
 * @param {Controls} controls
 * @param {PredictionRules<Model>} predictionRules
 */
export function attachPrediction({ run, onScene }, predictionRules) {
  /** @type {Prediction<Model> | null} */
  let prediction = null;
  /** @type {unknown} */
  let predictedRun = null;
  onScene((scene, now) => {
    const seat = run()?.seat;
    if (seat && seat.run !== predictedRun) {
      predictedRun = seat.run;
      prediction = new Prediction(predictionRules, seat.config);
    }
    if (prediction) scene.model = prediction.picture(scene, now);
  });
}
