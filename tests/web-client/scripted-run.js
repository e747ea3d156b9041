// A live run on connections that a test speaks for.

import { EventEmitter } from "node:events";
import { LiveRun } from "../../web-client/live/live-run.js";
import { eventNames } from "../support/event-names.js";
import { mockTimers } from "../support/mock-timers.js";

export const STARTED = { type: "started", run: "r", resume: "key", kind: "live", t: 0, view: [] };

/** Each connection answers its first message with the next greeting, or throws it. */
export function scriptRun(context, info, ...greetings) {
  const links = [];
  const heard = new EventEmitter();
  const tab = { hidden: false };
  const connect = async (listener) => {
    if (greetings[0] instanceof Error) throw greetings.shift();
    const link = { sent: [], open: true, say: listener.message, drop: listener.closed };
    links.push(link);
    return {
      send(message) {
        if (link.sent.push(message) === 1) queueMicrotask(() => link.say(greetings.shift()));
      },
      close: () => (link.open = false),
    };
  };
  const names = ["ended", "expired", "interrupted", "resumed", "lost"];
  const listener = Object.fromEntries(names.map((name) => [name, (x) => heard.emit(name, x)]));
  const run = new LiveRun(connect, eventNames, { ...listener, hidden: () => tab.hidden }, info);
  context.after(() => run.close());
  const open = () => run.open({ game: "any", preset: "any" }, "token");
  return { run, links, heard, tab, open };
}

export async function openRun(context, ...greetings) {
  const script = scriptRun(context, {}, ...greetings);
  await script.open();
  return script;
}

/** Opens a run whose timers and local time move only by `pass`. */
export async function begin(context, info, ...greetings) {
  let now = 1;
  const timers = mockTimers(context, "Timeout", "Interval");
  context.mock.method(performance, "now", () => now);
  const pass = async (ms) => {
    for (let left = ms; left > 0; left -= 50) {
      now += 50;
      timers.tick(50);
      await new Promise(setImmediate);
    }
  };
  const script = scriptRun(context, info, STARTED, ...greetings);
  await script.open();
  return { ...script, pass };
}

export const inputsOf = ({ sent }) => sent.filter(({ type }) => type === "input");
export const frame = (t, ack, ...events) => ({ type: "frame", t, ack, events });
