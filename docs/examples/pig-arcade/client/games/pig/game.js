// Served as games/pig/game.js, so it imports the built-in client's parts as any game does.

import { Easel, SIDE, slab } from "../../parts/easel.js";
import { onKeys } from "../../parts/keys.js";
import { write } from "../../parts/writing.js";
import { button } from "../../shell/dom.js";

/** @import { Game } from "../game.js" */

/** @typedef {{die: number, pot: number, banked: number, turns: number}} Pig */

/** @type {Game<Pig>} */
export default {
  folding: {
    fromView: (view) => ({ ...view }),
    copy: (pig) => ({ ...pig }),
    apply(pig, [, name, first, second]) {
      if (name === "rolled") Object.assign(pig, { die: first, pot: second });
      if (name === "turn_over") Object.assign(pig, { pot: 0, banked: first, turns: second });
    },
  },

  createRenderer({ palette }) {
    const easel = new Easel((context) => slab(context, [0, 0, SIDE, SIDE, 0], palette.table));
    return (surface, { model: { die, pot } }) => {
      const { context } = surface;
      easel.begin(surface);
      slab(context, [32, 14, 36, 36, 6], palette.die);
      write(context, String(die || "?"), [50, 32], { size: 24, fill: palette.table });
      write(context, `Pot ${pot}`, [50, 62], { size: 10, fill: palette.die });
    };
  },

  attachControls({ pad, act }) {
    const roll = () => act(["roll"]);
    const bank = () => act(["bank"]);
    onKeys({ ArrowUp: roll, ArrowDown: bank });
    pad.append(button({}, roll, "Roll"), button({}, bank, "Bank"));
  },

  look: { endHoldMs: 800 },
  lookRanges: [],
  aspect: 1,
  colour: ({ palette }) => palette.die,
  attractFromMs: 0,
  prompt: { keys: "Press ↑ to roll", touch: "Tap Roll" },
  legend: [
    ["↑", "Roll"],
    ["↓", "Bank"],
  ],
  score: ({ banked }) => banked,
  gauges: ({ turns }) => [["Turns", String(turns)]],
  ending: ({ turns }) => (turns === 0 ? "No turns are left" : null),
  sounds: ([, name]) => (name === "rolled" ? [{ hz: 440, wave: "sine", ms: 60, gain: 0.1 }] : []),
  narrate: ([, name, die, pot]) => (name === "rolled" ? `Rolled ${die}. Pot ${pot}.` : null),
};
