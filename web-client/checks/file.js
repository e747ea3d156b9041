// Checks a file that was dropped on /verify, without uploading it.

import { el } from "../shell/dom.js";
import { auditNotes, createMeter, extentOf, failure } from "./report.js";
import { judge } from "./verifier.js";

/** @import { Verdict } from "../connection/replays.js" */
/** @import { FileResult, OfferCancel } from "../files/file-queue.js" */

const HERE = "Checked in this browser.";

/**
 * @param {import("./verifier.js").Kind} kind
 * @param {File} file
 * @param {OfferCancel} offerCancel
 * @param {(verdict: Verdict) => Promise<FileResult>} validReplay
 * @returns {Promise<FileResult>}
 */
export async function checkFile(kind, file, offerCancel, validReplay) {
  const { element, tell } = createMeter();
  const signal = offerCancel(element);
  const outcome = await judge(kind, file, { signal, tell }).then(
    ({ verdict }) => (kind === "audit" ? validExport(verdict) : validReplay(verdict)),
    (error) => failure(kind, error, signal),
  );
  const judged = outcome.tone === "good" || outcome.tone === "bad";
  return { ...outcome, notes: [...outcome.notes, judged && HERE] };
}

/**
 * @param {import("./report.js").Audited} audited
 * @returns {FileResult}
 */
function validExport(audited) {
  const { name, cancelled, commitment } = audited;
  const compare = "Its page should have shown this commitment from the start: ";
  return {
    tone: "good",
    label: "Valid",
    headline: `${cancelled ? "Cancelled tournament" : "Tournament"}: ${name}`,
    notes: [`${extentOf(audited)}.`, el("span", {}, compare, el("code", {}, commitment))],
    more: [auditNotes(audited)],
  };
}
