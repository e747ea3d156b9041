// The WebAssembly module, as plain functions. They block, so a page calls them in a worker.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} input
 * @property {() => number} output
 * @property {() => number} output_size
 * @property {() => void} verify
 * @property {() => void} audit
 * @property {(now: number) => void} receive
 * @property {(now: number) => void} wake
 * @property {() => number} next_due
 */

/** @typedef {Awaited<ReturnType<typeof startEngine>>} Engine */

/** WASI's ENOSYS, the error for a system call that is not implemented. */
const NO_SUCH_CALL = 52;

/**
 * @param {WebAssembly.Module} module
 * @param {(done: number, total: number) => void} [progress] hears of each replay of an audit
 */
export async function startEngine(module, progress = () => {}) {
  // The C library imports a few system calls, to print before it aborts. The games use none.
  const wasi = new Proxy({}, { get: () => () => NO_SUCH_CALL });
  const imports = { page: { progress }, wasi_snapshot_preview1: wasi };
  const instance = await WebAssembly.instantiate(module, imports);
  const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  wasm._initialize();

  /** @type {(at: number, size: number) => Uint8Array} Pointers come as signed numbers. */
  const bytesAt = (at, size) => new Uint8Array(wasm.memory.buffer, at >>> 0, size);

  /**
   * @param {string | Uint8Array} input
   * @param {() => void} work
   */
  function call(input, work) {
    const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
    bytesAt(wasm.input(bytes.length), bytes.length).set(bytes);
    work();
    return new TextDecoder().decode(bytesAt(wasm.output(), wasm.output_size()));
  }

  /** @type {(lines: string) => any[]} */
  const messagesIn = (lines) =>
    lines
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  return {
    /** @type {(replay: string | Uint8Array) => any} as `tickproof verify --json` */
    verify: (replay) => JSON.parse(call(replay, wasm.verify)),
    /** @type {(file: string | Uint8Array) => any} as `tickproof audit --json` */
    audit: (file) => JSON.parse(call(file, wasm.audit)),
    /** @type {(message: object, now: number) => any[]} */
    receive: (message, now) => messagesIn(call(JSON.stringify(message), () => wasm.receive(now))),
    /** @type {(now: number) => any[]} */
    wake: (now) => messagesIn(call("", () => wasm.wake(now))),
    /** The local time at which `wake` must next be called, or Infinity. */
    nextDue: () => wasm.next_due(),
  };
}
