// Memory as the events describe it. A card has no face until the server has flipped it.

/** @import { Folding } from "../../timeline/scene.js" */

/**
 * @typedef {object} Card
 * @property {number | null} face kept after it turns back, for the first half of that turn
 * @property {boolean} up
 * @property {number} turnedAt
 * @property {number | null} pairedAt
 */

/**
 * Cards are counted row by row.
 * @typedef {object} Memory
 * @property {number} width
 * @property {number} height
 * @property {Card[]} cards
 * @property {number[]} open up and not paired; two of them are a miss
 * @property {number} moves
 * @property {number} pairsLeft
 * @property {number | null} startedAt
 * @property {number | null} wonAt
 */

/** @type {Folding<Memory>} */
export const folding = {
  fromView(view) {
    /** @type {(number | null)[][]} */
    const rows = view.cards;
    const width = rows[0].length;
    const open = view.open.map((/** @type {number[]} */ [x, y]) => y * width + x);
    const cards = rows.flat().map((face, place) => ({
      face,
      up: face !== null,
      turnedAt: -Infinity,
      pairedAt: face === null || open.includes(place) ? null : -Infinity,
    }));
    const times = { startedAt: view.started_at, wonAt: view.won_at };
    const counts = { moves: view.moves, pairsLeft: view.pairs_left };
    return { width, height: rows.length, cards, open, ...counts, ...times };
  },

  copy: (memory) => ({ ...memory, cards: memory.cards.map((card) => ({ ...card })) }),

  apply(memory, [t, name, ...args]) {
    const places = [0, 2].map((at) => args[at + 1] * memory.width + args[at]);
    const cards = places.map((place) => memory.cards[place]);
    switch (name) {
      case "flipped":
        Object.assign(cards[0], { face: args[2], up: true, turnedAt: t });
        memory.open = [...memory.open, places[0]];
        memory.startedAt ??= t;
        break;
      case "matched":
        for (const card of cards) card.pairedAt = t;
        memory.open = [];
        memory.moves = args[4];
        memory.pairsLeft--;
        break;
      case "missed":
        memory.moves = args[4];
        break;
      case "hidden":
        for (const card of cards) Object.assign(card, { up: false, turnedAt: t });
        memory.open = [];
        break;
      case "won":
        memory.wonAt = t;
        break;
    }
  },
};

/**
 * The timer, which runs from the first flip to the last pair.
 * @param {Memory} memory
 * @param {number} t
 */
export const elapsedMs = ({ startedAt, wonAt }, t) =>
  startedAt === null ? 0 : Math.max((wonAt ?? t) - startedAt, 0);
