import { attachDirections } from "../../parts/directions.js";
import { isFreeKey, onKeys } from "../../parts/keys.js";
import { pointIn } from "../../parts/pointer.js";
import { playTones } from "../../parts/sound.js";
import { loadStylesheet } from "../../parts/stylesheet.js";
import { Swipe } from "../../parts/swipes.js";
import { Adviser, CATCH_UP_MS } from "./adviser.js";
import { refusalLines } from "./caption.js";
import { Deck } from "./deck.js";
import { cellAt, layOut } from "./layout.js";
import { DIRECTIONS, STEPS } from "./model.js";
import { namesOf } from "./names.js";
import { Retracer } from "./retracer.js";
import { refusalSound } from "./sounds.js";

/** @import { Controls } from "../../parts/types.js" */
/** @import { Advice } from "./advice.js" */
/** @import { Street } from "./model.js" */

loadStylesheet(new URL("deniable.css", import.meta.url));

const UNDO_KEYS = ["KeyZ", "KeyU", "Backspace"];
/** A held undo key repeats this slowly, so that it can be let go of in time. */
const REPEAT_MS = 130;
const FIRST_REPEAT_MS = 400;
const REFUSAL_MS = 3000;
const touchScreen = matchMedia("(pointer: coarse)");

/**
 * What the game page adds to a scene.
 * @typedef {object} Intent
 * @property {{at: number, verb: string, code: string} | null} refusal the latest, in local time
 * @property {Advice | null} advice
 * @property {boolean} isFresh the run waits for its first move
 * @property {boolean} canRetrace an undo would take back the restart
 * @property {boolean} byTouch
 */

/**
 * @param {Controls} controls
 * @returns {Intent}
 */
export function attachControls(controls) {
  const { canvas, run, onRefused, onScene } = controls;
  /** @param {string} words after the page has narrated this picture, which would drown them */
  const say = (words) => queueMicrotask(() => controls.say(words));
  /** @type {Intent} */
  const intent = { refusal: null, advice: null, isFresh: false, canRetrace: false, byTouch: false };
  /** @type {Street | null} */
  let street = null;
  /** @type {{words: string, dueAt: number} | null} it waits for the steps that came before it */
  let unsaid = null;
  const adviser = new Adviser({ ...controls, say });
  const retracer = new Retracer((verb) => {
    intent.refusal = unsaid = null;
    adviser.overtake();
    controls.act([verb]);
  });
  /** @param {string} verb */
  const act = (verb) => retracer.act(verb, street);
  /** @param {boolean} isRepeat */
  const undo = (isRepeat) => (isRepeat && !street?.moves ? undefined : act("undo"));

  const deck = new Deck(() => act("restart"));
  canvas.after(deck.element);
  attachDirections({ ...controls, act: ([verb]) => act(String(verb)) }, { turnBased: true });
  onKeys({ KeyR: () => act("restart") });
  onUndoKeys(undo);
  onHolding(deck.undo, undo);
  onNeighbours(canvas, () => (run() ? street : null), act);

  onRefused(([verb], code) => {
    intent.refusal = { at: performance.now(), verb: String(verb), code };
    playTones(refusalSound(code));
    const lines = refusalLines(code, namesOf(run()?.seat?.config.theme));
    const plain = code === "exposed" ? "You are exposed. Undo to go on." : "Blocked.";
    const dueAt = (run()?.timeOnScreen() ?? Infinity) + CATCH_UP_MS;
    unsaid = { words: lines?.join(" ") ?? plain, dueAt };
  });
  onScene(({ model, t, cues }, now) => {
    street = model;
    retracer.advance(run(), now);
    intent.canRetrace = retracer.canRetrace(model);
    const asked = cues.some(([, name]) => name === "hinted");
    if (asked || now - (intent.refusal?.at ?? now) > REFUSAL_MS) intent.refusal = null;
    if (unsaid && t >= unsaid.dueAt) {
      say(unsaid.words);
      unsaid = null;
    }
    intent.advice = adviser.adviceFor(model, t);
    intent.isFresh = run() !== null && model.moves === 0 && model.last.name === "";
    intent.byTouch = touchScreen.matches;
    deck.show(model, run()?.seat?.config);
  });
  return intent;
}

/** @param {(isRepeat: boolean) => void} undo */
function onUndoKeys(undo) {
  let lastAt = -Infinity;
  addEventListener("keydown", (event) => {
    // The caption says Z, which on some layouts is where W or Y would be. W stays a step.
    const isUndo = UNDO_KEYS.includes(event.code) || (event.key === "z" && event.code === "KeyY");
    if (!isUndo || !isFreeKey(event)) return;
    event.preventDefault();
    if (event.repeat && event.timeStamp - lastAt < REPEAT_MS) return;
    lastAt = event.timeStamp;
    undo(event.repeat);
  });
}

/**
 * @param {HTMLButtonElement} button
 * @param {(isRepeat: boolean) => void} pressed
 */
function onHolding(button, pressed) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const letGo = () => clearTimeout(timer);
  /** @param {boolean} isRepeat */
  const press = (isRepeat) => {
    letGo();
    if (button.disabled) return;
    pressed(isRepeat);
    timer = setTimeout(() => press(true), isRepeat ? REPEAT_MS : FIRST_REPEAT_MS);
  };
  button.addEventListener("pointerdown", (event) => event.button === 0 && press(false));
  button.addEventListener("pointerleave", letGo);
  for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, letGo);
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  button.addEventListener("click", (event) => event.detail === 0 && pressed(false));
}

/**
 * A click or a tap on a cell beside the handler, unless it was a swipe.
 * @param {HTMLCanvasElement} canvas
 * @param {() => Street | null} streetNow
 * @param {(direction: string) => void} step
 */
function onNeighbours(canvas, streetNow, step) {
  /** @param {PointerEvent} event */
  const directionTo = (event) => {
    const street = streetNow();
    if (!street) return undefined;
    const { at } = street.people[0];
    const point = pointIn(canvas, event, canvas.width, canvas.height);
    const [x, y] = cellAt(layOut(canvas, street.map, at), point);
    return DIRECTIONS.find((way) => at[0] + STEPS[way][0] === x && at[1] + STEPS[way][1] === y);
  };
  /** @type {Map<number, Swipe>} those that have not yet swiped */
  const taps = new Map();
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button === 0) taps.set(event.pointerId, new Swipe(event.clientX, event.clientY));
  });
  canvas.addEventListener("pointermove", (event) => {
    const { pointerId, clientX, clientY } = event;
    if (taps.get(pointerId)?.liftAt(clientX, clientY)) taps.delete(pointerId);
    canvas.style.cursor = directionTo(event) ? "pointer" : "";
  });
  canvas.addEventListener("pointercancel", (event) => taps.delete(event.pointerId));
  canvas.addEventListener("pointerup", (event) => {
    const swiped = taps.get(event.pointerId)?.liftAt(event.clientX, event.clientY);
    const direction = taps.delete(event.pointerId) && !swiped && directionTo(event);
    if (direction) step(direction);
  });
}
