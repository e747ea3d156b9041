// A game in real time, with floating-point physics and trigonometry.

/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} State
 * @property {Point & {vx: number, vy: number, angle: number}} ship
 * @property {number} turn -1, 0 or 1
 * @property {number} thrust 0 or 1
 * @property {Point} star
 * @property {{radius: number, angle: number}[]} comets each on its own orbit round the middle
 * @property {number} stars
 * @property {number} ticksLeft
 */

const SIDE = 400;
const TICK_MS = 33;

/** @param {number} radius @param {number} angle */
const onOrbit = (radius, angle) => ({
  x: SIDE / 2 + radius * Math.cos(angle),
  y: SIDE / 2 + radius * Math.sin(angle),
});

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

const newStar = () => onOrbit(40 + 140 * Math.random(), 2 * Math.PI * Math.random());

/** @param {State} state */
function fly({ ship, turn, thrust }) {
  ship.angle += 0.14 * turn;
  ship.vx = 0.97 * ship.vx + 0.24 * thrust * Math.cos(ship.angle);
  ship.vy = 0.97 * ship.vy + 0.24 * thrust * Math.sin(ship.angle);
  ship.x += ship.vx;
  ship.y += ship.vy;
  if (ship.x < 0 || ship.x > SIDE) ship.vx = Math.abs(ship.vx) * Math.sign(SIDE / 2 - ship.x);
  if (ship.y < 0 || ship.y > SIDE) ship.vy = Math.abs(ship.vy) * Math.sign(SIDE / 2 - ship.y);
}

/** @type {import("../../../server/cli/template/tickproof").Rules<State>} */
export default {
  id: "comet",
  title: "Comet Run",
  howTo: "Gather stars for a minute, and keep clear of the comets.",
  measure: { unit: "stars" },
  config: { comets: 2 },
  ranges: { comets: [0, 6] },
  presets: { classic: {}, crowded: { comets: 5 } },
  verbs: { turn: [[-1, 1]], thrust: [[0, 1]] },
  tickMs: TICK_MS,

  init: ({ config }) => ({
    ship: { x: SIDE / 2, y: SIDE / 2, vx: 0, vy: 0, angle: -Math.PI / 2 },
    turn: 0,
    thrust: 0,
    star: newStar(),
    comets: Array.from({ length: config.comets }, (_, i) => ({
      radius: 70 + (120 * (i + 0.5)) / config.comets,
      angle: 2 * Math.PI * Math.random(),
    })),
    stars: 0,
    ticksLeft: Math.round(60_000 / TICK_MS),
  }),

  act(state, [verb, value]) {
    if (verb === "turn") state.turn = value;
    else state.thrust = value;
  },

  tick(state, { emit }) {
    state.ticksLeft--;
    fly(state);
    if (distance(state.ship, state.star) < 18) {
      state.stars++;
      state.star = newStar();
      emit("star");
    }
    for (const comet of state.comets) {
      // Nearer orbits are faster, as Kepler has it.
      comet.angle += 25 / comet.radius ** 1.5;
      if (distance(state.ship, onOrbit(comet.radius, comet.angle)) > 13) continue;
      state.ticksLeft = 0;
      emit("crash");
    }
  },

  over: ({ ticksLeft }) => ticksLeft === 0,
  score: ({ stars }) => stars,

  bot({ ship, star, turn, thrust }) {
    const heading = Math.atan2(star.y - ship.y - 9 * ship.vy, star.x - ship.x - 9 * ship.vx);
    const off = Math.atan2(Math.sin(heading - ship.angle), Math.cos(heading - ship.angle));
    const wantedTurn = Math.abs(off) < 0.15 ? 0 : Math.sign(off);
    const wantedThrust = Math.abs(off) < 0.6 ? 1 : 0;
    if (wantedTurn !== turn) return ["turn", wantedTurn];
    return wantedThrust !== thrust && ["thrust", wantedThrust];
  },
};
