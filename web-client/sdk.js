// Proved scores for a scripted game on its author's own site. docs/sdk.md describes it.

import "./sdk/board.js";

export { connect } from "./sdk/game.js";
export { TickproofError } from "./sdk/api.js";
