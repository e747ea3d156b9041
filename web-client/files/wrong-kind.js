import { el } from "../shell/dom.js";
import { OTHER_KINDS } from "./file-kind.js";

/** @type {Record<string, [label: string, page: string] | undefined>} */
const RIGHT_PAGES = { ticket: ["Hand in a run", "/submit"], export: ["Verify files", "/verify"] };

/**
 * What a page says of a file that it has no use for.
 * @param {keyof typeof OTHER_KINDS} kind
 * @returns {import("./file-queue.js").FileResult}
 */
export function wrongKind(kind) {
  const [headline, advice] = OTHER_KINDS[kind];
  const [label, href] = RIGHT_PAGES[kind] ?? [];
  return {
    tone: "unsure",
    label: "Skipped",
    headline,
    notes: [advice, "It was not uploaded."],
    // The link opens a new tab, because leaving this page would lose the other files.
    actions: [href && el("a", { class: "button", href, target: "_blank" }, label)],
  };
}
