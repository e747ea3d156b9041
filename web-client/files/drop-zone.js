import { button, el, svg } from "../shell/dom.js";

const UPLOAD = "M12 16V4M7 9l5-5 5 5M4 15v5h16v-5";

/**
 * Takes files from its button, or dropped anywhere on the page.
 * @param {string} invitation
 * @param {string} note
 * @param {(files: File[]) => void} take
 */
export function createDropZone(invitation, note, take) {
  const picker = el("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    // The picker is cleared, or choosing the same file again would fire no change event.
    picker.value = "";
    if (files.length > 0) take(files);
  });
  const zone = el(
    "div",
    { class: "drop-zone" },
    svg("icon", "0 0 24 24", UPLOAD),
    el("p", {}, el("b", { class: "for-keys" }, invitation), " ", el("small", {}, note)),
    button({ class: "button primary" }, () => picker.click(), "Choose files"),
    picker,
  );

  // Enters and leaves are counted, because a drag enters the next element before it leaves the
  // last.
  let depth = 0;
  /** @type {(type: "dragenter" | "dragover" | "dragleave" | "drop", next: () => number) => void} */
  const onDrag = (type, next) =>
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      depth = next();
      document.body.classList.toggle("dropping", depth > 0);
      if (type === "drop") take([...event.dataTransfer.files]);
    });
  onDrag("dragenter", () => depth + 1);
  onDrag("dragover", () => Math.max(depth, 1));
  onDrag("dragleave", () => Math.max(depth - 1, 0));
  onDrag("drop", () => 0);
  return zone;
}
