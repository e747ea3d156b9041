// A duel in plain sentences: what each beat did, and why it ended as it did.

import { capitalised, counted } from "../../format/figures.js";
import { BEATS_PER_RANGE, DUST, fellShort, GUNS, RANGES, sum, WHISKEY } from "./model.js";

/** @import { Lore } from "./lore.js" */
/** @import { Duel, Run, Turn } from "./types.js" */

/** @typedef {{name: string, who: string, whose: string}} Voice */

const YOU = { name: "You", who: "you", whose: "your" };
const PLAYER = { name: "Player", who: "the player", whose: "the player’s" };
const RIVAL = { name: "Rival", who: "the rival", whose: "the rival’s" };
const STRANGERS = ["West", "East"];
const LONGEST_NAME = 14;
/** About what a beat of shooting is worth, as a share of full nerve, to weigh reasons by. */
const BEAT_SHARE = 0.08;

/**
 * What to call each side.
 * @param {Run} run
 * @param {boolean} playing whether the reader is the player
 * @param {string[]} [names] by side, where the page knows who they are
 * @returns {Voice[]}
 */
export function voicesOf(run, playing, names) {
  if (run.single) return (names?.map(shortened) ?? STRANGERS).map(voiceOf);
  return [playing ? YOU : PLAYER, names ? voiceOf(shortened(names[1])) : RIVAL];
}

/** @type {(name: string) => Voice} */
const voiceOf = (name) => ({ name, who: name, whose: `${name}’s` });

/**
 * Isolated, so that a name written from the right leaves its sentence in order.
 * @param {string} name
 */
function shortened(name) {
  const letters = [...name];
  const kept =
    letters.length > LONGEST_NAME ? [...letters.slice(0, LONGEST_NAME - 1), "…"] : letters;
  return `\u2068${kept.join("").replaceAll(" ", "\u00a0")}\u2069`;
}

/** @type {(run: Run, lore: Lore) => string} as "Scout, 2 swaps, far range" */
export function sideText(run, lore) {
  const gang = lore.members(run.gang).map(({ name }) => name);
  return [...gang, counted(run.swaps.length, "swap"), `${run.called} range`].join(", ");
}

/**
 * @param {Duel} duel
 * @param {number} side
 */
export function totalsOf(duel, side) {
  const turns = duel.beats.map((beat) => beat[side]);
  return {
    dealt: sum(turns.map(({ dealt }) => dealt)),
    blocked: sum(turns.map(({ blocked }) => blocked)),
    healed: sum(turns.map(({ healed }) => healed)),
    reloads: turns.filter(({ deed }) => deed === "reload" || deed === "open").length,
    short: turns.filter(fellShort).length,
    chain: longestChain(turns),
  };
}

/** @param {Turn[]} turns */
function longestChain(turns) {
  let length = 0;
  return Math.max(0, ...turns.map(({ deed }) => (length = deed === "fire" ? length + 1 : 0)));
}

/**
 * @param {Run} run
 * @param {Duel} duel
 * @param {Lore} lore
 * @param {Voice[]} voices
 * @returns {{winner: number | null, headline: string, how: string, why: string}}
 */
export function verdictOf(run, duel, lore, voices) {
  const margin = run.results[run.results.length - 1];
  const winner = run.single ? duel.winner : Number(margin < 0);
  const level = `${levelWhy(run, duel)} ${sentences(healing(duel, lore, voices))}`.trim();
  if (winner === null) {
    return { winner, headline: "Dead heat", how: "Nothing between them", why: level };
  }
  const headline =
    voices[0] === YOU ? ["You win", "You lose"][winner] : `${voices[winner].name} wins`;
  if (margin === 0) return { winner, headline, how: "Level on nerve", why: level };

  const how =
    duel.nerve[1 - winner] === 0
      ? `${voices[1 - winner].name} ran out of nerve, beat ${duel.beats.length}`
      : `Nerve: ${voices.map(({ name }, side) => `${name} ${duel.nerve[side]}`).join(", ")}`;
  const why = [shooting(duel, winner, lore, voices), edge(duel, winner, lore, voices)];
  return { winner, headline, how, why: why.join(" ").trim() };
}

/** @type {(run: Run, duel: Duel) => string} */
function levelWhy(run, duel) {
  const [west, east] = [0, 1].map((side) => totalsOf(duel, side).dealt);
  const level = `Both gangs ended on ${duel.nerve[0]} nerve`;
  if (!run.single) return `${level}, and in a run a tie counts as a win.`;
  if (duel.winner === null) return `${level}, and neither ever led in damage.`;
  if (west === east) return `${level} and dealt ${west}, so the first to lead in damage wins.`;
  return `${level}, so damage decides: ${Math.max(west, east)} to ${Math.min(west, east)}.`;
}

/** @type {(duel: Duel, winner: number, lore: Lore, voices: Voice[]) => string} */
function shooting(duel, winner, lore, voices) {
  const [won, lost] = [totalsOf(duel, winner), totalsOf(duel, 1 - winner)];
  const tally = `${capitalised(voices[winner].who)} dealt ${won.dealt} and took ${lost.dealt}`;
  const healed = healing(duel, lore, voices);
  if (won.dealt <= lost.dealt) return `${tally}, but ${healed}.`;
  const turns = duel.beats.map((beat) => beat[winner]);
  const best = turns.reduce((most, turn) => (turn.dealt > most.dealt ? turn : most));
  const guns = GUNS.filter((gun) => best.tokens[gun] > 0);
  const volley = `×${best.multiplier} ${guns.length === 1 ? lore.tokenName(guns[0]) : "mixed"}`;
  const hit = `A ${volley} volley on beat ${turns.indexOf(best) + 1} hit for ${best.dealt}`;
  return sentences(tally, healed, hit);
}

/**
 * Without it, the damage would not add up to the nerve that is left. It is empty if nobody healed.
 * @type {(duel: Duel, lore: Lore, voices: Voice[]) => string}
 */
function healing(duel, lore, voices) {
  const shares = voices.flatMap(({ who }, side) => {
    const { healed } = totalsOf(duel, side);
    return healed > 0 ? [`${healed} to ${who}`] : [];
  });
  return shares.length > 0 ? `${lore.tokenName(WHISKEY)} restored ${shares.join(" and ")}` : "";
}

/** @param {string[]} clauses */
const sentences = (...clauses) =>
  clauses.flatMap((clause) => (clause ? [`${capitalised(clause)}.`] : [])).join(" ");

/**
 * The largest of the winner's other advantages, if there was one.
 * @type {(duel: Duel, winner: number, lore: Lore, voices: Voice[]) => string}
 */
function edge(duel, winner, lore, voices) {
  const [won, lost] = [totalsOf(duel, winner), totalsOf(duel, 1 - winner)];
  const [victor, loser] = [voices[winner], voices[1 - winner]];
  // A lead of one beat is no reason.
  const beatsWorth = (/** @type {number} */ lead) => (lead - 1) * BEAT_SHARE * lore.config.nerve;
  // Nor is anything that is worth less than a beat, unless the duel was as close as that.
  const least = Math.min(duel.nerve[winner] - duel.nerve[1 - winner], beatsWorth(2));
  /** @type {[weight: number, sentence: string][]} */
  const reasons = [
    [least - 1, ""],
    [lost.chain > 0 ? 0 : Infinity, `${loser.who} never got to fire.`],
    [lost.blocked - won.blocked, `${victor.whose} cover stopped ${lost.blocked} damage.`],
    // The tally has told of healing already.
    [won.dealt > lost.dealt ? won.healed - lost.healed : 0, ""],
    [
      beatsWorth(lost.reloads - won.reloads),
      `${loser.who} lost ${counted(lost.reloads, "beat")} to reloading.`,
    ],
    [
      beatsWorth(lost.short - won.short),
      `${loser.who} fired ${counted(lost.short, "volley")} out of range.`,
    ],
    [
      beatsWorth(won.chain - lost.chain),
      `${victor.whose} longest chain ran ${won.chain} beats, against ${lost.chain}.`,
    ],
  ];
  return capitalised(reasons.reduce((most, each) => (each[0] > most[0] ? each : most))[1]);
}

/** @type {(counts: number[], lore: Lore) => string} as "3 rifle and 4 dust" */
export const tokensText = (counts, lore) =>
  counts
    .flatMap((count, kind) => (count ? [`${count} ${lore.tokenName(kind)}`] : []))
    .join(" and ");

/**
 * A row of the ledger, for a screen reader.
 * @param {Duel} duel
 * @param {number} index
 * @param {Lore} lore
 * @param {Voice[]} voices
 */
export function beatText(duel, index, lore, voices) {
  const turns = duel.beats[index];
  const deeds = turns.map(
    (turn, side) => `${capitalised(voices[side].who)} ${deedText(turn, lore)}.`,
  );
  const range = RANGES[Math.floor(index / BEATS_PER_RANGE)];
  const nerve = `Nerve ${turns[0].nerve} to ${turns[1].nerve}.`;
  return `Beat ${index + 1}, ${range}. ${deeds.join(" ")} ${nerve}`;
}

/** @type {(turn: Turn, lore: Lore) => string} */
function deedText(turn, lore) {
  const { deed, tokens, multiplier, dealt, blocked, healed } = turn;
  if (deed === "wait") return "waited in cover";
  if (deed === "reload") return "reloaded";
  if (deed === "open") return "opened a fresh crate";
  const volley = `${tokensText(tokens, lore)} at ×${multiplier}`;
  return [
    GUNS.some((gun) => tokens[gun] > 0) ? `fired ${volley} for ${dealt} damage` : `used ${volley}`,
    fellShort(turn) && "out of range",
    blocked > 0 && "halved by cover",
    healed > 0 && `restoring ${healed} nerve`,
    tokens[DUST] > 0 && "taking cover",
  ]
    .filter(Boolean)
    .join(", ");
}
