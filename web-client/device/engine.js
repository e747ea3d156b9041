// The WebAssembly module, as plain functions. They block, so a page calls them in a worker.

import { openModule } from "../script/wasm.js";

/** @typedef {Awaited<ReturnType<typeof startEngine>>} Engine */

/**
 * @param {WebAssembly.Module} module
 * @param {(done: number, total: number) => void} [progress] hears of each replay of an audit
 */
export async function startEngine(module, progress = () => {}) {
  const { wasm, call, scripts, missing } = await openModule(module, { progress });

  /** @type {(lines: string) => any[]} */
  const messagesIn = (lines) =>
    lines
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  return {
    /** @type {(replay: string | Uint8Array) => any} as `tickproof verify --json` */
    verify: (replay) => JSON.parse(call("verify", replay)),
    /** @type {(file: string | Uint8Array) => any} as `tickproof audit --json` */
    audit: (file) => JSON.parse(call("audit", file)),
    /** @type {(message: object, now: number) => any[]} */
    receive: (message, now) => messagesIn(call("receive", JSON.stringify(message), now)),
    /** @type {(now: number) => any[]} */
    wake: (now) => messagesIn(call("wake", "", now)),
    /** @type {() => number} The local time at which `wake` must next be called, or Infinity. */
    nextDue: () => wasm.next_due(),

    /**
     * Does the work, and does it again for as long as it asks for scripts that can be loaded.
     * @template Answer
     * @param {(hash: string) => Promise<any>} load gives a script's compiled module
     * @param {() => Answer} work
     */
    async withScripts(load, work) {
      for (;;) {
        const answer = work();
        const known = scripts.size;
        for (const hash of [...missing]) {
          // The answer already says that the script is not at hand.
          await load(hash).then(
            (compiled) => scripts.set(hash, compiled),
            () => {},
          );
        }
        if (scripts.size === known) return answer;
      }
    },
  };
}
