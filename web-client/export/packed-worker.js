// Starts a worker on the module that an exported page carries.

import { badModule, loadWorker, requireWasm } from "../device/load-worker.js";

/**
 * @param {string} packed the module, gzipped and in base64
 * @param {string} [rules] the address of a scripted game's compiled rules
 * @returns {Promise<Worker>} one that has loaded it
 */
export async function startPackedWorker(packed, rules) {
  requireWasm();
  const gzipped = new Blob([Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0))]);
  const unpacking = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await new Response(unpacking).arrayBuffer();
  const script = new URL("../device/worker.js", import.meta.url);
  return loadWorker(script, module, (cause) => badModule(cause ?? "it refused a worker"), rules);
}
