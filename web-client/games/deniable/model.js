// The street as the events describe it. Nothing here decides a step, a sighting or a win.

/** @import { Folding } from "../../timeline/scene.js" */

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {"handler" | "defector" | "local" | "mole"} Role */

/**
 * A person says where they came from, so that they can be drawn on their way.
 * @typedef {object} Person
 * @property {Role} role
 * @property {Cell} at
 * @property {Cell} from
 * @property {number} movedAt
 * @property {number} joinedAt when last recruited
 * @property {number} cutAt when last disavowed
 */

/**
 * @typedef {object} Watcher
 * @property {Cell} at
 * @property {string} dir
 * @property {number} reach how many cells its line has
 * @property {number | null} sees
 */

/**
 * A request for a hint, and what the path has done since.
 * @typedef {object} Asking
 * @property {number} at
 * @property {number} moves the path's length then
 * @property {number} fewest its least length since
 * @property {boolean} moved
 */

/**
 * Its parts are replaced and never changed, so a copy can share them.
 * @typedef {object} Street
 * @property {string[]} map
 * @property {Person[]} people the handler first
 * @property {number[]} file
 * @property {Watcher[]} watchers
 * @property {[watcher: number, person: number][]} exposed
 * @property {string | null} dir
 * @property {number} moves
 * @property {string} path a digit for each move; only the latest, if the run was joined part-way
 * @property {string} abandoned the whole path that a restart has just ended, if it is known
 * @property {number | null} par
 * @property {boolean} won
 * @property {boolean} stuck no step is possible
 * @property {{name: string, at: number}} last the event that last changed the path
 * @property {number} moleChangedAt when the file last gained its first mole, or lost its last
 * @property {Asking | null} asking
 */

/** In the order of the events' numbers. */
export const DIRECTIONS = ["up", "down", "left", "right"];
/** @type {Record<string, Cell>} */
export const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
/** Stands for the watcher in an exposure where a mole saw the safe house. */
export const NO_WATCHER = -1;

/** The marks of walls and watchers. */
export const SOLID = "#^v<>";

const NEVER = -Infinity;

/** @type {Folding<Street>} */
export const folding = {
  fromView: ({ map, people, file, watchers, exposed, dir, moves, par, won, stuck }) => ({
    map,
    people: people.map((/** @type {Person} */ { role, at }) => ({
      role,
      at,
      from: at,
      movedAt: NEVER,
      joinedAt: NEVER,
      cutAt: NEVER,
    })),
    file,
    watchers,
    exposed,
    dir,
    moves,
    path: "",
    abandoned: "",
    par,
    won,
    stuck,
    last: { name: "", at: NEVER },
    moleChangedAt: NEVER,
    asking: null,
  }),

  copy: (street) => ({ ...street }),

  apply(street, [t, name, ...args]) {
    switch (name) {
      case "stepped":
      case "undone":
      case "restarted": {
        const [dir = -1, moves = 0] = args;
        const { asking, path } = street;
        street.abandoned = name === "restarted" && path.length === street.moves ? path : "";
        street.path = { stepped: path + dir, undone: path.slice(0, -1), restarted: "" }[name];
        street.dir = DIRECTIONS[dir] ?? null;
        street.moves = moves;
        street.exposed = [];
        street.stuck = false;
        street.last = { name, at: t };
        street.asking = asking && {
          ...asking,
          fewest: Math.min(asking.fewest, moves),
          moved: true,
        };
        break;
      }
      case "recruited":
        amend(street, args[0], { joinedAt: t });
        break;
      case "disavowed":
        for (const person of args) amend(street, person, { cutAt: t });
        break;
      case "placed":
        for (let next = 0; next < args.length; next += 3) {
          const [person, x, y] = args.slice(next, next + 3);
          amend(street, person, { at: [x, y], from: street.people[person].at, movedAt: t });
        }
        break;
      case "filed": {
        const hadMole = hasMole(street);
        street.file = args;
        if (hasMole(street) !== hadMole) street.moleChangedAt = t;
        break;
      }
      case "looked":
        street.watchers = [...street.watchers];
        for (let next = 0; next < args.length; next += 2) {
          const [watcher, seen] = args.slice(next, next + 2);
          street.watchers[watcher] = { ...street.watchers[watcher], sees: seen < 0 ? null : seen };
        }
        break;
      case "exposed":
        street.exposed = [...street.exposed, [args[0], args[1]]];
        break;
      case "won":
        street.won = true;
        break;
      case "stuck":
        street.stuck = true;
        break;
      case "hinted":
        street.asking = { at: t, moves: street.moves, fewest: street.moves, moved: false };
        break;
    }
  },
};

/**
 * @param {Street} street
 * @param {number} index
 * @param {Partial<Person>} changes
 */
function amend(street, index, changes) {
  street.people = street.people.map((person, at) =>
    at === index ? { ...person, ...changes } : person,
  );
}

/** @param {Street} street */
export const hasMole = ({ file, people }) => file.some((index) => people[index].role === "mole");

/**
 * The defectors who are not in the file.
 * @param {Street} street
 */
export const missing = ({ file, people }) =>
  people.flatMap(({ role }, index) => (role === "defector" && !file.includes(index) ? index : []));

/** @type {(map: string[], x: number, y: number) => string} */
export const markAt = (map, x, y) => map[y]?.[x] ?? "#";

/**
 * Whether the handler is at the safe house, and nothing has come of it.
 * @param {Street} street
 */
export const cameEarly = ({ map, people, won, exposed }) =>
  markAt(map, ...people[0].at) === "X" && !won && exposed.length === 0;
