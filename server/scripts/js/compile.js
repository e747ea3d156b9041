// Rewrites a rules.js so that every engine runs it alike, and so that it can be evaluated afresh
// for each run. Every line stays where it was. Stored scripts pass through here in each later
// release, so what is accepted must never narrow.

import { checkDrawing } from "./check-drawing.js";
import {
  childrenOf,
  declaratorsIn,
  declaredIn,
  findExport,
  isFunction,
  Mistake,
  namesIn,
  refuse,
  refuseImport,
  treeOf,
} from "./syntax.js";

const FROM_HOST = [
  "Math",
  "console",
  "structuredClone",
  "$pow",
  "$powOfNumbers",
  "$sort",
  "$toSorted",
  "$step",
];
const FROM_ENGINE = `Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Error
  Float32Array Float64Array Infinity Int8Array Int16Array Int32Array JSON Map NaN Number Object
  RangeError RegExp Set String Symbol SyntaxError TypeError Uint8Array Uint8ClampedArray Uint16Array
  Uint32Array arguments isFinite isNaN parseFloat parseInt undefined`.split(/\s+/);
const GIVEN = [...FROM_HOST, ...FROM_ENGINE];

const ASSIGNING = /^(AssignmentExpression|UpdateExpression|ForInStatement|ForOfStatement)$/;
const CLOCKS = /^(Date|Temporal|performance|set(Timeout|Interval)|requestAnimationFrame)$/;
const OF_PAGES = /^(window|document|navigator|localStorage|fetch|alert|Audio|Image|canvas|ctx)$/;
const BY_LOCALE = /^(toLocale\w+|localeCompare)$/;

/** @param {string} name */
function whyMissing(name) {
  if (CLOCKS.test(name))
    return "is a clock, which a replay would read differently. Use `t`, or count ticks";
  if (name === "crypto") return "gives other numbers in a replay. Use `random` or `Math.random`";
  if (OF_PAGES.test(name))
    return "belongs to a page, and rules have none. Drawing, keys and sound go in draw.js";
  return "is not defined";
}

/**
 * Refuses what a replay could not do again.
 * @param {any} node
 * @param {Set<string>[]} scopes those around the node, the file's first
 */
function checkNode(node, scopes) {
  refuseImport(node);
  const { type, name, property } = node;
  if (node.async || node.await || type === "AwaitExpression")
    refuse(node, "rules cannot wait, so there is no async or await");
  if (type === "Identifier" && !scopes.some((scope) => scope.has(name)) && !GIVEN.includes(name)) {
    refuse(node, `\`${name}\` ${whyMissing(name)}`);
  }
  if (type === "MemberExpression" && !node.computed && BY_LOCALE.test(property.name)) {
    refuse(property, `\`${property.name}\` depends on the language of the machine`);
  }
  if (node.operator === "**=") refuse(node, "write `x = x ** y` in place of `x **= y`");

  if (ASSIGNING.test(type)) checkTarget(node.left ?? node.argument, scopes);
}

/**
 * @param {any} target what is assigned to
 * @param {Set<string>[]} scopes
 */
function checkTarget(target, [file, ...functions]) {
  /** @param {string} name */
  const isLocal = (name) => functions.some((scope) => scope.has(name));
  let owner = target;
  while (owner.type === "MemberExpression") owner = owner.object;
  const { name } = owner;
  if (GIVEN.includes(name) && !file.has(name) && !isLocal(name)) {
    refuse(target, `\`${name}\` is built in, and cannot be changed. Write a function of your own`);
  }
  const outside = namesIn(target).find((each) => file.has(each) && !isLocal(each));
  if (outside && functions.length > 0) {
    const advice = "Move it into the object that init returns";
    refuse(target, `\`${outside}\` is state outside \`state\`, which a replay lacks. ${advice}`);
  }
}

/** Changes to a text, which are made together so that positions stay true. */
class Edits {
  /** @type {{start: number, end: number, text: string, inBrowser: boolean}[]} */
  #edits = [];

  /** @type {(start: number, end: number, text: string, inBrowser?: boolean) => void} */
  replace = (start, end, text, inBrowser = false) =>
    void this.#edits.push({ start, end, text, inBrowser });

  /**
   * @param {string} source
   * @param {boolean} forBrowser
   */
  applyTo(source, forBrowser) {
    let done = 0;
    let result = "";
    // The sort is stable, and a node's end is noted after its children's, so brackets nest.
    for (const { start, end, text, inBrowser } of this.#edits.sort((a, b) => a.start - b.start)) {
      if (inBrowser && !forBrowser) continue;
      result += source.slice(done, start) + text + source.slice(start, end).replace(/[^\n]/g, "");
      done = end;
    }
    return result + source.slice(done);
  }
}

/**
 * Notes the changes to one node, and calls `descend` between those at its start and at its end.
 * @param {any} node
 * @param {Edits} edits
 * @param {(from: number, label: RegExp) => any} tokenAfter
 * @param {() => void} descend
 */
function rewrite(node, { replace }, tokenAfter, descend) {
  const { type, start, end, body, callee } = node;
  let closing = () => {};
  if (type === "BinaryExpression" && node.operator === "**") {
    const operator = tokenAfter(node.left.end, /^\*\*$/);
    // Beside a plain number there can be no BigInt, which saves a call.
    const isPlain = [node.left, node.right].some(({ value }) => typeof value === "number");
    replace(start, start, isPlain ? " $powOfNumbers(" : " $pow(");
    closing = () => {
      replace(operator.start, operator.end, ",");
      replace(end, end, ")");
    };
  } else if (
    callee?.property?.type === "Identifier" &&
    !callee.computed &&
    /^(sort|toSorted)$/.test(callee.property.name)
  ) {
    const dot = tokenAfter(callee.object.end, /^\??\.$/);
    const key = `${callee.optional ? "?." : ""}[$${callee.property.name}]`;
    closing = () => replace(dot.start, callee.end, key);
  } else if (/^(For|While|DoWhile)/.test(type)) {
    // A browser cannot interrupt a script, so there each loop counts its own turns.
    replace(body.start, body.start, "{$step();", true);
    closing = () => replace(body.end, body.end, "}", true);
  } else if (type === "ExportDefaultDeclaration") {
    replace(start, tokenAfter(start, /^default$/).end, ";const $rules=");
    closing = () => replace(end, end, ";");
  } else if (type === "ExportNamedDeclaration") {
    replace(start, node.declaration?.start ?? end, ";");
  }
  descend();
  closing();
}

/** @param {string} source */
function compileRules(source) {
  /** @type {any[]} */
  const tokens = [];
  const tree = treeOf(source, tokens);
  /** @type {(from: number, label: RegExp) => any} */
  const tokenAfter = (from, label) =>
    tokens.find(({ start, type }) => start >= from && label.test(type.label));
  const edits = new Edits();
  const used = new Set();
  /** @type {(node: any, around: Set<string>[]) => void} */
  function visit(node, around) {
    const scopes = node === tree || isFunction(node) ? [...around, declaredIn(node)] : around;
    checkNode(node, scopes);
    if (node.type === "Identifier") used.add(node.name);
    rewrite(node, edits, tokenAfter, () =>
      childrenOf(node).forEach((child) => visit(child, scopes)),
    );
  }
  visit(tree, []);

  const { name, lines } = findExport(tree.body);
  // A name that is declared in one block could mean the page's own in another, so all are hidden.
  const hidden = [...used].filter((each) => !GIVEN.includes(each));
  const outside = declaratorsIn(tree.body).flatMap(({ id }) => namesIn(id));
  /** @param {boolean} forBrowser */
  const code = (forBrowser) =>
    `export function evaluate(${[`{${FROM_HOST}}`, ...hidden]}){{` +
    `${edits.applyTo(source, forBrowser)}\n` +
    `;return[${name},[${outside}]]}}\nexport const lines=${JSON.stringify(lines)};\n`;
  return { native: code(false), browser: code(true) };
}

/**
 * Gives JSON: `native` and `browser`, the code of the rules for each; or the `verbs` of a
 * drawing; or `mistake`.
 * @param {string} file
 * @param {string} source
 */
export function compile(file, source) {
  try {
    return JSON.stringify(file === "draw.js" ? checkDrawing(source) : compileRules(source));
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    return JSON.stringify({ mistake: `${file}:${error.line}: ${error.message}` });
  }
}
