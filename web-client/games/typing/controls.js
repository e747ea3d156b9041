import { belongsToControl } from "../../parts/keys.js";
import { Field, isComposingKey } from "./field.js";
import { folding } from "./model.js";
import { Transcript } from "./transcript.js";
import { NO_PASTING } from "./wording.js";

/** @import { LiveRun } from "../../live/live-run.js" */
/** @import { Controls } from "../../parts/types.js" */
/** @import { Action } from "../../protocol/messages.js" */
/** @import { Typing } from "./model.js" */

const LONGEST_TOOK_MS = 3_600_000;
/** How long one character takes at one word a minute. */
const CHARACTER_MS = 12_000;

/**
 * What the page knows before the server does.
 * @typedef {object} Intent
 * @property {Transcript | null} transcript while a run takes text
 * @property {boolean} focused
 * @property {number} pastedAt local time
 */

/**
 * @param {Controls} controls
 * @returns {Intent}
 */
export const attachControls = (controls) => new Typist(controls);

class Typist {
  /** @type {Transcript | null} */
  transcript = null;
  pastedAt = -Infinity;
  #controls;
  #field;
  /** @type {LiveRun | null} */
  #run = null;
  #entered = false;
  /** @type {string | null} the field's text at an Enter that has not been sent yet */
  #finalText = null;
  /** @type {number | null} by `#now` */
  #firstKeyAt = null;
  /** @type {number | null} when the server was first seen to have a key, by `#now` */
  #heardAt = null;
  /** @type {number | null} for an Enter that is still to be sent: the least time that can rank */
  #holdEnterMs = null;

  /** @param {Controls} controls */
  constructor(controls) {
    this.#controls = controls;
    this.#field = new Field(controls.stage, controls.canvas, () => this.#send());
    const { element } = this.#field;
    controls.onScene(() => this.#send());
    addEventListener("keydown", (event) => this.#press(event), { capture: true });
    element.addEventListener("beforeinput", (event) => {
      // Some phone keyboards report Enter only as the line break that it would make.
      const isEnter = /^insert(LineBreak|Paragraph)/.test(event.inputType);
      if (isEnter || event.inputType.startsWith("history")) event.preventDefault();
      if (isEnter) this.#enter();
      if (/^insertFrom(Paste|Drop|Yank)/.test(event.inputType)) this.#refusePaste(event);
    });
    for (const type of ["paste", "drop"]) {
      element.addEventListener(type, (event) => this.#refusePaste(event));
    }
  }

  get focused() {
    return this.#field.focused;
  }

  /** Local time, less the server's downtime. */
  get #now() {
    return performance.now() - (this.#run?.stoodMs ?? 0);
  }

  /** Opens the field for a new run, and closes it after one. A reconnection keeps it open. */
  #followRun() {
    const run = this.#controls.run();
    // The first key was lost with the link, so the run waits for another.
    const undone = run?.state === "held" && this.transcript?.started;
    if (run?.seat && (run !== this.#run || undone)) {
      this.#run = run;
      this.#entered = run.pending.some(({ act }) => act[0] === "enter");
      this.#firstKeyAt = this.#heardAt = this.#holdEnterMs = this.#finalText = null;
      const typing = folding.copy(/** @type {Typing} */ (run.modelAt(run.heardUpTo)));
      // The page before this one may have left keys that the server has yet to answer.
      for (const [verb, code] of run.pending.map(({ act }) => act)) {
        if (verb === "char") typing.typed.push(String.fromCodePoint(code));
        if (verb === "backspace") typing.typed.pop();
        typing.startedAt ??= 0;
      }
      const sentence = typing.sentence.join("");
      this.transcript = new Transcript(typing);
      const wasFocused = this.focused;
      this.#field.open(sentence, typing.typed.join(""));
      // A field that takes focus has the sentence read out with it.
      if (wasFocused || !this.focused) this.#controls.say(`Type this: ${sentence}`);
    } else if (!run && this.transcript && this.#run?.state === "closed") {
      this.transcript = null;
      this.#field.close();
    }
    return run;
  }

  #send() {
    const run = this.#followRun();
    const { transcript } = this;
    if (!run || !transcript) return;
    const { element, composing } = this.#field;
    const text = this.#finalText ?? element.value;
    const actions = this.#entered ? [] : transcript.read(text, composing);
    this.#field.hold(transcript.typed.join(""));
    // A run that waited too long is gone. The next has another sentence, which this key is not for.
    if (run.state === "closed" && actions.length > 0) this.#controls.go();
    else for (const action of actions) this.#act(action);
    if (this.#finalText !== null && transcript.started && !this.#entered) this.#stopClock(run);
    this.#finalText = null;
    if (run.pending.length < run.inputCount) this.#heardAt ??= this.#now;
    this.#releaseEnter();
  }

  /** @param {Action} action */
  #act(action) {
    this.#firstKeyAt ??= this.#now;
    this.#controls.act(action);
  }

  /** While the link is down, an Enter waits for it, as the text in the field does. */
  #enter() {
    this.#followRun();
    this.#finalText ??= this.#field.element.value;
    this.#send();
  }

  /** @param {LiveRun} run */
  #stopClock(run) {
    this.#entered = true;
    // If the first key was held up on its way, the server's clock started late.
    const tookMs = Math.max(this.#now - (this.#firstKeyAt ?? Infinity), 0);
    this.#act(["took", Math.min(Math.round(tookMs), LONGEST_TOOK_MS)]);
    const { typed, sentence } = /** @type {Transcript} */ (this.transcript);
    const leastMs = (typed.length * CHARACTER_MS) / (run.seat?.config.top_wpm ?? Infinity);
    const canRank = typed.length === sentence.length && tookMs >= leastMs;
    this.#holdEnterMs = canRank ? leastMs : 0;
  }

  /** Keys that a stall delivers all at once would be too fast by the server's clock. */
  #releaseEnter() {
    const countedMs = this.#now - (this.#heardAt ?? Infinity);
    if (this.#holdEnterMs === null || Math.max(countedMs, 0) < this.#holdEnterMs) return;
    this.#holdEnterMs = null;
    this.#act(["enter"]);
  }

  /** @param {Event} event */
  #refusePaste(event) {
    event.preventDefault();
    this.pastedAt = performance.now();
    this.#controls.say(NO_PASTING);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    // This key may have come before the first picture of a new run.
    this.#followRun();
    const { transcript } = this;
    // An untrusted event is the copy that `#passToPage` made, and is left alone.
    if (!transcript || !event.isTrusted) return;
    const inField = event.target === this.#field.element;
    if (inField ? isComposingKey(event) : belongsToControl(event)) return;

    if (isPageKey(event, transcript)) {
      if (inField) this.#passToPage(event);
    } else if (event.key === "Enter") {
      if (event.target instanceof Element && event.target.closest("a, button")) return;
      event.preventDefault();
      if (!event.repeat) this.#enter();
    } else if (!inField && isForText(event)) {
      // The key's character goes to whatever has focus once this event is over.
      this.#field.focus();
      event.stopPropagation();
    }
  }

  /**
   * Sends the page a copy of a key event, as the page ignores keys pressed in a text field.
   * @param {KeyboardEvent} event
   */
  #passToPage(event) {
    const { key, code, repeat } = event;
    event.preventDefault();
    const copy = new KeyboardEvent("keydown", { key, code, repeat, bubbles: true });
    this.#controls.stage.dispatchEvent(copy);
  }
}

/**
 * Backquote's place has a letter or an accent on many layouts, and the sentence may need that.
 * @param {KeyboardEvent} event
 * @param {Transcript} transcript
 */
function isPageKey({ code, key, shiftKey, ctrlKey, altKey, metaKey }, { sentence, started }) {
  if (shiftKey || ctrlKey || altKey || metaKey) return false;
  if (code === "Space") return !started && sentence[0] !== " ";
  if (code !== "Backquote") return code === "Escape";
  return key === "Dead" ? sentence.every((each) => each <= "~") : !sentence.includes(key);
}

/**
 * Characters, what makes or erases them, and pasting, which the field explains. Windows reports
 * AltGr as Ctrl and Alt.
 * @param {KeyboardEvent} event
 */
function isForText({ key, ctrlKey, altKey, metaKey }) {
  if (["Backspace", "Dead", "Process"].includes(key)) return true;
  return [...key].length === 1 && (key === "v" || !(metaKey || (ctrlKey && !altKey)));
}
