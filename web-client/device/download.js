import { downloadLabel } from "../play/result-panel.js";
import { button, el } from "../shell/dom.js";
import { replayBlobUrl } from "../shell/links.js";
import { noteDownload, replayOf } from "./shelf.js";

/** @import { ShelvedRun } from "./shelf.js" */

/** A browser that asks where to save reads the file only afterwards. */
const KEPT_MS = 600_000;

/** @param {ShelvedRun} run */
export const downloadButton = (run) =>
  button({ class: "button", "data-key": `save ${run.id}` }, () => save(run), ...downloadLabel());

/** @param {ShelvedRun} run */
async function save({ id, game }) {
  const text = await replayOf(id);
  if (!text) return alert("This browser could not store that replay, and no longer has it.");
  const href = replayBlobUrl(text);
  el("a", { href, download: `${game}-${id}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  return noteDownload(id);
}
