// The street for a screen reader.

import { capitalised, counted } from "../../format/figures.js";
import { earlyLines, ending, exposure, news, STUCK } from "./caption.js";
import { cameEarly, DIRECTIONS, markAt } from "./model.js";
import { namesOf } from "./names.js";

/** @import { Config, GameEvent } from "../../protocol/messages.js" */
/** @import { Cell, Street } from "./model.js" */
/** @import { Names } from "./names.js" */

/** @param {Cell} at */
const where = ([x, y]) => `row ${y + 1}, column ${x + 1}`;

/**
 * @param {GameEvent} event
 * @param {Street} street
 * @param {Config} config
 */
export function narrate([t, name, ...args], street, config) {
  const names = namesOf(config.theme);
  // One picture may bring several moves, and the street is as the last of them left it.
  const { last, moves, dir } = street;
  const [way = -1, count = 0] = args;
  const isLatest =
    last.at === t && last.name === name && moves === count && dir === (DIRECTIONS[way] ?? null);
  const here = isLatest ? ` You are at ${where(street.people[0].at)}.` : "";
  switch (name) {
    case "stepped": {
      const early = cameEarly(street) ? earlyLines(street, names) : [];
      const step = `${capitalised(DIRECTIONS[args[0]])}, move ${args[1]}.`;
      if (!isLatest) return step;
      return [step + here, news(street, names) ?? [], early].flat().join(" ");
    }
    case "undone":
      return `Undone, back to ${counted(args[1], "move")}.${here}`;
    case "restarted":
      return `Restarted.${here}`;
    case "filed": {
      const file = args.map((index) => names[street.people[index].role]);
      return `Behind you: ${file.join(", ") || "nobody"}.`;
    }
    case "exposed":
      return `${exposure(street, args, names)} Undo to go on.`;
    case "stuck":
      return `${STUCK} Undo to go on.`;
    case "won":
      return ending(street);
    default:
      return null;
  }
}

/**
 * All that is on a cell.
 * @param {Street} street
 * @param {Cell} cell
 * @param {Names} names
 */
export function describeCell({ map, people, file, watchers }, [x, y], names) {
  /** @param {{at: Cell}} one */
  const isHere = ({ at }) => at[0] === x && at[1] === y;
  const watcher = watchers.find(isHere);
  if (watcher) {
    const seen = watcher.sees === null ? "nobody" : names[people[watcher.sees].role];
    return `${names.watcher}, looks ${watcher.dir}, sees ${seen}`;
  }
  const ground = { "#": "wall", "+": names.checkpoint, X: names.safe_house }[markAt(map, x, y)];
  const index = people.findIndex(isHere);
  if (index < 0) return ground ?? "street";
  const place = file.includes(index)
    ? `number ${file.indexOf(index) + 1} in your file`
    : "standing";
  const person = index === 0 ? "you" : `${names[people[index].role]}, ${place}`;
  return ground ? `${person}, at the ${ground}` : person;
}
