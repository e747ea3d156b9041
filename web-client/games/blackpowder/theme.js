// The config's `theme`, with a plain stand-in for whatever it lacks. A replay file may carry any.

import { capitalised } from "../../format/figures.js";
import { colourOr } from "../../parts/blend.js";
import { TOKENS } from "./model.js";

/** @import { Config } from "../../protocol/messages.js" */

const PLAIN_PALETTE = {
  night: "#14141a",
  panel: "#26262e",
  wood: "#55555f",
  text: "#ffffff",
  muted: "#c0c0c8",
  gold: "#ffd24d",
  paper: "#dddddd",
  ink: "#111111",
  west: "#66ccff",
  east: "#ff8877",
  zenith: "#202030",
  dusk: "#505068",
  horizon: "#9090a0",
  town: "#383844",
  street: "#77777f",
};
const PLAIN_TOKENS = ["#ffcc33", "#55aaff", "#ff5555", "#66cc66", "#ccbbee"];
const LONGEST_NAME = 20;

/** @typedef {typeof PLAIN_PALETTE} Palette */
/** @typedef {{name: string, coat: string, hat: string, face: string}} Costume */
/** @typedef {ReturnType<typeof themeOf>} Theme */

/** @param {Config} config */
export function themeOf({ theme }) {
  const palette = { ...PLAIN_PALETTE };
  for (const key of /** @type {(keyof Palette)[]} */ (Object.keys(palette))) {
    palette[key] = colourOr(theme?.palette?.[key], palette[key]);
  }
  const tokens = TOKENS.map((id, kind) => ({
    name: nameOr(theme?.tokens?.[id]?.name, id),
    colour: colourOr(theme?.tokens?.[id]?.colour, PLAIN_TOKENS[kind]),
  }));
  /** @type {(id: string) => Costume} */
  const costumeOf = (id) => {
    const { name, coat, hat, face } = theme?.gunhands?.[id] ?? {};
    return {
      name: nameOr(name, id),
      coat: colourOr(coat, palette.muted),
      hat: typeof hat === "string" ? hat : "",
      face: typeof face === "string" ? face : "",
    };
  };
  return { palette, tokens, costumeOf };
}

/** @type {(name: unknown, id: string) => string} */
const nameOr = (name, id) =>
  (typeof name === "string" && name ? name : capitalised(id.replaceAll("_", " "))).slice(
    0,
    LONGEST_NAME,
  );
