import { canWrite } from "./art/font.js";

const PLAIN = {
  handler: "handler",
  defector: "defector",
  local: "local",
  mole: "mole",
  watcher: "watcher",
  checkpoint: "checkpoint",
  safe_house: "safe house",
};
const LONGEST = 20;

/** @typedef {typeof PLAIN} Names */

/**
 * A replay is valid with any theme, or none. So each name that cannot be drawn gets the plain one.
 * @param {any} theme
 * @returns {Names}
 */
export function namesOf(theme) {
  const names = Object.entries(PLAIN).map(([part, plain]) => {
    const name = typeof theme?.[part] === "string" ? theme[part].trim() : "";
    // A plain word loses its capital, as it mostly stands inside a sentence.
    const isOwn = name !== "" && name.toLowerCase() !== plain;
    return [part, isOwn && name.length <= LONGEST && canWrite(name) ? name : plain];
  });
  return Object.fromEntries(names);
}
