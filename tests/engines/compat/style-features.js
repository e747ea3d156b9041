// Lists what a stylesheet uses, by the names that MDN's data has for it.

import { parse, property, walk } from "css-tree";
import { data } from "./support.js";

/** MDN lists a function under the type of its value, as in css.types.color.color-mix. */
const FUNCTIONS = new Map([
  ...["color", "gradient", "image", "easing-function", "basic-shape"].flatMap((type) =>
    Object.keys(data.css.types[type]).map((name) => [name, `css.types.${type}.${name}`]),
  ),
  ...Object.keys(data.css.types).map((name) => [name, `css.types.${name}`]),
]);

/** It lists some units by family. */
const UNIT_FAMILIES = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];

/** The prefixes with which a block sets a property. */
function prefixesOf(name, block) {
  const declared = block?.children.toArray().filter(({ type }) => type === "Declaration") ?? [];
  return declared
    .map((declaration) => property(declaration.property))
    .filter(({ basename }) => basename === name)
    .map(({ vendor }) => vendor);
}

function featureOf(node, { declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return `css.at-rules.${node.name}`;
    case "Feature":
      return `css.at-rules.media.${node.name}`;
    case "FeatureRange":
      return "css.at-rules.media.range_syntax";
    case "Rule":
      return rule && "css.selectors.nesting";
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return `css.selectors.${node.name}`;
    case "Declaration":
      return `css.properties.${node.property}`;
    case "Identifier":
      return declaration && `css.properties.${declaration.property}.${node.name}`;
    case "Function":
      return FUNCTIONS.get(node.name);
    case "Dimension": {
      const family = UNIT_FAMILIES.find(([start]) => start.test(node.unit))?.[1];
      return `css.types.length.${family ?? node.unit}`;
    }
    default:
      return null;
  }
}

/** @returns {{feature: string, line: number, prefixes: string[]}[]} */
export function styleFeatures(text) {
  const uses = [];
  const onParseError = (error) => {
    throw error;
  };
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    const feature = featureOf(node, this);
    const prefixes = prefixesOf(node.property ?? this.declaration?.property, this.block);
    if (feature) uses.push({ feature, line: node.loc.start.line, prefixes });
  });
  return uses;
}
