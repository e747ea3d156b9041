// Reads the text of a roster's file.

import { bytesOf, decoderFor } from "../files/text.js";
import { Problem } from "../protocol/problem.js";

const MOST_BYTES = 4 * 2 ** 20;

const notText = () =>
  new Problem(
    "unreadable",
    "This is not a CSV or text file. Save it as CSV, or copy its cells and paste them here.",
  );

/** @param {Blob} file */
export async function rosterText(file) {
  if (file.size > MOST_BYTES)
    throw new Problem("too_large", "This file is too large for a roster.");
  const bytes = await bytesOf(file);
  const decoder = decoderFor(bytes);
  let text = decoder.decode(bytes);
  // Excel on Windows saves a plain "CSV" in the system's code page.
  if (decoder.encoding === "utf-8" && text.includes("\ufffd")) {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  if (text.includes("\0") || /^(?:%PDF|\{\\rtf)/.test(text)) throw notText();
  return text;
}
