// The board as the events describe it. Nothing here decides a slide, a merge or a new tile.

/** @import { Folding } from "../../timeline/scene.js" */

/**
 * A tile says where it came from, so that it can be drawn on its way. It is never changed.
 * @typedef {object} Tile
 * @property {number} value
 * @property {number} bornAt when it appeared or was merged
 * @property {Tile[]} parts the two that it was merged from
 * @property {{at: number, dx: number, dy: number}[]} slides its latest, in cells
 */

/** @typedef {{at: number, x: number, y: number, value: number}} Merge */

/**
 * @typedef {object} Board
 * @property {number} size
 * @property {(Tile | null)[]} cells row by row
 * @property {{at: number, merges: Merge[]}[]} recent the latest moves, oldest first
 * @property {number} score
 * @property {number} moves
 * @property {boolean} won
 * @property {number} wonAt -Infinity unless the event itself was seen
 * @property {boolean} stuck
 */

/** In the order of the `slid` event's numbers. */
export const DIRECTIONS = ["up", "down", "left", "right"];
/**
 * How many moves are kept for drawing, which is more than anybody makes while the first is still on
 * screen.
 */
const MOVES_KEPT = 8;

/** @type {(value: number, bornAt: number) => Tile} */
const tileOf = (value, bornAt) => ({ value, bornAt, parts: [], slides: [] });

/** @type {Folding<Board>} */
export const folding = {
  fromView: ({ board, score, moves, won, stuck }) => ({
    size: board.length,
    cells: board
      .flat()
      .map((/** @type {number} */ value) => (value ? tileOf(value, -Infinity) : null)),
    recent: [],
    score,
    moves,
    won,
    wonAt: -Infinity,
    stuck,
  }),

  copy: (board) => ({ ...board, cells: [...board.cells] }),

  apply(board, [t, name, ...args]) {
    switch (name) {
      case "slid":
        board.moves = args[1];
        board.recent = [...board.recent.slice(1 - MOVES_KEPT), { at: t, merges: [] }];
        slide(board, args.slice(2), t);
        break;
      case "merged": {
        const [x, y, value, score] = args;
        const parts = board.cells[y * board.size + x]?.parts ?? [];
        board.cells[y * board.size + x] = { ...tileOf(value, t), parts };
        const merges = [...mergesOf(board), { at: t, x, y, value }];
        board.recent = [...board.recent.slice(0, -1), { at: t, merges }];
        board.score = score;
        break;
      }
      case "appeared":
        board.cells[args[1] * board.size + args[0]] = tileOf(args[2], t);
        break;
      case "won":
        board.won = true;
        board.wonAt = t;
        break;
      case "stuck":
        board.stuck = true;
        break;
    }
  },
};

/**
 * @param {Board} board
 * @param {number[]} paths from x, from y, to x and to y of each tile
 * @param {number} at
 */
function slide({ cells, size }, paths, at) {
  /** @type {[to: number, Tile][]} */
  const lifted = [];
  for (let next = 0; next < paths.length; next += 4) {
    const [fromX, fromY, x, y] = paths.slice(next, next + 4);
    const tile = cells[fromY * size + fromX];
    if (!tile) continue;
    cells[fromY * size + fromX] = null;
    const slides = [...tile.slides.slice(1 - MOVES_KEPT), { at, dx: x - fromX, dy: y - fromY }];
    lifted.push([y * size + x, { ...tile, slides }]);
  }
  for (const [to, tile] of lifted) {
    const met = cells[to];
    // Two tiles share the cell until `merged` says what they became.
    cells[to] = met ? { ...tile, parts: [met, tile].map(asPart) } : tile;
  }
}

/**
 * Forgets a tile's own parts, or it would come to hold every tile that went into it.
 * @param {Tile} tile
 * @returns {Tile}
 */
const asPart = (tile) => (tile.parts.length > 0 ? { ...tile, parts: [], bornAt: -Infinity } : tile);

/**
 * The merges of the last move.
 * @param {Board} board
 */
export const mergesOf = ({ recent }) => recent.at(-1)?.merges ?? [];

/**
 * The values, with 0 for an empty cell.
 * @param {Board} board
 */
export const rowsOf = ({ cells, size }) =>
  Array.from({ length: size }, (_, y) =>
    cells.slice(y * size, (y + 1) * size).map((tile) => tile?.value ?? 0),
  );

/** @param {Board} board */
export const topTile = ({ cells }) => Math.max(...cells.map((tile) => tile?.value ?? 0));

/** @param {number} goal a config's, which need not be a number that a tile can have */
export const winningTile = (goal) => 2 ** Math.ceil(Math.log2(goal));
