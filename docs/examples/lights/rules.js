/** @typedef {{size: number, lights: number[], moves: number}} State */

/** @type {(state: Omit<State, "moves">, x: number, y: number) => void} */
function flip({ size, lights }, x, y) {
  for (let at = 0; at < lights.length; at++) {
    if (Math.abs((at % size) - x) + Math.abs(Math.floor(at / size) - y) <= 1) lights[at] ^= 1;
  }
}

/** @type {import("../../../server/cli/template/tickproof").Rules<State>} */
export default {
  id: "lights",
  title: "Lights Out",
  howTo: "Turn every light off. A light switches its four neighbours too.",
  measure: { unit: "moves", better: "lower" },
  config: { size: 5 },
  ranges: { size: [3, 5] },
  verbs: { flip: [[0, 4], [0, 4]] }, // prettier-ignore

  init({ config: { size }, random }) {
    const state = { size, lights: Array(size * size).fill(0), moves: 0 };
    // Scrambling by moves leaves a puzzle that can be solved.
    for (let i = 0; i < 2 * size || !state.lights.includes(1); i++)
      flip(state, random(size), random(size));
    return state;
  },
  act(state, [, x, y], { emit }) {
    if (x >= state.size || y >= state.size) return "off_board";
    flip(state, x, y);
    state.moves++;
    emit("flipped");
  },
  over: ({ lights }) => !lights.includes(1),
  score: ({ moves }) => moves,

  // Tries each way to press the top row. Below that, each light is put out from underneath.
  bot({ size, lights }) {
    for (let top = 0; ; top++) {
      const board = { size, lights: [...lights] };
      const presses = [...lights.keys()].filter((at) => {
        const isPressed = at < size ? (top >> at) & 1 : board.lights[at - size];
        if (isPressed) flip(board, at % size, Math.floor(at / size));
        return isPressed;
      });
      if (!board.lights.includes(1))
        return ["flip", presses[0] % size, Math.floor(presses[0] / size)];
    }
  },
};
