// Where the bird will be once the server has heard its flaps, in the server's own whole numbers.

import { between, SUBPIXELS, TICK_MS } from "../../parts/ticks.js";
import { BIRD_PX, folding, PIPE_PX } from "./model.js";

/** @import { PredictionRules } from "../../parts/prediction.js" */
/** @import { Flight } from "./model.js" */

/** @param {number} perSecond */
const perTick = (perSecond) => Math.trunc((perSecond * TICK_MS) / 1000);

/** @type {PredictionRules<Flight>} */
export const predictionRules = {
  carry(flight, { inputs, later, until, config }) {
    if (flight.ending) return;
    const flap = -perTick(config.flap_speed * SUBPIXELS);
    const pull = perTick(perTick(config.gravity * SUBPIXELS));
    const fastest = perTick(config.fall_speed * SUBPIXELS);
    const stride = perTick(config.pipe_speed * SUBPIXELS);
    const [top, landed] = [BIRD_PX / 2, flight.ground - BIRD_PX / 2].map((y) => y * SUBPIXELS);
    const flaps = inputs.map(({ at }) => Math.min(at, until));

    while (!touches(flight, config.gap)) {
      const t = flight.movedAt + TICK_MS;
      while (flaps[0] < t) folding.apply(flight, [flaps.shift() ?? t, "flapped", flap]);
      if (t > until) return;
      const falling = Math.round((flight.velocity * SUBPIXELS * TICK_MS) / 1000);
      const velocity = Math.min(falling + pull, fastest);
      const y = flight.y * SUBPIXELS + velocity;
      const bird = y < top ? [top, 0] : [Math.min(y, landed), velocity];
      folding.apply(flight, [t, "moved", ...bird, flight.scrolled * SUBPIXELS + stride]);
      const piped = later.find(([at, name]) => at === t && name === "piped");
      if (piped) folding.apply(flight, piped);
    }
  },

  placeAt: ({ before, y, scrolled, movedAt }, t) => [
    between(before.scrolled, scrolled, movedAt, t),
    between(before.y, y, movedAt, t),
  ],

  shift(flight, [across, down], t, last) {
    /** @type {(place: Flight["before"]) => Flight["before"]} */
    const shifted = ({ y, scrolled }) => ({ y: y + down, scrolled: scrolled + across });
    // The crash may be heard of late, so the tumble is timed from when it is first drawn.
    const crashedAt = last?.ending ? last.crashedAt : last ? t : flight.crashedAt;
    return { ...flight, ...shifted(flight), before: shifted(flight.before), crashedAt };
  },
};

/** @type {(flight: Flight, gap: number) => boolean} */
function touches({ x, y, ground, scrolled, pipes }, gap) {
  const beside = pipes.filter((pipe) => Math.abs(pipe.x - scrolled - x) < (PIPE_PX + BIRD_PX) / 2);
  const clearance = (gap - BIRD_PX) / 2;
  return y >= ground - BIRD_PX / 2 || beside.some((pipe) => Math.abs(pipe.y - y) > clearance);
}
