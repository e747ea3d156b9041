/** @import { Drawing } from "../../../server/cli/template/tickproof" */

/** @type {(context: CanvasRenderingContext2D, x: number, y: number, radius: number) => void} */
function disc(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** @type {Drawing<import("./rules.js").State>} */
export default {
  colour: "#7dd3fc",

  draw(context, { star, thrust }, { smooth: { ship, comets } }) {
    context.fillStyle = "#0b1026";
    context.fillRect(0, 0, 400, 400);
    context.fillStyle = "#fde047";
    disc(context, star.x, star.y, 7);

    for (const { radius, angle } of comets) {
      for (let tail = 7; tail >= 0; tail--) {
        const behind = angle - (6 * tail) / radius;
        context.fillStyle = `rgb(251 113 133 / ${tail ? 0.4 - tail / 20 : 1})`;
        disc(context, 200 + radius * Math.cos(behind), 200 + radius * Math.sin(behind), 8 - tail);
      }
    }

    context.save();
    context.translate(ship.x, ship.y);
    context.rotate(ship.angle);
    context.fillStyle = "#fb923c";
    if (thrust) disc(context, -9, 0, 4);
    context.fillStyle = "#7dd3fc";
    context.fill(new Path2D("M12 0 L-8 8 L-5 0 L-8 -8 Z"));
    context.restore();
  },

  keys: {
    // Letting go of one arrow must not stop the turn that the other has begun.
    ArrowLeft: { down: ["turn", -1], up: ({ turn }) => turn <= 0 && ["turn", 0] },
    ArrowUp: { down: ["thrust", 1], up: ["thrust", 0] },
    ArrowRight: { down: ["turn", 1], up: ({ turn }) => turn >= 0 && ["turn", 0] },
  },
  sounds: { star: { hz: 660, toHz: 1320 }, crash: { hz: 900, wave: "noise", ms: 500, gain: 0.4 } },
  gauges: ({ ticksLeft }) => ({ Time: Math.ceil(ticksLeft * 0.033) }),
};
