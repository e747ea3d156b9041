// Numbers, times and words as people read them.

/** @import { Scoring } from "../protocol/messages.js" */

/**
 * @param {number} score
 * @param {Scoring} scoring
 */
export function scoreText(score, { scale }) {
  const places = Math.ceil(Math.log10(scale));
  return (score / scale).toFixed(places);
}

/**
 * @param {number} score
 * @param {Scoring} scoring
 */
export function scoreWithUnit(score, scoring) {
  const text = scoreText(score, scoring);
  // Short units such as ms are symbols, and have no singular.
  const unit = text === "1" ? scoring.unit.replace(/(\w{3})s$/, "$1") : scoring.unit;
  return `${text} ${unit}`;
}

/**
 * @param {number} score
 * @param {number | null} other
 * @param {Scoring} scoring
 */
export function beats(score, other, { better }) {
  return other === null || (better === "higher" ? score > other : score < other);
}

/**
 * As 0:07, 12:30 or 1:02:03.
 * @param {number} ms
 */
export function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  /** @param {number} count */
  const two = (count) => String(count % 60).padStart(2, "0");
  const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`;
  return `${lead}:${two(seconds)}`;
}

/** @param {number} count */
export const countText = (count) => count.toLocaleString("en");

/** @type {(count: number, noun: string, plural?: string) => string} as "3 attempts" */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${countText(count)} ${count === 1 ? noun : plural}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} time RFC 3339 */
export const dateText = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
