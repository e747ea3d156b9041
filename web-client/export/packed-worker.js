// Starts a worker on the module that an exported page carries.

import { Problem } from "../connection/problem.js";

/**
 * @param {string} packed the module, gzipped and in base64
 * @returns {Promise<Worker>} one that has loaded it
 */
export async function startPackedWorker(packed) {
  if (typeof WebAssembly !== "object") {
    throw new Problem("no_wasm", "This browser has no WebAssembly, or has it turned off.");
  }
  const gzipped = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const unpacking = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await new Response(unpacking).arrayBuffer();
  const worker = new Worker(new URL("../device/worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    /** @param {string} cause */
    const fail = (cause) =>
      reject(new Problem("bad_module", `This browser could not start the game (${cause}).`));
    worker.onmessage = ({ data }) => (data.type === "loaded" ? resolve(worker) : fail(data.detail));
    worker.onerror = ({ message }) => fail(message ?? "it refused a worker");
    worker.postMessage({ type: "load", module }, [module]);
  });
}
