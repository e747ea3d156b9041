// The two lines that say what to do next. They teach the game in place.

import { counted } from "../../format/figures.js";
import { countsOf, LARGEST_GANG, RANGES } from "./model.js";
import { tokensText } from "./story.js";

/** @import { Lore } from "./lore.js" */
/** @import { Intent, Run, Step } from "./types.js" */

/**
 * @param {Run} run
 * @param {Lore} lore
 * @param {Intent | undefined} intent absent for someone who only watches
 */
export function advice(run, lore, intent) {
  if (!intent) {
    return run.phase === "hire"
      ? "Each round, one of three gunhands may join the gang."
      : "In the duel each line of three in this crate fires, and what falls into line fires next.";
  }
  return intent.notice || (run.phase === "hire" ? onHiring : onPacking)(run, lore, intent);
}

/** @type {(run: Run, lore: Lore, intent: Intent) => string} */
function onHiring(run, lore, { recruit }) {
  if (recruit !== null) {
    const { name, about } = lore.members(run.offer)[recruit];
    return `Who leaves to make room for the ${name}? ${about}`;
  }
  if (run.gang.length === LARGEST_GANG) {
    return "Your gang is full. Pick a gunhand to take someone’s place, or keep the gang you have.";
  }
  if (run.preparing) {
    return "One gunhand, one duel. Your rival has the same crate, and the same three on offer.";
  }
  const goal = `Win ${counted(lore.config.wins, "duel")} before you lose ${lore.config.losses}.`;
  return run.round === 1
    ? `${goal} Lines of tokens do the shooting, and the gang with more nerve left wins.`
    : "A fresh crate and a new rival. Hire a gunhand who suits your tokens, or spoils theirs.";
}

/** @type {(run: Run, lore: Lore, intent: Intent) => string} */
function onPacking(run, lore, { picked, range, choices, hover, focus }) {
  const left = run.swapsAllowed - run.swaps.length;
  if (picked) {
    const about = lore.aboutToken(run.gang, run.crate[picked[1]][picked[0]]);
    return `${about} Now pick a neighbour to swap it with.`;
  }
  const pointed = choices.find(({ id }) => id === (hover ?? focus));
  if (pointed?.tip && !pointed.chosen) return pointed.tip;
  if (left === 0 && range !== null) {
    if (run.preparing)
      return "All set. Seal it, and nobody sees your setup until the duel is fought.";
    return "All set. After “Hands off!” the crate fights for nine beats, and more nerve left wins.";
  }
  if (left === 0)
    return "Now call a range. Each card shows damage per token, and what your chain deals there.";
  if (run.swaps.length === 0) {
    return "Swap neighbours to line up three. Swaps need not match: nothing clears until the duel.";
  }
  return run.preview?.[0]?.deed === "fire"
    ? "The lit tokens fire first. What then falls into line fires next, and harder: a chain."
    : "No line yet, so your gang would lose its first beat to a reload. Swap on, or undo for free.";
}

/**
 * @param {Step} step
 * @param {number} index
 * @param {number} range
 * @param {Lore} lore
 */
export function aboutStep(step, index, range, lore) {
  const when = `Step ${index + 1}:`;
  if (step.deed === "open")
    return `${when} no swap makes a line, so the beat goes on opening a fresh crate.`;
  if (step.deed === "reload")
    return `${when} no line, so your gang spends the beat on a swap of its own.`;
  const healing = step.healing[range] > 0 ? `, and up to ${step.healing[range]} nerve back` : "";
  const volley = `${tokensText(countsOf(step), lore)} at ×${step.multiplier[range]}`;
  return `${when} ${volley}, for ${step.damage[range]} damage at ${RANGES[range]} range${healing}.`;
}
