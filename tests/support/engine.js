// The WebAssembly module that the binary carries, in Node.

import { startEngine } from "../../web-client/device/engine.js";
import { startServer } from "./server.js";

/** As a browser gets it. */
export async function moduleBytes() {
  const server = await startServer();
  try {
    const reply = await fetch(`${server.url}/device/tickproof.wasm`);
    if (!reply.ok) throw new Error((await reply.json()).detail);
    return new Uint8Array(await reply.arrayBuffer());
  } finally {
    await server.stop();
  }
}

let compiling;

export async function newEngine(progress) {
  compiling ??= moduleBytes().then((bytes) => WebAssembly.compile(bytes));
  return startEngine(await compiling, progress);
}
