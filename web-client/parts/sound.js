// Synthesised tones, and the button that mutes them.

import { el } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { recall, remember } from "../storage/web-storage.js";

/** @import { Tone } from "./types.js" */

const ATTACK_S = 0.005;
const SILENCE = 0.001;

/** @type {AudioContext | null} */
let audio = null;
/** @type {AudioBuffer | null} a second of white noise */
let hiss = null;
let muted = recall("muted") === true;

// Browsers start audio only from a gesture, and may suspend it again in the background.
function wake() {
  if (muted || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {Tone[]} tones */
export function playTones(tones) {
  // Tones queued on a suspended context would all sound at once when it woke.
  if (muted || audio?.state !== "running") return;
  for (const { hz, toHz, wave, ms, gain, afterMs = 0 } of tones) {
    const start = audio.currentTime + afterMs / 1000;
    const stop = start + ms / 1000;
    const { source, pitched } = voiceOf(audio, wave, hz);
    if (toHz) pitched.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(toHz, stop);
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(gain, start + ATTACK_S);
    if (wave !== "noise") envelope.gain.setValueAtTime(gain, (start + stop) / 2);
    envelope.gain.exponentialRampToValueAtTime(SILENCE, stop);
    pitched.connect(envelope).connect(audio.destination);
    source.start(start);
    source.stop(stop);
  }
}

/**
 * @param {AudioContext} context
 * @param {Tone["wave"]} wave
 * @param {number} frequency
 */
function voiceOf(context, wave, frequency) {
  if (wave !== "noise") {
    const oscillator = new OscillatorNode(context, { type: wave, frequency });
    return { source: oscillator, pitched: oscillator };
  }
  if (!hiss) {
    const { sampleRate } = context;
    hiss = new AudioBuffer({ length: sampleRate, sampleRate });
    hiss.copyToChannel(
      Float32Array.from({ length: sampleRate }, () => 2 * Math.random() - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
  const filter = new BiquadFilterNode(context, { type: "lowpass", frequency });
  source.connect(filter);
  return { source, pitched: filter };
}

/** A page has sound once it has this button. */
export function createMuteButton() {
  const button = el("button", { class: "tool", "aria-label": "Mute", title: "Mute" });
  const show = () => {
    button.setAttribute("aria-pressed", String(muted));
    button.replaceChildren(icon(muted ? "muted" : "sound"));
  };
  button.addEventListener("click", () => {
    muted = !muted;
    remember("muted", muted);
    wake();
    show();
  });
  for (const gesture of ["keydown", "pointerup", "touchend"]) addEventListener(gesture, wake);
  show();
  return button;
}
