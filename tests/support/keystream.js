import { createCipheriv } from "node:crypto";

/** The `below` of docs/replay-format.md, on OpenSSL's ChaCha20. */
export function streamZero(seed) {
  const cipher = createCipheriv("chacha20", Buffer.from(seed, "hex"), Buffer.alloc(16));
  return function below(n) {
    const word = cipher.update(Buffer.alloc(4)).readUInt32LE();
    return word < 2 ** 32 - (2 ** 32 % n) ? word % n : below(n);
  };
}
