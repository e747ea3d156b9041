import { downloadLabel } from "../play/result-panel.js";
import { button, el } from "../shell/dom.js";
import { replayBlobUrl } from "../shell/links.js";
import { noteDownload, replayOf } from "../storage/local-run-store.js";

/** @import { LocalRun } from "../storage/local-run-store.js" */

/**
 * The download's URL stays valid this long, as a browser that asks where to save reads the file
 * only afterwards.
 */
const KEPT_MS = 600_000;

/** @param {LocalRun} run */
export const downloadButton = (run) =>
  button({ class: "button", "data-key": "save" }, () => save(run), ...downloadLabel());

/** @param {LocalRun} run */
async function save({ id, game }) {
  const text = await replayOf(id);
  if (!text) return alert("This browser could not store that replay, and no longer has it.");
  const href = replayBlobUrl(text);
  el("a", { href, download: `${game}-${id}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return noteDownload(id);
}
