// The score and lives in the sky, and the words at the end of a run.

import { clockText } from "../../format/figures.js";
import { css, easeOut, easeOutBack } from "../../parts/blend.js";
import { placed, trace } from "../../parts/easel.js";
import { write } from "../../parts/writing.js";
import { FIELD } from "./model.js";
import { VERDICTS } from "./wording.js";

/** @import { Colours } from "../../parts/blend.js" */
/** @import { Surface } from "../../parts/types.js" */
/** @import { Wall } from "./model.js" */

const HEART = "M0 11C-20-2-9-17 0-6 9-17 20-2 0 11Z";
const LINE = 44;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Colours} colours
 * @param {Wall} wall
 * @param {{lives: number, most: number, swell: number, loss: number}} shown
 */
export function drawFigures(context, { ball, row1, row3 }, wall, { lives, most, swell, loss }) {
  const pitch = Math.min(34, 190 / most);
  for (let life = 0; life < most; life++) {
    const place = { x: 34 + life * pitch, y: LINE, scale: pitch / 30 };
    // A lost life is hollow as well as dim.
    placed(context, place, () =>
      life < lives ? trace(context, HEART, css(row1)) : trace(context, HEART, css(ball, 0.45), 2),
    );
    if (life !== lives || loss === 0) continue;
    const bursting = { ...place, scale: place.scale * (2.4 - 1.4 * loss), alpha: loss };
    placed(context, bursting, () => trace(context, HEART, css(row1)));
  }
  write(context, String(wall.score), [FIELD / 2, LINE], { size: 44 + 10 * swell, fill: css(row3) });
  const time = clockText(wall.movedAt);
  write(context, time, [FIELD - 22, LINE], { size: 26, fill: css(ball, 0.7), align: "right" });
}

/**
 * @param {Surface} surface
 * @param {Colours} colours
 * @param {"won" | "lost"} ending
 * @param {number} entered from 0 to 1
 */
export function drawVerdict({ context, calm }, { field, paddle, row3 }, ending, entered) {
  const won = ending === "won";
  const alpha = easeOut(entered);
  context.fillStyle = css(field, won ? 0 : 0.5 * alpha);
  context.fillRect(-20, -20, FIELD + 40, FIELD + 40);
  const scale = calm ? 1 : easeOutBack(entered);
  const style = { size: won ? 96 : 68, fill: css(won ? row3 : paddle), edge: css(field) };
  placed(context, { x: FIELD / 2, y: FIELD / 2, scale, alpha, turn: won ? -0.06 : 0 }, () =>
    write(context, VERDICTS[ending], [0, 0], style),
  );
}
