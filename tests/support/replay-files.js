// Replay files, and the ways in which a page is given them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { tickproof } from "./command.js";
import { temporaryPath } from "./server.js";

/** The built-in bot's run of Snake, as its file holds it. */
export function botReplay(...args) {
  const path = temporaryPath("run.json");
  const { status, stderr } = tickproof(["bot", "snake", ...args, "--out", path]);
  assert.equal(status, 0, stderr);
  return JSON.parse(readFileSync(path, "utf8"));
}

/** `content` is bytes, text, or a value to write as JSON. */
export function fileOf(name, content) {
  const raw = Buffer.isBuffer(content) || typeof content === "string";
  const buffer = Buffer.from(raw ? content : JSON.stringify(content));
  return { name, mimeType: "application/json", buffer };
}

/** By the keyboard. Each file is a path, or comes from `fileOf`. */
export async function pickFiles(page, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Choose files" }).press("Enter"),
  ]);
  await chooser.setFiles(files);
}

/** Onto the masthead, far from the zone that invites it. */
export async function dropFiles(page, files) {
  await page.getByRole("button", { name: "Choose files" }).waitFor({ state: "attached" });
  const dataTransfer = await page.evaluateHandle(
    (parts) => {
      const transfer = new globalThis.DataTransfer();
      for (const [name, base64] of parts) {
        const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        transfer.items.add(new File([bytes], name, { lastModified: 0 }));
      }
      return transfer;
    },
    files.map(({ name, buffer }) => [name, buffer.toString("base64")]),
  );
  for (const type of ["dragenter", "dragover", "drop"]) {
    await page.dispatchEvent(".masthead", type, { dataTransfer });
  }
}

export const rowOf = (page, name) =>
  page.getByRole("listitem").filter({ has: page.getByText(name, { exact: true }) });

/** Waits until a file's row says this. */
export const rowSays = (page, name, hasText) => rowOf(page, name).filter({ hasText }).waitFor();

export const summarySays = (page, hasText) =>
  page.getByRole("status").filter({ hasText }).waitFor();
