// Gets the WebAssembly module from the server, and starts workers on it.

import { Problem } from "../connection/problem.js";

const MODULE_URL = "/device/tickproof.wasm";
const WORKER_URL = "/device/worker.js";

/** @type {Promise<ArrayBuffer> | undefined} */
let fetching;

/**
 * A new worker that has said `loaded`, which its caller must terminate. Rejects with a `Problem`:
 * `no_module`, `no_wasm`, `bad_module`, `offline` or `server_down`.
 * @returns {Promise<Worker>}
 */
export async function startWorker() {
  if (typeof WebAssembly !== "object" || typeof Worker !== "function") {
    throw new Problem("no_wasm", "This browser has no WebAssembly, or has it turned off.");
  }
  try {
    return await loadedWith(await (fetching ??= fetchModule()));
  } catch (error) {
    fetching = undefined;
    throw Problem.from(error);
  }
}

async function fetchModule() {
  const unreachable = () => Promise.reject(Problem.unreachable());
  const response = await fetch(MODULE_URL).catch(unreachable);
  if (response.ok) return response.arrayBuffer().catch(unreachable);
  const reply = await response.json().catch(() => null);
  if (reply?.code === "not_found") throw Problem.fromReply({ ...reply, code: "no_module" });
  if (reply?.code) throw Problem.fromReply(reply);
  throw new Problem("server_down", `The reply (status ${response.status}) is not the server's.`);
}

/**
 * Only the worker's content security policy lets it compile, so it is given a copy of the bytes.
 * @param {ArrayBuffer} module
 * @returns {Promise<Worker>}
 */
function loadedWith(module) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(WORKER_URL, { type: "module" });
    /** @param {Problem} [problem] */
    const settle = (problem) => {
      worker.onmessage = worker.onerror = null;
      if (!problem) return resolve(worker);
      worker.terminate();
      reject(problem);
    };
    worker.onmessage = ({ data }) => {
      if (data.type === "loaded") return settle();
      const detail = `This browser could not start the WebAssembly module (${data.detail}).`;
      settle(new Problem("bad_module", detail));
    };
    // The worker reports its own faults, so this is a script that did not arrive.
    worker.onerror = () => settle(Problem.unreachable());
    worker.postMessage({ type: "load", module });
  });
}
