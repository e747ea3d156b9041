/** @type {import("../../../server/cli/template/tickproof").Drawing<import("./rules.js").State>} */
export default {
  colour: "#fde047",

  draw(context, { size }, { smooth }) {
    const cell = 400 / size;
    context.fillStyle = "#15132a";
    context.fillRect(0, 0, 400, 400);
    // Between two views a light is a fraction, so it fades.
    smooth.lights.forEach((light, at) => {
      context.fillStyle = `hsl(52 ${10 + 85 * light}% ${20 + 42 * light}%)`;
      context.beginPath();
      context.roundRect(
        (at % size) * cell + 5,
        Math.floor(at / size) * cell + 5,
        cell - 10,
        cell - 10,
        12,
      );
      context.fill();
    });
  },

  tap: (x, y, { size }) => ["flip", Math.floor((x * size) / 400), Math.floor((y * size) / 400)],
  sounds: { flipped: { hz: 520, ms: 60 } },
  gauges: ({ lights }) => ({ Lit: lights.filter(Boolean).length }),
};
