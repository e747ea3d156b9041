import { Problem } from "../protocol/problem.js";

export function requireWasm() {
  if (typeof WebAssembly !== "object" || typeof Worker !== "function") {
    throw new Problem("no_wasm", "This browser has no WebAssembly, or has it turned off.");
  }
}

/** @param {string} cause */
export const badModule = (cause) =>
  new Problem("bad_module", `This browser could not start the WebAssembly module (${cause}).`);

/**
 * Starts a worker and hands it the module's bytes. The page cannot compile them itself, as only the
 * worker's content security policy allows that.
 * @param {URL | string} script
 * @param {ArrayBuffer} module
 * @param {(cause?: string) => Problem} scriptFailed the worker reports any later fault itself
 * @param {string} [rules] the address of a scripted game's compiled rules, if no server has them
 * @returns {Promise<Worker>} one that has said `loaded`
 */
export function loadWorker(script, module, scriptFailed, rules) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(script, { type: "module" });
    /** @param {Problem} [problem] */
    const settle = (problem) => {
      worker.onmessage = worker.onerror = null;
      if (!problem) return resolve(worker);
      worker.terminate();
      reject(problem);
    };
    worker.onmessage = ({ data }) =>
      data.type === "loaded" ? settle() : settle(badModule(data.detail));
    worker.onerror = ({ message }) => settle(scriptFailed(message));
    worker.postMessage({ type: "load", module, rules });
  });
}
