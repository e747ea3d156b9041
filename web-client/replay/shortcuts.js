// The viewer's keys, and the dialog that lists them.

import { isFreeKey, keyLegend } from "../parts/keys.js";
import { button, el, svg } from "../shell/dom.js";
import { icon } from "../shell/icons.js";

/** @import { Playhead } from "./playhead.js" */

const SKIP_MS = 5000;
const QUESTION_MARK = "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3M12 19.4v.2";
const LEGEND = [
  ["Space", "Play, pause"],
  ["← →", "One frame back, forward"],
  ["Shift ← →", "Five seconds back, forward"],
  ["P N", "Previous, next change of score"],
  ["↑ ↓", "Faster, slower"],
  ["Home End", "Start, finish"],
  ["0–9", "That tenth of the run"],
  ["M", "Mute"],
  ["?", "This list"],
];

/**
 * Letters go by their character, because they stand for words. Digits go by position, because
 * some layouts need Shift for them.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code, shiftKey }) {
  const digit = key === "?" ? null : /^Digit(\d)$/.exec(code);
  if (digit) return digit[1];
  if (key.length === 1) return key.toLowerCase();
  return shiftKey ? `Shift+${key}` : key;
}

/**
 * @param {Playhead} playhead
 * @param {{mute: () => void, signal?: AbortSignal}} page
 * @returns {HTMLElement[]} the button that opens the list, and its dialog
 */
export function attachShortcuts(playhead, { mute, signal }) {
  const { end } = playhead.playback;
  const close = button({ class: "tool", "aria-label": "Close" }, () => help.close(), icon("close"));
  const help = el(
    "dialog",
    { class: "shortcuts panel card", "aria-labelledby": "shortcuts-title" },
    el("div", {}, el("h2", { id: "shortcuts-title" }, "Keyboard shortcuts"), close),
    keyLegend(LEGEND),
  );
  help.addEventListener("keydown", (event) => {
    if (!help.open) return;
    event.stopPropagation();
    if (event.key === "?" && !event.repeat) help.close();
  });

  /** @type {Record<string, () => void>} these go on while the key is held */
  const repeating = {
    ArrowLeft: () => playhead.stepFrame(-1),
    ArrowRight: () => playhead.stepFrame(1),
    "Shift+ArrowLeft": () => playhead.skip(-SKIP_MS),
    "Shift+ArrowRight": () => playhead.skip(SKIP_MS),
    p: () => playhead.jump(-1),
    n: () => playhead.jump(1),
  };
  /** @type {Record<string, () => void>} */
  const bindings = {
    ...repeating,
    " ": () => playhead.toggle(),
    ArrowUp: () => playhead.shiftSpeed(1),
    ArrowDown: () => playhead.shiftSpeed(-1),
    Home: () => playhead.seek(0),
    End: () => playhead.seek(end),
    m: mute,
    "?": () => help.showModal(),
  };
  for (let tenth = 0; tenth < 10; tenth++)
    bindings[tenth] = () => playhead.seek((end * tenth) / 10);

  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const name = nameOf(event);
    if (!Object.hasOwn(bindings, name)) return;
    if (!isFreeKey(event)) return;
    event.preventDefault();
    if (!event.repeat || name in repeating) bindings[name]();
  };
  addEventListener("keydown", pressed, { signal });

  const label = { "aria-label": "Keyboard shortcuts", title: "Keyboard shortcuts (?)" };
  const mark = svg("icon", "0 0 24 24", QUESTION_MARK);
  return [button({ class: "tool for-keys", ...label }, bindings["?"], mark), help];
}
