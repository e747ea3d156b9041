// Runs the WebAssembly module off the page's thread. docs/device.md lists what it answers.

import { startEngine } from "./engine.js";

/** @import { Engine } from "./engine.js" */

/** @type {(message: object) => void} */
const tell = (message) => postMessage(message);

/** @type {Promise<Engine> | undefined} */
let starting;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let alarm;

/** @param {BufferSource} bytes */
async function load(bytes) {
  const engine = await startEngine(await WebAssembly.compile(bytes), (done, total) =>
    tell({ type: "progress", done, total }),
  );
  tell({ type: "loaded" });
  return engine;
}

/**
 * @param {Engine} engine
 * @param {object[]} messages
 */
function passOn(engine, messages) {
  messages.forEach(tell);
  clearTimeout(alarm);
  const wait = engine.nextDue() - performance.now();
  if (wait === Infinity) return;
  const wake = () => guarded(async () => passOn(engine, engine.wake(performance.now())));
  alarm = setTimeout(wake, Math.ceil(Math.max(wait, 0)));
}

/**
 * Quits the run, if there is one. No message about that run is sent after `left`.
 * @param {Engine} engine
 */
function leave(engine) {
  const answers = engine.receive({ type: "quit" }, performance.now());
  passOn(engine, [...answers.filter(({ type }) => type !== "error"), { type: "left" }]);
}

/**
 * Reports any error and ends the worker, since a trap, as for lack of memory, leaves the module
 * unusable.
 * @param {() => Promise<unknown>} work
 */
function guarded(work) {
  work().catch((error) => {
    tell({ type: "crashed", detail: String(error) });
    close();
  });
}

addEventListener("message", ({ data }) =>
  guarded(async () => {
    const engine = await (starting ??= load(data.module));
    if (data.type === "verify") tell({ type: "verdict", verdict: engine.verify(data.bytes) });
    else if (data.type === "audit") tell({ type: "verdict", verdict: engine.audit(data.bytes) });
    else if (data.type === "leave") leave(engine);
    else if (data.type !== "load") passOn(engine, engine.receive(data, performance.now()));
  }),
);
