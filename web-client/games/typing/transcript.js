// Turns whatever a text field holds into actions. Keys are never read for their text, which is
// why dead keys, input methods and phone keyboards need no cases of their own.

/** @import { Action } from "../../protocol/messages.js" */

/** Keyboards put one of these for another unasked, and most can type only one of each set. */
const LOOKALIKES = ["'‘’", '"“”„', "-–—", " \u00a0\u202f\u3000"];
const NOT_TEXT = /[\p{Cc}\p{Cs}]/u;

/** Stands for a letter that was left out. */
const GAP = "·";

/**
 * How many letters short of its end a word was left, or −1 for one too many, once what follows
 * shows it. Otherwise one slip would make the whole rest of the sentence wrong.
 * @param {string[]} coming what was typed from here on
 * @param {string[]} wanted the sentence from here on
 */
function slipIn([character, next], wanted) {
  if (character === wanted[0] || next === undefined || next === wanted[1]) return 0;
  if (wanted[0] === " ") return next === " " ? -1 : 0;
  const missing = wanted.indexOf(" ");
  return character === " " && missing <= 2 && missing > 0 && next === wanted[missing + 1]
    ? missing
    : 0;
}

/**
 * The text that the player meant, by code point.
 * @param {string} value
 * @param {string[]} sentence
 */
function tidy(value, sentence) {
  /** @type {string[]} */
  const text = [];
  const whole = sentence.join("");
  const form = whole === whole.normalize("NFC") ? "NFC" : "NFD";
  const given = [...value.normalize(form)].filter((character) => !NOT_TEXT.test(character));
  given.forEach((character, index) => {
    const slip = slipIn(
      given.slice(index, index + 2),
      sentence.slice(text.length, text.length + 4),
    );
    if (slip < 0) return;
    text.push(...GAP.repeat(slip));
    const wanted = sentence[text.length];
    const alike = LOOKALIKES.some((set) => set.includes(character) && set.includes(wanted));
    // Space is also the key that restarts, and may be pressed once too often.
    const leadingSpace = character === " " && text.length === 0 && !alike;
    if (wanted !== undefined && !leadingSpace) text.push(alike ? wanted : character);
  });
  return text;
}

/** @type {(character: string) => Action} */
const charAction = (character) => ["char", character.codePointAt(0) ?? 0];

/** What one run has been told of the field. */
export class Transcript {
  /** @type {string[]} the rest of an unfinished composition, which is neither right nor wrong */
  draft = [];

  /** @param {Pick<import("./model.js").Typing, "sentence" | "typed" | "startedAt">} typing */
  constructor({ sentence, typed, startedAt }) {
    this.sentence = sentence;
    this.typed = [...typed];
    this.started = startedAt !== null;
  }

  /**
   * @param {string} value the field's
   * @param {boolean} composing
   * @returns {Action[]} those that bring the run up to date
   */
  read(value, composing) {
    const { sentence, typed: before } = this;
    const text = tidy(value, sentence);
    // Android composes every word, so letters that are right already do not wait for its end.
    const open = text.findIndex((each, at) => each !== before[at] && each !== sentence[at]);
    this.draft = composing && open >= 0 ? text.splice(open) : [];
    this.typed = text;

    let kept = 0;
    while (kept < text.length && text[kept] === before[kept]) kept++;
    /** @type {Action[]} */
    const actions = before.slice(kept).map(() => ["backspace"]);
    actions.push(...text.slice(kept).map(charAction));
    // Only a character starts the clock. One that is taken back at once does nothing else.
    if (!this.started && actions.length === 0 && this.draft.length > 0) {
      actions.push(charAction(sentence[0]), ["backspace"]);
    }
    this.started ||= actions.length > 0;
    return actions;
  }
}
