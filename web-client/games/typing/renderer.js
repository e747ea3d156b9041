import { Particles } from "../../parts/particles.js";
import { write } from "../../parts/writing.js";
import { Keymap } from "./keymap.js";
import { Lines } from "./lines.js";
import { elapsedMs, isSteady } from "./model.js";
import { ending, NO_PASTING, PRESS_ENTER } from "./wording.js";

/** @import { Renderer } from "../../parts/types.js" */
/** @import { Config, Range } from "../../protocol/messages.js" */
/** @import { Palette } from "../game.js" */
/** @import { Intent } from "./controls.js" */
/** @import { Typing } from "./model.js" */

/** Numbers that shape only the look. Lengths are in hundredths of the canvas's height. */
export const CONFIG = {
  typeSize: 10,
  caretLagMs: 40,
  popMs: 180,
  keymapPercent: 80,
  keyGlowMs: 400,
  sparks: 40,
  endHoldMs: 700,
};

/** @type {Range[]} */
export const CONFIG_RANGES = [
  { key: "typeSize", label: "Largest type in %", min: 4, max: 14 },
  { key: "caretLagMs", label: "Caret lag in ms", min: 0, max: 200, step: 5 },
  { key: "popMs", label: "Letter’s hop in ms", min: 0, max: 600, step: 20 },
  { key: "keymapPercent", label: "Keyboard’s brightness in %", min: 0, max: 100 },
  { key: "keyGlowMs", label: "Key glow in ms", min: 0, max: 1500, step: 50 },
  { key: "sparks", label: "Sparks at the end", min: 0, max: 100 },
  { key: "endHoldMs", label: "End on screen in ms", min: 0, max: 2000, step: 50 },
];

export const ASPECT = 1.5;
const HEIGHT = 100;
const WIDTH = ASPECT * HEIGHT;
const SENTENCE_BOX = { x: 8, y: 21.5, width: WIDTH - 16, height: 43 };
const NOTICE_MS = 3000;

/**
 * All that the drawing functions share for one frame.
 * @typedef {object} Picture
 * @property {CanvasRenderingContext2D} context
 * @property {Typing} typing
 * @property {string[]} typed with what the server has not heard of yet
 * @property {string[]} draft an unfinished composition after it
 * @property {boolean} taking more may be typed
 * @property {boolean} focused
 * @property {Palette} palette
 * @property {typeof CONFIG} look
 * @property {number} now
 * @property {boolean} calm
 */

/**
 * @param {Config} config
 * @returns {Renderer<Typing>}
 */
export function createRenderer(config) {
  const { palette } = config;
  const lines = new Lines(SENTENCE_BOX);
  const keymap = new Keymap();
  const particles = new Particles();

  return ({ context, width, height, now, calm }, scene) => {
    const { model: typing, t, cues, endedAt = Infinity } = scene;
    /** @type {Partial<Intent>} */
    const { transcript, focused = true, pastedAt = -Infinity } = scene.intent ?? {};
    const { typed, draft = [] } = transcript ?? { typed: typing.typed };
    const taking = !typing.verdict && t < endedAt;
    const look = CONFIG;
    const picture = { context, typing, typed, draft, taking, focused, palette, look, now, calm };

    for (const [, name, code, right] of cues) {
      if (name === "typed") keymap.strike(String.fromCodePoint(code), right === 1, now);
      if (name !== "entered" || typing.verdict !== "ranked" || calm) continue;
      const burst = { count: look.sparks, reach: 70, size: 1.7, lifeMs: 900 };
      particles.add(
        { x: WIDTH / 2, y: 43, colours: [palette.right, palette.caret], ...burst },
        now,
      );
    }

    context.fillStyle = palette.paper;
    context.fillRect(0, 0, width, height);
    context.scale(width / WIDTH, height / HEIGHT);
    drawFigures(picture, elapsedMs(typing, Math.min(t, endedAt)));
    // The keyboard appears with the first key, since the start prompt lies there until then.
    if (typing.startedAt !== null) keymap.draw(picture);
    particles.draw(context, now);
    lines.draw(picture);
    drawNotice(picture, now - pastedAt < NOTICE_MS);
  };
}

/**
 * Speed, accuracy and the clock, over a rule that fills as the sentence does.
 * @param {Picture} picture
 * @param {number} ms
 */
function drawFigures({ context, typing, typed, palette }, ms) {
  const figures = [
    [isSteady(typing) ? String(Math.round(typing.wpm / 10)) : "–", "raw WPM"],
    [typing.typed.length > 0 ? `${Math.floor(typing.accuracy / 10)}%` : "–", "accuracy"],
    [(ms / 1000).toFixed(1), "seconds"],
  ];
  figures.forEach(([value, label], place) => {
    const x = WIDTH / 2 + (place - 1) * 46;
    write(context, value, [x, 7.6], { size: 7.4, fill: palette.caret });
    write(context, label, [x, 14.4], { size: 3.9, fill: palette.text });
  });
  const { x, width } = SENTENCE_BOX;
  context.fillStyle = `${palette.text}30`;
  context.fillRect(x, 19, width, 0.6);
  context.fillStyle = palette.caret;
  context.fillRect(x, 19, (width * typed.length) / typing.sentence.length, 0.6);
}

/**
 * @param {Picture} picture
 * @param {boolean} pasted
 */
function drawNotice({ context, typing, typed, draft, taking, palette }, pasted) {
  /** @type {(words: string, fill: string) => void} */
  const notice = (words, fill) => write(context, words, [WIDTH / 2, 68.8], { size: 4.6, fill });
  const last = ending(typing);
  if (last) notice(last, typing.verdict === "ranked" ? palette.right : palette.wrong);
  else if (!taking) return;
  else if (pasted) notice(NO_PASTING, palette.wrong);
  else if (typed.length + draft.length === typing.sentence.length)
    notice(PRESS_ENTER, palette.caret);
  else if (typing.startedAt === null) notice("The clock starts at your first key", palette.text);
}
