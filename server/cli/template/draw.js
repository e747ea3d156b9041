// How the game looks, sounds and is steered. Nothing here can change a score, so edit freely.

const LANE_WIDTH = 80;

/** @param {number} lane */
const middleOf = (lane) => (lane + 0.5) * LANE_WIDTH;

/** @type {import("./tickproof").Drawing<import("./rules.js").State>} */
export default {
  width: 400,
  height: 400,
  colour: "#ffd166",

  // `smooth` is the view between two ticks, so the stars fall evenly on any screen.
  draw(context, view, { smooth }) {
    context.fillStyle = "#141433";
    context.fillRect(0, 0, 400, 400);

    context.fillStyle = "#ffd166";
    for (const star of smooth.stars) {
      context.beginPath();
      context.arc(middleOf(star.lane), star.y, 12, 0, 2 * Math.PI);
      context.fill();
    }

    context.fillStyle = "#6ee7b7";
    context.fillRect(middleOf(view.basket) - 32, 365, 64, 18);
  },

  keys: { ArrowLeft: ["left"], ArrowRight: ["right"], KeyA: ["left"], KeyD: ["right"] },
  tap: (x, y, view) => [x < middleOf(view.basket) ? "left" : "right"],
  sounds: { caught: { hz: 880 }, missed: { hz: 140, wave: "sawtooth", ms: 250 } },
  gauges: (view) => ({ Lives: view.lives }),
};
