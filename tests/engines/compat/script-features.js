// Lists the browser APIs that scripts use, by the names that MDN's data has for them. ESLint and
// tsc hold the language itself to ES2022.

import ts from "typescript";
import { data, lacking } from "./support.js";

/** Types are slow to work out, so only a name that some browser lacks somewhere is looked up. */
const DOUBTFUL = new Set([
  ...Object.keys(data.javascript.builtins.Intl),
  ...Object.entries(data.api).flatMap(([owner, members]) => [
    ...(lacking(`api.${owner}`).length > 0 ? [owner] : []),
    ...Object.keys(members)
      .filter((member) => lacking(`api.${owner}.${member}`).length > 0)
      .map((member) => member.replace(/_(static|event)$/, "")),
  ]),
]);

/** The features that `name` may be on a value of this type. MDN lists it under one of its bases. */
function memberFeatures(checker, type, name) {
  return (type.isUnion() ? type.types : [type]).flatMap((each) => {
    const bases = each.isClassOrInterface() ? checker.getBaseTypes(each) : [];
    const own = `api.${each.symbol?.name}.${name}`;
    return [own, ...bases.flatMap((base) => memberFeatures(checker, base, name))];
  });
}

function featuresOf(checker, node) {
  const { parent, text: name } = node;
  if (ts.isStringLiteral(node)) {
    const callee = ts.isCallExpression(parent) && parent.expression;
    if (!callee || !callee.getText().endsWith("addEventListener")) return [];
    if (ts.isIdentifier(callee)) return [`api.Window.${name}_event`];
    return memberFeatures(checker, checker.getTypeAtLocation(callee.expression), `${name}_event`);
  }
  if (ts.isPropertyAccessExpression(parent) && parent.name === node) {
    const owner = parent.expression;
    if (owner.getText() === "Intl") return [`javascript.builtins.Intl.${name}`];
    const type = checker.getTypeAtLocation(owner);
    return [`api.${owner.getText()}.${name}_static`, ...memberFeatures(checker, type, name)];
  }
  const source = checker.getSymbolAtLocation(node)?.valueDeclaration?.getSourceFile();
  return source?.isDeclarationFile ? [`api.${name}`, `api.Window.${name}`] : [];
}

/** @returns {{feature: string, path: string, line: number}[]} */
export function scriptFeatures(paths) {
  const lib = ["lib.es2022.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"];
  const program = ts.createProgram(paths, { allowJs: true, checkJs: true, lib, types: [] });
  const checker = program.getTypeChecker();
  const uses = [];
  for (const path of paths) {
    const source = program.getSourceFile(path);
    const visit = (node) => {
      if ((ts.isIdentifier(node) || ts.isStringLiteral(node)) && DOUBTFUL.has(node.text)) {
        const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        uses.push(...featuresOf(checker, node).map((feature) => ({ feature, path, line })));
      }
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
  return uses;
}
