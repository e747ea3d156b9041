// Gem Swap as the events describe it. Nothing here finds a match or judges a swap.

/** @import { Folding } from "../../timeline/scene.js" */

/** @typedef {readonly [x: number, y: number]} Cell */
/** @typedef {readonly [x1: number, y1: number, x2: number, y2: number]} Swap */

/**
 * Gems are replaced and never changed, so copies of a model can share them.
 * @typedef {object} Gem
 * @property {number} id stays with it while it moves
 * @property {number} colour
 * @property {boolean} cross
 * @property {number} [madeAt] when a match left it behind
 * @property {{by: "swap" | "fall" | "shuffle", from: Cell, at: number}} [came] its latest journey
 */

/** @typedef {{cell: Cell, wild: boolean}} Blast */

/**
 * One level of a cascade.
 * @typedef {object} Clearing
 * @property {number} at
 * @property {number} level
 * @property {number} multiplier
 * @property {number} points
 * @property {{cell: Cell, gem: Gem}[]} gone
 * @property {Blast[]} blasts
 * @property {Cell[]} made where it left specials
 */

/**
 * @typedef {object} Gems
 * @property {number} width
 * @property {number} height
 * @property {(Gem | null)[]} cells row by row
 * @property {number} nextId
 * @property {number} score
 * @property {number | null} movesLeft
 * @property {number} movesMade
 * @property {number} level
 * @property {number} deepest
 * @property {boolean} settled
 * @property {Swap | null} hint
 * @property {Blast[]} fuses the specials that go off in the next level
 * @property {Clearing[]} clearings the levels of the latest move
 * @property {number} shuffledAt
 */

export const WILD = -1;

/** @type {(gems: Gems, cell: Cell) => number} */
const indexOf = ({ width }, [x, y]) => y * width + x;

/** @type {(gems: Gems, index: number) => Cell} */
export const cellOf = ({ width }, index) => [index % width, Math.floor(index / width)];

/** @type {(gems: Gems, cell: Cell) => Gem | null} null outside the board */
export const gemAt = (gems, cell) =>
  cell[0] >= 0 && cell[0] < gems.width ? (gems.cells[indexOf(gems, cell)] ?? null) : null;

/** @type {(a: Cell, b: Cell) => number} */
export const stepsBetween = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

/** @type {(flat: readonly number[]) => Cell[]} from x, y, x, y… */
export const cellsIn = (flat) => flat.flatMap((x, at) => (at % 2 ? [] : [[x, flat[at + 1]]]));

/** @type {Folding<Gems>} */
export const folding = {
  fromView(view) {
    /** @type {number[]} */
    const colours = view.board.flat();
    /** @type {Gems} */
    const gems = {
      width: view.board[0].length,
      height: view.board.length,
      cells: colours.map((colour, id) => ({ id, colour, cross: false })),
      nextId: colours.length,
      score: view.score,
      movesLeft: view.moves_left,
      movesMade: view.moves_made,
      level: view.level,
      deepest: view.deepest,
      settled: view.settled,
      hint: view.hint,
      fuses: [],
      clearings: [],
      shuffledAt: -Infinity,
    };
    for (const { at, kind } of view.specials) amend(gems, at, { cross: kind === "cross" });
    return gems;
  },

  copy: (gems) => ({ ...gems, cells: [...gems.cells] }),

  apply(gems, [t, name, ...args]) {
    if (Object.hasOwn(FOLDS, name)) FOLDS[name](gems, t, args);
  },
};

/** @type {Record<string, (gems: Gems, t: number, args: number[]) => void>} by event */
const FOLDS = {
  swapped(gems, at, [x1, y1, x2, y2, movesMade]) {
    const [a, b] = cellsIn([x1, y1, x2, y2]);
    [gems.cells[indexOf(gems, a)], gems.cells[indexOf(gems, b)]] = [gemAt(gems, b), gemAt(gems, a)];
    forgetMotion(gems);
    amend(gems, a, { came: { by: "swap", from: b, at } });
    amend(gems, b, { came: { by: "swap", from: a, at } });
    if (gems.movesLeft !== null) gems.movesLeft -= movesMade - gems.movesMade;
    Object.assign(gems, { movesMade, settled: false, hint: null });
  },

  fired(gems, _, [x, y, wild]) {
    gems.fuses = [...gems.fuses, { cell: [x, y], wild: wild === 1 }];
  },

  cleared(gems, at, [level, multiplier, points, score, ...cells]) {
    const gone = cellsIn(cells).flatMap((cell) => {
      const gem = gemAt(gems, cell);
      gems.cells[indexOf(gems, cell)] = null;
      return gem ? [{ cell, gem }] : [];
    });
    const clearing = { at, level, multiplier, points, gone, blasts: gems.fuses, made: [] };
    gems.clearings = [...gems.clearings, clearing];
    Object.assign(gems, { level, score, deepest: Math.max(gems.deepest, level), fuses: [] });
  },

  made(gems, madeAt, [x, y, colour]) {
    const gem = { id: gems.nextId++, colour, cross: colour !== WILD, madeAt };
    gems.cells[indexOf(gems, [x, y])] = gem;
    gems.clearings = gems.clearings.map((each) =>
      each.at === madeAt ? { ...each, made: [...each.made, [x, y]] } : each,
    );
  },

  fell(gems, at, falls) {
    const before = folding.copy(gems);
    for (let next = 0; next < falls.length; next += 4) {
      const [x, fromY, toY, colour] = falls.slice(next, next + 4);
      const gem = gemAt(before, [x, fromY]) ?? { id: gems.nextId++, colour, cross: false };
      gems.cells[indexOf(gems, [x, toY])] = { ...gem, came: { by: "fall", from: [x, fromY], at } };
    }
  },

  shuffled(gems, at, args) {
    // The event does not say which gem went where, so any of the right colour will do. They are
    // taken from the far end, which makes most of them travel.
    const spare = gems.cells.map((gem, index) => ({ colour: gem?.colour, index })).reverse();
    gems.cells = args.slice(0, gems.cells.length).map((colour, index) => {
      const found = spare.findIndex((each) => each.colour === colour);
      const from = cellOf(gems, found < 0 ? index : spare.splice(found, 1)[0].index);
      return { id: gems.nextId++, colour, cross: false, came: { by: "shuffle", from, at } };
    });
    for (const cell of cellsIn(args.slice(gems.cells.length))) amend(gems, cell, { cross: true });
    gems.shuffledAt = at;
  },

  settled(gems) {
    Object.assign(gems, { level: 0, settled: true });
  },

  hinted(gems, _, [x1, y1, x2, y2]) {
    forgetMotion(gems);
    gems.hint = [x1, y1, x2, y2];
  },
};

/**
 * @param {Gems} gems
 * @param {Cell} cell
 * @param {Partial<Gem>} change
 */
function amend(gems, cell, change) {
  const gem = gemAt(gems, cell);
  if (gem) gems.cells[indexOf(gems, cell)] = { ...gem, ...change };
}

/**
 * An action can set the clock on screen back, and the last move would then fade a second time.
 * @param {Gems} gems
 */
function forgetMotion(gems) {
  gems.cells = gems.cells.map((gem) => gem && { id: gem.id, colour: gem.colour, cross: gem.cross });
  gems.clearings = [];
  gems.shuffledAt = -Infinity;
}
