import { easeOut, lerp } from "../../parts/blend.js";
import { placed, progress, slab, tint } from "../../parts/easel.js";
import { mouthOf } from "./lawn.js";

/** @import { Palette } from "../game.js" */

/** From the hand to the middle of the head. */
const REACH = 17;
const RAISED = 0.75;
/** The share of a swing for which the head stays down. */
const DWELL = 0.3;

/**
 * The head is down in the first picture of a swing, since a wind-up would feel like lag.
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {{hole: number, share: number} | null} swing and how much of it is over
 * @param {[number, number] | null} pointer the mouse, which holds it between swings
 */
export function drawMallet(context, palette, swing, pointer) {
  const lifted = swing ? easeOut(progress(swing.share - DWELL, 1 - DWELL)) : 1;
  const alpha = pointer ? 1 : 1 - lifted ** 4;
  const mouth = mouthOf(swing?.hole ?? 0);
  const struck = [mouth.x, mouth.y - 15.5];
  const [x, y] = struck.map((each, axis) => lerp(each, pointer?.[axis] ?? each, lifted));
  if (alpha === 0) return;
  placed(context, { x: x + REACH, y, turn: RAISED * lifted, alpha }, () => {
    slab(context, [-REACH, -1.5, REACH + 2.4, 3, 1.5], "#4a2a12");
    slab(context, [-REACH, -1.05, REACH + 2, 2.1, 1], "#e9bd7c");
    slab(context, [-3.5, -1.05, 5.5, 2.1, 1], tint(palette.mallet, -0.2));
    context.translate(-REACH, 0);
    slab(context, [-4.7, -6.9, 9.4, 13.8, 2.4], tint(palette.mallet, -0.6));
    slab(context, [-4.2, -6.4, 8.4, 12.8, 2], palette.mallet);
    slab(context, [-3, -5.6, 1.5, 11.2, 0.75], tint(palette.mallet, 0.4));
    for (const top of [-4.9, 3.4]) slab(context, [-4.2, top, 8.4, 1.5, 0], "#fff3d6");
  });
}
