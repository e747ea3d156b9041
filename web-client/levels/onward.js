// The type through which a campaign adds a button to the result panel.

/**
 * Somewhere to go from the result, besides playing again.
 * @typedef {object} Onward
 * @property {string} label
 * @property {() => void} go
 * @property {boolean} first it is the main button, and Space presses it
 * @property {string} [note]
 * @property {string[]} [story] how it ends, if this was its last level
 */

export {};
