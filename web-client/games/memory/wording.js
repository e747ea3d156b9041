/** @import { Config, GameEvent } from "../../protocol/messages.js" */
/** @import { Memory } from "./model.js" */

/** @type {Record<string, string>} by the code of a refusal */
export const REFUSALS = {
  wait: "Wait for those two to turn back",
  face_up: "That card is already face up",
};

/**
 * A config that has no picture for a face still gets one that differs from all the others.
 * @param {Config | undefined} config
 * @param {number} face
 * @returns {{emoji: string, name: string}}
 */
export function faceOf(config, face) {
  const given = config?.faces?.[face];
  const [emoji, name] = Array.isArray(given) ? given : [];
  if (emoji && name && typeof emoji === "string" && typeof name === "string")
    return { emoji, name };
  return { emoji: String(face + 1), name: `number ${face + 1}` };
}

/**
 * @param {Memory} memory
 * @param {number} place
 * @param {Config | undefined} config
 */
export function cardLabel({ cards, width }, place, config) {
  const { face, up, pairedAt } = cards[place];
  const shows = up && face !== null ? faceOf(config, face).name : "face down";
  const where = `Row ${Math.floor(place / width) + 1}, column ${(place % width) + 1}`;
  return `${where}: ${shows}${pairedAt === null ? "" : ", paired"}`;
}

/** @param {Memory} memory */
export const ending = ({ wonAt, moves }) => (wonAt === null ? null : `You won in ${moves} moves!`);

/**
 * @param {GameEvent} event
 * @param {Memory} memory
 * @param {Config} config
 */
export function narrate([, name, , , face], memory, config) {
  if (name === "flipped") return `${faceOf(config, face).name}.`;
  if (name === "missed") return "No match.";
  if (name === "matched")
    return memory.pairsLeft ? `A pair! ${memory.pairsLeft} to go.` : "A pair!";
  return name === "won" ? ending(memory) : null;
}
