import { loadStylesheet } from "../../parts/stylesheet.js";
import { el } from "../../shell/dom.js";

loadStylesheet(new URL("typing.css", import.meta.url));

const CARET_KEYS = /^(Arrow|Page|Home|End)/;

/**
 * Whether an input method is using this key. Safari ends a composition before it reports the Enter
 * that did so, and only the old key code tells.
 * @param {KeyboardEvent} event
 */
export const isComposingKey = (event) => event.isComposing || event.keyCode === 229;

/** A real text field, unseen, over the canvas: a tap on the game raises a phone's keyboard. */
export class Field {
  element = el("textarea", {
    class: "typing-field",
    hidden: true,
    "aria-label": "Type the sentence",
    "aria-describedby": "typing-sentence",
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "off",
    spellcheck: "false",
    writingsuggestions: "false",
    enterkeyhint: "go",
  });
  composing = false;
  /** For screen readers. It lies where the canvas has the sentence. */
  #sentence = el("p", { class: "typing-sentence", id: "typing-sentence" });
  #stage;

  /**
   * @param {HTMLElement} stage
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} changed
   */
  constructor(stage, canvas, changed) {
    const { element } = this;
    this.#stage = stage;
    stage.classList.add("typing-stage");
    canvas.after(this.#sentence, element);

    element.addEventListener("input", (event) => {
      this.composing = event instanceof InputEvent && event.isComposing;
      changed();
    });
    element.addEventListener("compositionend", () => {
      this.composing = false;
      changed();
    });
    // The canvas has its caret at the end, so the field's own must stay there.
    element.addEventListener("keydown", (event) => {
      if (CARET_KEYS.test(event.key) && !event.altKey && !isComposingKey(event)) {
        event.preventDefault();
      }
    });
    document.addEventListener("selectionchange", () => this.#caretToEnd());
    visualViewport?.addEventListener("resize", () => {
      if (this.focused) this.#sentence.scrollIntoView({ block: "nearest" });
    });
  }

  get focused() {
    return document.activeElement === this.element;
  }

  focus() {
    this.element.focus({ preventScroll: true });
    this.#caretToEnd();
  }

  /**
   * @param {string} sentence
   * @param {string} typed
   */
  open(sentence, typed) {
    this.#sentence.textContent = sentence;
    this.element.hidden = false;
    this.composing = false;
    this.hold(typed);
    // Someone who is giving their name or moving a slider keeps their place.
    const { activeElement, body } = document;
    if (activeElement === body || activeElement === this.#stage) this.focus();
  }

  close() {
    const { focused } = this;
    this.element.hidden = true;
    if (focused) this.#stage.focus({ preventScroll: true });
  }

  /**
   * Drops what the run did not take, so that Backspace never works on something unseen.
   * @param {string} text
   */
  hold(text) {
    if (!this.composing && this.element.value !== text) this.element.value = text;
  }

  #caretToEnd() {
    const { element } = this;
    const end = element.value.length;
    if (!this.focused || this.composing || element.selectionEnd === end) return;
    element.setSelectionRange(end, end);
  }
}
