// Reading the files that people hand in. Only the verifier judges them.

import { Problem } from "../protocol/problem.js";

export const LARGEST_REPLAY_BYTES = 32 * 1024 * 1024;

/**
 * Rejects a file that there is no point in sending.
 * @param {Blob} file
 */
export async function checkSendable(file) {
  if (file.size > LARGEST_REPLAY_BYTES) {
    const size = (Math.ceil(file.size / 2 ** 20 / 0.1) * 0.1).toFixed(1);
    throw new Problem("too_large", `It is ${size} MiB, and the limit is 32 MiB. It was not sent.`);
  }
  // One byte is read first. A folder would otherwise fail in the upload, and look like a dead
  // server.
  await bytesOf(file.size > 0 ? file.slice(0, 1) : file);
}

/**
 * Reads a file as UTF-8 or UTF-16 text, without any byte-order mark.
 * @param {Blob} file
 */
export async function textOf(file) {
  const bytes = await bytesOf(file);
  return decoderFor(bytes).decode(bytes);
}

/** @param {Uint8Array} start of a JSON file */
export function decoderFor([first, second]) {
  // JSON starts with an ASCII character, so in UTF-16 one of its two bytes is zero.
  const bigEndian = first === 0 || (first === 0xfe && second === 0xff);
  const littleEndian = second === 0 || (first === 0xff && second === 0xfe);
  const encoding = bigEndian ? "utf-16be" : littleEndian ? "utf-16le" : "utf-8";
  return new TextDecoder(encoding);
}

/** @param {Blob} file */
export async function bytesOf(file) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Problem("unreadable", "It may be a folder, or have changed. Choose it again.");
  }
}
