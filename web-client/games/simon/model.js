// Echo as the events describe it. It keeps none of the sequence.

/** @import { Folding } from "../../timeline/scene.js" */

/**
 * @typedef {object} Echo
 * @property {number} level
 * @property {"pause" | "showing" | "your_turn" | "lost" | "won"} phase
 * @property {number} phaseAt
 * @property {number} step the flashes so far while showing, and after that the right presses
 * @property {{pad: number, at: number, darkAt: number} | null} flash the playback's latest, whose
 *   `darkAt` is Infinity while it is lit
 * @property {{pad: number, at: number} | null} press the player's latest
 * @property {{pad: number, expected: number} | null} wrong
 */

/** @type {Folding<Echo>} */
export const folding = {
  fromView: ({ level, phase, step, lit, wrong }) => ({
    level,
    phase,
    phaseAt: -Infinity,
    step,
    flash: lit === null ? null : { pad: lit, at: -Infinity, darkAt: Infinity },
    press: null,
    wrong: wrong ? { pad: wrong[0], expected: wrong[1] } : null,
  }),

  copy: (echo) => ({ ...echo }),

  apply(echo, [t, name, first, second]) {
    /** @type {(phase: Echo["phase"], changes?: Partial<Echo>) => Echo} */
    const enter = (phase, changes) => Object.assign(echo, { phase, phaseAt: t }, changes);
    switch (name) {
      case "level":
        enter("showing", { level: first, step: 0 });
        break;
      case "lit":
        echo.flash = { pad: first, at: t, darkAt: Infinity };
        echo.step++;
        break;
      case "dark":
        echo.flash &&= { ...echo.flash, darkAt: t };
        break;
      case "your_turn":
        enter("your_turn", { step: 0 });
        break;
      case "pressed":
        echo.press = { pad: first, at: t };
        echo.step = second;
        break;
      case "cleared":
        enter("pause");
        break;
      case "wrong":
        enter("lost", { wrong: { pad: first, expected: second } });
        break;
      case "won":
        enter("won");
        break;
    }
  },
};
