// A live run on connections that a test speaks for.

import { EventEmitter } from "node:events";
import { LiveRun } from "../../web-client/connection/live-run.js";
import { eventNames } from "../support/event-names.js";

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

export const inputsOf = ({ sent }) => sent.filter(({ type }) => type === "input");
export const frame = (t, ack, ...events) => ({ type: "frame", t, ack, events });
