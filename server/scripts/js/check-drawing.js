// Finds the mistakes in a draw.js that show without running it, which only a browser can do.

import {
  childrenOf,
  findExport,
  Mistake,
  namesIn,
  refuse,
  refuseImport,
  treeOf,
} from "./syntax.js";

/** @type {Record<string, string>} what a page has and a worker lacks, with what to use instead */
const INSTEAD = {
  Image: "List pictures under `images`, and draw them from `scene.images`",
  Audio: "List tones under `sounds`, and have the rules `emit` their names",
  document: "`draw` is given the canvas's context, and `keys` and `tap` take the input",
  window: "`draw` is given the canvas's context, and `keys` and `tap` take the input",
};
const PAGES_KEYS = { Escape: "ends the run", Backquote: "opens the tuning panel" };

/** @type {(node: any) => any[]} a node and all that are below it */
const allIn = (node) => [node, ...childrenOf(node).flatMap(allIn)];

/** @param {any} key of a member of `keys` */
function checkKey(key) {
  const code = String(key.name ?? key.value);
  if (!/^[A-Z]\w+$/.test(code))
    refuse(key, `"${code}" is no key's code. Those are such as KeyA, Digit1, ArrowUp and Space`);
  for (const [taken, does] of Object.entries(PAGES_KEYS)) {
    if (code === taken) refuse(key, `${code} ${does}, so a game cannot have it`);
  }
}

/**
 * Gives the verbs that the keys name, each with its line, to be compared with those of the rules.
 * @param {string} source
 */
export function checkDrawing(source) {
  const tree = treeOf(source);
  const nodes = allIn(tree);
  const declared = nodes.flatMap(({ id, params = [] }) => [id, ...params].flatMap(namesIn));
  for (const node of nodes) {
    refuseImport(node);
    const { type, name } = node;
    if (type === "Identifier" && Object.hasOwn(INSTEAD, name) && !declared.includes(name)) {
      refuse(node, `draw.js has no \`${name}\`. ${INSTEAD[name]}`);
    }
  }
  const { lines, members } = findExport(tree.body);
  if (!lines.draw)
    throw new Mistake("the default export needs a function `draw(context, view)`", lines.default);

  /** @type {any[]} */
  const keys =
    members.find((/** @type {any} */ { key }) => key?.name === "keys")?.value.properties ?? [];
  const named = keys.filter(({ key, computed }) => key && !computed);
  named.forEach(({ key }) => checkKey(key));
  const verbs = named
    .flatMap(({ value }) => value.properties?.map((/** @type {any} */ way) => way.value) ?? value)
    .map((choice) => choice?.elements?.[0])
    .filter((first) => typeof first?.value === "string");
  return { verbs: verbs.map(({ value, loc }) => [value, loc.start.line]) };
}
