// Reads a script's syntax: which names it uses, and where each was declared.

import { parse } from "acorn";

/** A mistake in a script that shows without running it. */
export class Mistake extends Error {
  /**
   * @param {string} message
   * @param {number} line
   */
  constructor(message, line) {
    super(message);
    this.line = line;
  }
}

/** @type {(node: any, message: string) => never} */
export function refuse(node, message) {
  throw new Mistake(message, node.loc.start.line);
}

/**
 * @param {string} source
 * @param {any[]} [tokens] is filled with the file's tokens
 * @returns {any}
 */
export function treeOf(source, tokens = []) {
  try {
    // Every supported browser can read this edition.
    const edition = /** @type {const} */ ({ ecmaVersion: 2022, sourceType: "module" });
    return parse(source, { ...edition, locations: true, onToken: tokens });
  } catch (/** @type {any} */ error) {
    if (!error.loc) throw error;
    const cause = error.message.replace(/ \(\d+:\d+\)$/, "");
    throw new Mistake(`syntax error at column ${error.loc.column + 1}: ${cause}`, error.loc.line);
  }
}

/** @type {(node: any) => boolean} */
export const isFunction = ({ type }) => type.includes("Function") || type === "PropertyDefinition";

/**
 * The nodes below one, without the identifiers that name no variable, such as a property's.
 * @param {any} node
 * @returns {any[]}
 */
export function childrenOf(node) {
  const skipped = node.computed ? ["label"] : ["label", "key", "property", "meta", "exported"];
  return Object.keys(node)
    .filter((key) => !skipped.includes(key))
    .flatMap((key) => node[key])
    .filter((child) => typeof child?.type === "string");
}

/**
 * The variables that a pattern declares or assigns.
 * @param {any} pattern
 * @returns {string[]}
 */
export function namesIn(pattern) {
  if (pattern?.type === "Identifier") return [pattern.name];
  if (!pattern || pattern.type === "MemberExpression") return [];
  const { elements, properties, left, argument, value } = pattern;
  return (elements ?? properties ?? [left ?? argument ?? value]).flatMap(namesIn);
}

/**
 * What a function or the file declares anywhere, but within the functions that it holds. Blocks are
 * not told apart.
 * @param {any} scope
 */
export function declaredIn(scope) {
  const names = new Set([...(scope.params ?? []), scope.id].flatMap(namesIn));
  /** @param {any} node */
  function visit(node) {
    const isAnonymous = node.type === "FunctionExpression";
    for (const name of namesIn(isAnonymous ? null : (node.id ?? node.param))) names.add(name);
    if (!isFunction(node)) childrenOf(node).forEach(visit);
  }
  childrenOf(scope).forEach(visit);
  return names;
}

/** @param {any} node Refuses it, if it is an import of any kind. */
export function refuseImport(node) {
  if (/^Import|^ExportAll/.test(node.type) || node.source || node.meta?.name === "import") {
    refuse(node, "this file cannot import anything; all of its code must be in it");
  }
}

/**
 * The name of the variable that is the default export, and the line of each of its members.
 * @param {any[]} statements
 */
export function findExport(statements) {
  const plain = statements.find(({ type }) => type === "ExportDefaultDeclaration");
  const renamed = statements
    .flatMap(({ specifiers }) => specifiers ?? [])
    .find(({ exported }) => exported.name === "default");
  if (!plain && !renamed) throw new Mistake("the file must `export default` an object", 1);
  const value = plain?.declaration ?? renamed.local;
  const object =
    declaratorsIn(statements).find(({ id }) => value.name && id.name === value.name)?.init ?? value;
  /** @type {Record<string, number>} */
  const lines = { default: object.loc.start.line };
  for (const { key, loc } of object.properties ?? [])
    if (key) lines[key.name ?? key.value] = loc.start.line;
  return { name: plain ? "$rules" : value.name, lines, members: object.properties ?? [] };
}

/** @type {(statements: any[]) => any[]} the variables, functions and classes at the top level */
export const declaratorsIn = (statements) =>
  statements
    .map((statement) =>
      statement.type === "ExportNamedDeclaration" ? statement.declaration : statement,
    )
    .flatMap((statement) => statement?.declarations ?? (statement?.id ? [statement] : []));
