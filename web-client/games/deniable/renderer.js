/** @import { Config, Range } from "../../connection/messages.js" */
/** @import { Renderer } from "../game.js" */
/** @import { Street } from "./model.js" */
import { STEPS } from "./model.js";

/** Numbers that shape only the look. The tuning panel changes them while the game runs. */
export const CONFIG = { endHoldMs: 1400 };

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "endHoldMs", label: "The win on screen in ms", min: 0, max: 3000, step: 50 },
];

/**
 * @param {Config} config
 * @returns {Renderer<Street>}
 */
export function createRenderer({ palette }) {
  const { night, slate, yellow, steel, orange, white, green, red, blue } = palette;
  /** @type {Record<string, string>} */
  const fills = {
    X: yellow,
    "+": steel,
    handler: orange,
    defector: white,
    local: green,
    mole: red,
  };
  return ({ context, width, height }, { model }) => {
    const side = Math.floor(Math.min(width / model.map[0].length, height / model.map.length));
    /** @type {(at: number[], colour: string, share: number) => void} */
    const square = ([x, y], colour, share) => {
      const inset = Math.round((side * (1 - share)) / 2);
      context.fillStyle = colour;
      context.fillRect(x * side + inset, y * side + inset, side - 2 * inset, side - 2 * inset);
    };
    context.fillStyle = model.exposed.length > 0 ? red : night;
    context.fillRect(0, 0, width, height);
    model.map.forEach((row, y) =>
      [...row].forEach((mark, x) => mark === "#" || square([x, y], fills[mark] ?? slate, 0.96)),
    );
    for (const index of [0, ...model.file]) square(model.people[index].at, blue, 0.8);
    for (const { role, at } of model.people) square(at, fills[role], 0.5);
    for (const { at, dir, reach } of model.watchers) {
      const [dx, dy] = STEPS[dir];
      for (let far = 0; far <= reach; far++) {
        square([at[0] + far * dx, at[1] + far * dy], yellow, far ? 0.15 : 0.6);
      }
    }
  };
}
