// Clocks that count down by the server's time, since a classroom's devices seldom agree on it.

import { clockText } from "../format/figures.js";
import { HOUR_MS } from "../format/times.js";
import { el } from "../shell/dom.js";
import { serverNow } from "./api.js";

/** @import { Listed } from "../protocol/tournament-shapes.js" */

const TICK_MS = 250;
const DAY_MS = 24 * HOUR_MS;
const URGENT_MS = 10_000;
let ticking = false;

/** @param {string} until RFC 3339 */
const msUntil = (until) => Math.max(0, Date.parse(until) - serverNow());

/**
 * As 0:07, 1:02:03 or 6d 23h. It reads 0:00 only when the time has come.
 * @param {number} ms
 */
function remainingText(ms) {
  if (ms < 2 * DAY_MS) return clockText(Math.ceil(ms / 1000) * 1000);
  return `${Math.floor(ms / DAY_MS)}d ${Math.floor((ms % DAY_MS) / HOUR_MS)}h`;
}

/** @param {HTMLTimeElement} clock */
function set(clock) {
  const ms = msUntil(clock.dateTime);
  const text = remainingText(ms);
  if (clock.textContent !== text) clock.textContent = text;
  clock.toggleAttribute("data-urgent", ms <= URGENT_MS);
  return clock;
}

function tick() {
  /** @type {NodeListOf<HTMLTimeElement>} */
  const clocks = document.querySelectorAll("time.countdown");
  clocks.forEach(set);
}

/**
 * A clock that counts down. One timer updates all of them, so it keeps going wherever it is put or
 * patched.
 * @param {string} until RFC 3339
 */
export function countdown(until) {
  if (!ticking) setInterval(tick, TICK_MS);
  ticking = true;
  return set(el("time", { class: "countdown", role: "timer", datetime: until }));
}

/**
 * What a tournament is waiting for, if that has a time.
 * @param {Listed} tournament
 * @returns {{label: string, until: string} | null}
 */
export function nextMoment({ state, format, starts_at, ends_at, deadline }) {
  /** @type {(label: string, until: string | null) => {label: string, until: string} | null} */
  const moment = (label, until) => (until ? { label, until } : null);
  if (state === "waiting") return moment("Starts in", starts_at);
  if (state === "closing") return moment("Last runs end in", deadline);
  if (state !== "running") return null;
  return format === "scores" ? moment("Ends in", ends_at) : moment("Duels in", deadline);
}

/**
 * How long a run that is under way has, grace included, before its tournament stops it.
 * @param {Listed} tournament
 */
export function msToClose({ deadline, ends_at, grace_seconds }) {
  if (deadline) return msUntil(deadline);
  return ends_at ? Math.max(0, Date.parse(ends_at) + grace_seconds * 1000 - serverNow()) : Infinity;
}
