// The rules of the game. The server runs this file to play, and again to prove each score.
// Keep all that changes in the state, and draw nothing here: that is for draw.js.

/**
 * @typedef {object} State
 * @property {number} basket its lane
 * @property {{id: number, lane: number, y: number}[]} stars the lowest first
 * @property {number} caught
 * @property {number} lives
 * @property {number} wait ticks until the next star
 */

const LANES = 5;
const FLOOR = 360;

/** @type {import("./tickproof").Rules<State>} */
export default {
  id: "my-game",
  howTo: "Catch the stars. Three that fall end the game.",
  verbs: { left: [], right: [] },
  tickMs: 50,

  init() {
    return { basket: 2, stars: [], caught: 0, lives: 3, wait: 0 };
  },

  act(state, [verb]) {
    const lane = state.basket + (verb === "left" ? -1 : 1);
    if (lane < 0 || lane >= LANES) return "wall";
    state.basket = lane;
  },

  tick(state, { t, random, emit }) {
    if (--state.wait <= 0) {
      state.stars.push({ id: t, lane: random(LANES), y: 0 });
      state.wait = Math.max(3, 24 - state.caught / 2);
    }
    for (const star of state.stars) star.y += 6 + state.caught / 4;

    const [lowest] = state.stars;
    if (!lowest || lowest.y < FLOOR) return;
    state.stars.shift();
    if (lowest.lane === state.basket) {
      state.caught++;
      emit("caught");
    } else {
      state.lives--;
      emit("missed");
    }
  },

  over: (state) => state.lives === 0,
  score: (state) => state.caught,

  bot({ basket, stars: [lowest] }) {
    if (!lowest || lowest.lane === basket) return null;
    return [lowest.lane < basket ? "left" : "right"];
  },
};
